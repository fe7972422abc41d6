"""The audit command."""

from __future__ import annotations

import re
import sys
from collections import Counter
from contextlib import redirect_stdout
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .output import say, say_json

if TYPE_CHECKING:
    from ..audit import Change

_TOKEN = re.compile(r"\\[a-zA-Z]+|[\d.]+|.")


class Report(StrEnum):
    text = "text"
    json = "json"
    markdown = "markdown"


def audit(
    old: Annotated[str, typer.Argument(help="A git revision.")],
    new: Annotated[str | None, typer.Argument(help="Another. Default: the working tree.")] = None,
    path: Annotated[list[Path] | None, typer.Option(help="Only this file or folder; may be repeated.")] = None,
    format: Annotated[Report, typer.Option("--format", help="Markdown suits a pull-request comment.")] = Report.text,
) -> None:
    """Say what each edit to a formula means.

    Topic files are Python, so auditing a revision runs that revision's topics. Notes are only read.
    """
    from ..audit import HARMLESS, audit

    with redirect_stdout(sys.stderr):  # a topic's own printing must not spoil the report
        changes = audit(old, new, path or ())
    counts = ", ".join(f"{count} {kind}" for kind, count in Counter(change.change for change in changes).items())
    summary = f"{counts or 'No change in meaning'} from {old} to {new or 'the working tree'}"
    if format == Report.json:
        say_json(
            {"changes": [vars(change) | {"moved": [value._asdict() for value in change.moved]} for change in changes]}
        )
    elif format == Report.markdown:
        say("\n\n".join(["### boxproof audit", _code(summary), *map(_markdown, changes)]))
    else:
        for change in changes:
            say(
                f"{change.file}:{change.line}: {change.change}: {change.name}",
                "green" if change.change in HARMLESS else "red",
            )
            say("\n".join(f"  {line}" for line in _lines(change)) + "\n")
        say(summary)
    raise typer.Exit(any(change.change not in HARMLESS for change in changes))


def _lines(change: Change) -> list[str]:
    lines = _marked(change.old, change.new) if change.old != change.new else [f"  {change.new}"]
    point = ", ".join(f"{letter} = {value}" for letter, value in (change.counterexample or {}).items())
    values = "the old is {} and the new is {}".format(*change.values) if change.values else ""
    details = [
        change.detail,
        ", ".join(filter(None, (point and f"at {point}", values))),
        "affects " + ", ".join(change.affects) if change.affects else "",
        *(f"{value.name} was {value.old} and is now {value.new}" for value in change.moved),
    ]
    return [*lines, *(f"  {line}" for line in details if line)]


def _marked(old: str, new: str) -> list[str]:
    """Both formulas, each with the part that differs underlined."""
    if not old or not new:
        return [f"- {old}" if old else f"+ {new}"]
    tokens = [_TOKEN.findall(text) for text in (old, new)]
    start = _shared_start(*tokens)
    end = _shared_start(*(side[start:][::-1] for side in tokens))
    lines = []
    for sign, side in zip("-+", tokens, strict=True):
        before, middle = "".join(side[:start]), "".join(side[start : len(side) - end])
        lines += [f"{sign} {''.join(side)}", *(["  " + " " * len(before) + "^" * len(middle)] if middle else [])]
    return lines


def _shared_start(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _fence(text: str, shortest: int) -> str:
    """More backticks than the text has in a row, so that it cannot break out."""
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    return f"{_fence(text, 1)} {' '.join(text.split())} {_fence(text, 1)}"


def _markdown(change: Change) -> str:
    body = "\n".join(_lines(change))
    fence = _fence(body, 3)
    place = _code(f"{change.file}:{change.line}")
    return f"**{change.change}**: {_code(change.name)} in {place}\n\n{fence}diff\n{body}\n{fence}"
