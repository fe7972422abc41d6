"""Printing. Users' text stays text: it cannot carry control characters into the terminal."""

import json
import re
from enum import StrEnum
from typing import Annotated

import typer

COLOURS = {
    "proved": "green",
    "conditional": "cyan",
    "unproved": "yellow",
    "given": "bright_black",
    "unread": "bright_black",
}


class Format(StrEnum):
    text = "text"
    json = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the outcome.")]
TopicsArgument = Annotated[
    str | None,
    typer.Argument(
        help="A Python file, a folder of them, or an installed collection. Default: the project's, else statistics."
    ),
]


def harmless(text: str) -> str:
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "\ufffd", text)


def say(text: str = "", colour: str | None = None, error: bool = False, newline: bool = True) -> None:
    typer.secho(harmless(text), fg=colour, err=error, nl=newline)


def say_json(report: object) -> None:
    typer.echo(json.dumps(report, indent=2, allow_nan=False))
