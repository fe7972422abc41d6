"""The `evaluate` command."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from boxproof.cli.output import Format, FormatOption, say, say_json
from boxproof.errors import BoxproofError
from boxproof.files import write_generated

from .plan import COMPARED, RESAMPLES, Aggregate, Plan, numbers_by_name


def _option(help: str, metavar: str | None = None) -> object:
    return typer.Option(help=help, metavar=metavar)


def evaluate(
    file: Annotated[Path, typer.Argument(help="Predictions, as CSV, TSV or xlsx.", metavar="FILE")],
    truth: Annotated[str, _option("The reference labels.", "COLUMN")],
    model: Annotated[list[str], _option("A model's labels or scores. Repeat it for each model.", "COLUMN")],
    patient: Annotated[str | None, _option("Whose row it is.", "COLUMN")] = None,
    independent_rows: Annotated[
        bool, typer.Option("--independent-rows", help="In place of --patient: every row is another patient.")
    ] = False,
    threshold: Annotated[
        list[str] | None, _option("Scores from this up are positive. Repeat it to set models apart.", "[COLUMN=]VALUE")
    ] = None,
    positive: Annotated[str | None, _option("The positive class, unless it is 1, true or yes.", "LABEL")] = None,
    by: Annotated[list[str] | None, _option("Report each subgroup too. May be repeated.", "COLUMN")] = None,
    margin: Annotated[
        list[str] | None, _option("The least difference that matters, such as 0.05.", "[METRIC=]VALUE")
    ] = None,
    aggregate: Annotated[Aggregate | None, _option("Reduce each patient to one row.")] = None,
    alpha: Annotated[float, _option("One minus the confidence level.")] = 0.05,
    resamples: Annotated[int, typer.Option(min=1, max=100_000, help="The size of the bootstrap.")] = RESAMPLES,
    seed: Annotated[int, typer.Option(min=0, help="The seed of the bootstrap.")] = 0,
    sheet: Annotated[str | None, _option("The sheet, if several have the columns.", "NAME")] = None,
    encoding: Annotated[str, _option("The encoding of a text file.", "NAME")] = "utf-8",
    html: Annotated[Path | None, _option("Also write a report with plots, as one page.", "FILE.html")] = None,
    format: FormatOption = Format.text,
) -> None:
    """Evaluate and compare diagnostic models on a file of predictions."""
    if (patient is not None) == independent_rows:
        raise BoxproofError(
            "give either --patient COLUMN or, if every row is another patient, --independent-rows: "
            "rows that share a patient are worth less than independent ones"
        )
    thresholds = numbers_by_name("--threshold", threshold or [], model)
    margins = numbers_by_name("--margin", margin or [], COMPARED)
    plan = Plan(truth, model, patient, by or [], positive, thresholds, margins, aggregate, alpha, resamples, seed)
    if missing := [package for package in ("pandas", "openpyxl") if find_spec(package) is None]:
        raise BoxproofError(f"evaluate needs {' and '.join(missing)}; install boxproof with its extra `evaluate`")

    from .analysis import analyse
    from .cohort import read_cohorts
    from .page import as_page
    from .table import read_table
    from .text import as_text

    cohorts = read_cohorts(read_table(file, plan.columns, sheet, encoding), plan)
    report = analyse(file.name, cohorts, plan)
    if html:
        write_generated({html: as_page(report, cohorts).encode(errors="replace")})
    if format is Format.json:
        say_json(report.as_json())
    else:
        say(as_text(report))
    if html:
        say(f"Wrote {html}", error=format is Format.json)
