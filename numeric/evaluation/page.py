"""A report -> one page that works offline."""

import boxproof
from boxproof.files import MARK
from boxproof.render.bundled_katex import katex_head
from boxproof.render.templates import templates

from . import wording
from .cohort import Cohort
from .methods import proved_results
from .plan import COMPARED
from .plots import SIDE, Axis, curves
from .report import TITLES, Comparison, Estimate, Report

COLOURS = 6
"""As many as the style sheet has. Further models take them again, with dashed lines."""


def as_page(report: Report, cohorts: list[Cohort]) -> str:
    environment = templates(__package__, "web")
    shades = {
        name: f"shade{index % COLOURS}{' dashed' if index >= COLOURS else ''}"
        for index, name in enumerate(report.sections[0].models)
    }
    environment.globals.update(
        report=report,
        words=wording,
        titles=TITLES,
        shades=shades,
        side=SIDE,
        proved_results=proved_results,
        results=boxproof.load("statistics"),
        unit_axis=Axis.covering([0, 1]),
        metric_axis=_metric_axis,
        difference_axis=_difference_axis,
    )
    pairs: dict[tuple[str, str], list[Comparison]] = {}
    for comparison in report.comparisons:
        pairs.setdefault((comparison.a, comparison.b), []).append(comparison)
    return environment.get_template("page.html.jinja").render(
        mark=MARK,
        version=boxproof.__version__,
        pairs=pairs,
        katex=katex_head(),
        curves=[curves(cohort) for cohort in cohorts],
        compared=[metric for metric in COMPARED if metric in report.metrics],
    )


def _metric_axis(estimates: list[Estimate]) -> Axis:
    return Axis.covering([1, *(end for one in estimates for end in (one.lower, one.upper))])


def _difference_axis(comparisons: list[Comparison]) -> Axis:
    ends = [end for one in comparisons for end in (one.lower_adjusted, one.upper_adjusted)]
    margins = [sign * one.margin for one in comparisons if one.margin for sign in (-1, 1)]
    return Axis.covering([0, *ends, *margins])
