"""The command line. A command imports what it needs when it runs, so that --help is quick."""

import gc
import sys
from typing import Annotated

import typer

from .. import __version__
from ..errors import BoxproofError
from . import auditing, checking, notes, topics
from .output import say

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (topics.prove, topics.show, topics.init, checking.check, notes.notes, auditing.audit):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        say(f"boxproof {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Prove derivations, check the mathematics in notes, and audit changes to formulas."""


def main() -> None:
    gc.set_threshold(1_000_000, 30, 30)  # trees and polynomials hold no cycles, so frequent collections only cost time
    built_in = {command.callback.__name__ for command in app.registered_commands if command.callback}
    if not {*built_in, "--version"} & set(sys.argv[1:2]):
        from importlib.metadata import entry_points

        points = list(entry_points(group="boxproof.commands"))
        for point in [point for point in points if point.name in sys.argv[1:2]] or points:
            app.command(point.name)(point.load())
    try:
        app(prog_name="boxproof")
    except BoxproofError as error:
        say(f"boxproof: {error}", error=True)
        sys.exit(2)
