"""The notes command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..errors import BoxproofError
from .output import TopicsArgument, say


class Target(StrEnum):
    md = "md"
    tex = "tex"
    html = "html"
    pdf = "pdf"


def notes(
    topics: TopicsArgument = None,
    to: Annotated[Target, typer.Option(help="The format to write.")] = Target.md,
    out: Annotated[Path, typer.Option(help="The folder to write into.", file_okay=False)] = Path("notes"),
    check: Annotated[bool, typer.Option("--check", help="Write nothing; fail if the folder is out of date.")] = False,
    jekyll: Annotated[
        bool, typer.Option("--jekyll", help="Markdown for a Jekyll site: $$ round inline maths, and front matter.")
    ] = False,
) -> None:
    """Prove every result, and write the topics as study notes."""
    from ..authoring import load
    from ..render.folder import differences, rendered, update

    if jekyll and to != Target.md:
        raise BoxproofError("--jekyll goes with --to md")
    collection = load(topics)
    if failed := [result for result in collection.results if result.proof.verdict != "proved"]:
        for result in failed:
            say(f"{result.name}\n{result.proof.outcome}\n", "red", error=True)
        say(
            f"{len(failed)} of {len(collection.results)} not proved in {collection.label}; nothing was written",
            error=True,
        )
        raise typer.Exit(1)
    files = rendered(collection, to, jekyll)
    found = (differences if check else update)(out, files, to)
    for path, state in found.items():
        say(f"{path} is {state}" if check else f"{'wrote' if path.name in files else 'removed'} {path}")
    if check and found:
        say(f"{out} does not match {collection.label}; run this command again without --check", "red")
        raise typer.Exit(1)
    say(f"{out} is up to date with the {len(collection.results)} proved results of {collection.label}")
