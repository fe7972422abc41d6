"""The commands on topics: prove, show and init."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import BoxproofError
from .output import COLOURS, Format, FormatOption, TopicsArgument, harmless, say, say_json

if TYPE_CHECKING:
    from ..authoring import Collection, Result


def prove(topics: TopicsArgument = None, format: FormatOption = Format.text) -> None:
    """Derive and prove every result. This runs the topic files, which are Python."""
    from contextlib import redirect_stdout
    from sys import stderr

    from ..authoring import load

    with redirect_stdout(stderr):  # a topic's own printing must not spoil the JSON
        collection = load(topics)
        failed = [result for result in collection.results if result.proof.verdict != "proved"]
    if format == Format.json:
        say_json({"topics": collection.label, "results": list(map(_record, collection.results))})
    else:
        _print_table(collection)
        for result in failed:
            say(f"\n{result.name}\n{result.proof.outcome}", "red")
        say(
            f"\n{len(collection.results) - len(failed)} of {len(collection.results)} results proved in {collection.label}"
        )
    raise typer.Exit(bool(failed))


def _record(result: Result) -> dict[str, object]:
    from ..authoring import Failure
    from ..terms import latex

    proof, outcome = result.proof, result.proof.outcome
    record: dict[str, object] = {
        "name": result.name,
        "verdict": proof.verdict,
        "statement": result.latex,
        "hypotheses": [latex(premise.statement) for premise in proof.premises],
        "axioms": [] if isinstance(outcome, Failure) else sorted(outcome.axioms),
        "uses": [used.name for used in proof.uses],
        "file": result.place.short_file,
        "line": result.place.line,
    }
    if isinstance(outcome, Failure):
        point = outcome.counterexample and outcome.counterexample.point
        return record | {
            "step": latex(outcome.step),
            "step_line": outcome.place.line,
            "reason": outcome.reason,
            "counterexample": point,
        }
    return record | {"method": outcome.method}


def _hypotheses(result: Result) -> list[str]:
    from ..terms import latex

    return [latex(premise.statement) for premise in result.proof.premises if premise.kind in ("hypothesis", "model")]


def _rests_on(result: Result) -> list[str]:
    from ..terms import Op, latex

    proof = result.proof
    adopted = [p for p in proof.premises if p.kind in ("convention", "approximation") and isinstance(p.statement, Op)]
    labelled = [f"{p.kind} for {latex(p.statement.args[0])}" for p in adopted if isinstance(p.statement, Op)]
    axioms = sorted(result.theorem.axioms) if proof.verdict == "proved" else []
    return [*(used.name for used in proof.uses), *labelled, *(f"axiom: {axiom}" for axiom in axioms)]


def _print_table(collection: Collection) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    widths = {"Result": 3, "Statement": 6, "Hypotheses": 4, "Rests on": 3}
    table = Table(
        *(Column(title, ratio=ratio, overflow="fold") for title, ratio in widths.items()),
        box=box.HORIZONTALS,
        expand=True,
        show_lines=True,
    )
    for result in collection.results:
        verdict = result.proof.verdict
        name = Text.assemble(harmless(result.name), "\n", (verdict, COLOURS.get(verdict, "red")))
        table.add_row(
            name,
            *(
                Text(harmless(cell))
                for cell in (result.latex, ",  ".join(_hypotheses(result)), "\n".join(_rests_on(result)))
            ),
        )
    console = Console()
    Console(width=console.width if console.is_terminal else 160).print(table)


def show(
    name: Annotated[str, typer.Argument(help="A result, such as wilson.roots.")], topics: TopicsArgument = None
) -> None:
    """Print one result's derivation."""
    from ..authoring import load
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
    say(f"  by {result.theorem.method}" + "".join(f"\n  rests on {item}" for item in _rests_on(result)))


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
