"""The check command."""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..files import decoded, write_generated
from .output import COLOURS, say, say_json

if TYPE_CHECKING:
    from ..documents import Finding

_STDIN = Path("-")
_FIELDS = (
    "file", "line", "cell", "latex", "verdict", "boxed", "conditions", "counterexample", "reason", "sides", "repair",
    "differs_at", "reading", "result", "fails",
)  # fmt: skip


class Report(StrEnum):
    text = "text"
    json = "json"
    github = "github"
    html = "html"


def check(
    paths: Annotated[list[Path], typer.Argument(help="Notes or folders of notes; - reads standard input.")],
    against: Annotated[
        str | None, typer.Option(help="Topics in which each boxed formula must have a proved result.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also fail what is conditional, unproved or unread.")
    ] = False,
    format: Annotated[Report, typer.Option("--format", help="How to print the findings.")] = Report.text,
    out: Annotated[Path | None, typer.Option(help="Also write the notes as a page, with each link coloured.")] = None,
    time_limit: Annotated[
        float | None, typer.Option(min=0.01, max=3600, help="Seconds for one claim. Default: 5.")
    ] = None,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show every link, and how it was read.")] = False,
) -> None:
    """Check the mathematics in notes. Code in them is never run."""
    from .. import documents
    from ..documents.checker import gather
    from ..documents.sources import load_source
    from ..settings import settings

    piped = [load_source(Path("stdin"), text=decoded(sys.stdin.buffer.read(), "stdin"))] if _STDIN in paths else []
    sources = gather([*(path for path in paths if path != _STDIN), *piped], settings())
    findings = documents.check(sources, against, time_limit, _progress() if sys.stderr.isatty() else None)
    if strict:
        findings = [replace(f, fails=f.fails or f.verdict not in ("proved", "given")) for f in findings]
    tally = Counter(finding.verdict for finding in findings)
    counts = {verdict: tally[verdict] for verdict in documents.VERDICTS}
    if out or format == Report.html:
        from ..render.checked import checked_page

        page = checked_page(sources, findings).encode()
        if out:
            write_generated({out: page})
        else:
            sys.stdout.buffer.write(page)
    if format == Report.json:
        records = [{name: getattr(finding, name) for name in _FIELDS} for finding in findings]
        say_json({"findings": records, "counts": counts})
    elif format != Report.html or out:
        for finding in findings:
            if verbose or finding.fails:
                _show(finding, documents.explanation(finding, verbose), format)
        claims = ", ".join(f"{count} {verdict}" for verdict, count in counts.items() if verdict != "given")
        say(f"{claims}; {counts['given']} given, in {len(sources)} note{'s' * (len(sources) != 1)}")
    raise typer.Exit(any(finding.fails for finding in findings))


def _show(finding: Finding, text: str, format: Report) -> None:
    if format == Report.github:
        say(_annotation(finding, text))
    else:
        headline, _, rest = text.partition("\n")
        say(headline, COLOURS.get(finding.verdict, "red"))
        say(rest + "\n")


def _annotation(finding: Finding, text: str) -> str:
    """A workflow command of GitHub Actions, escaped so that a note cannot start one of its own."""

    def escaped(value: str, more: str = "") -> str:
        return "".join(f"%{ord(character):02X}" if character in "%\r\n" + more else character for character in value)

    line = "" if finding.cell else f",line={finding.line}"
    level = "error" if finding.fails else "notice"
    return f"::{level} file={escaped(finding.file, ':,')}{line},title={finding.verdict}::{escaped(text)}"


def _progress() -> Callable[[int, int], None]:
    """A counter on the terminal, once a run has taken a second."""
    shown = time.monotonic() + 1
    links = 0

    def update(finished: int, total: int) -> None:
        nonlocal shown, links
        links += 1
        if time.monotonic() > shown or finished == total:
            shown = time.monotonic() + 0.1
            sys.stderr.write(
                "\r\x1b[K" + f"checking: {links - finished} links, {finished} of {total} parts" * (finished < total)
            )

    return update
