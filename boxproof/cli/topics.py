"""The commands on topics: prove, show and init."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import BoxproofError
from .output import COLOURS, Format, FormatOption, TopicsArgument, harmless, say, say_json

if TYPE_CHECKING:
    from ..authoring.summary import Summary


def prove(topics: TopicsArgument = None, format: FormatOption = Format.text) -> None:
    """Derive and prove every result. This runs the topic files, which are Python."""
    from ..authoring import load
    from ..authoring.summary import summaries

    with redirect_stdout(sys.stderr):  # a topic's own printing must not spoil the JSON
        collection = load(topics)
    results = summaries(collection)
    failed = [result for result in results if result.verdict != "proved"]
    if format == Format.json:
        say_json({"topics": collection.label, "results": list(map(vars, results))})
    else:
        _print_table(results)
        for result in failed:
            say(f"\n{result.name}\n{result.failure}", "red")
        say(f"\n{len(results) - len(failed)} of {len(results)} results proved in {collection.label}")
    raise typer.Exit(bool(failed))


def _print_table(results: list[Summary]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    widths = {"Result": 4, "Statement": 6, "Hypotheses": 4, "Rests on": 4}
    columns = (Column(title, ratio=ratio, overflow="fold") for title, ratio in widths.items())
    table = Table(*columns, box=box.HORIZONTALS, expand=True, show_lines=True)
    for result in results:
        name = Text.assemble(harmless(result.name), "\n", (result.verdict, COLOURS.get(result.verdict, "red")))
        cells = (result.statement, ",  ".join(result.conditions), "\n".join(result.rests_on))
        table.add_row(name, *(Text(harmless(cell)) for cell in cells))
    Console(width=None if sys.stdout.isatty() else 180).print(table)


def show(
    name: Annotated[str, typer.Argument(help="A result, such as wilson.roots.")], topics: TopicsArgument = None
) -> None:
    """Print one result's derivation."""
    from ..authoring import load
    from ..authoring.summary import summary
    from ..authoring.typeset import rows
    from ..terms import latex

    result = load(topics)[name]
    proof = result.proof
    say(f"{result.name}  ({result.place})\n\n{result.prose}".rstrip())
    for calculation in proof.calculations:
        say()
        for sign, formula, reason in rows(calculation):
            say(f"  {sign:>8} {formula}", newline=False)
            say(f"    [{reason}]" if reason else "", "bright_black")
    say(f"\n{proof.verdict}: {result.latex}", COLOURS.get(proof.verdict, "red"))
    for premise in proof.premises:
        say(f"  {premise.kind}: {latex(premise.statement)}")
    if proof.verdict != "proved":
        say(f"\n{proof.outcome}", "red")
        raise typer.Exit(1)
    say(f"  by {result.theorem.method}" + "".join(f"\n  rests on {item}" for item in summary(result).rests_on))


def init(folder: Annotated[Path, typer.Argument(help="Where the topics will live.")] = Path("proofs")) -> None:
    """Start a folder of your own topics, with one working example."""
    path = folder / "odds.py"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(files(__package__).joinpath("starter.py.txt").read_text(encoding="utf-8"))
    except OSError as error:
        raise BoxproofError(f"{error.filename}: {error.strerror}; nothing was changed") from None
    say(f"Wrote {path}. Prove it with `boxproof prove {folder}`, or as tests with `pytest {folder}`.")
