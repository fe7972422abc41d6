"""A report -> lines for the terminal."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from .report import TITLES, Comparison, Report, Section
from .wording import counted, evidence, figure, p_value, size, span

WIDTH = 110


def as_text(report: Report) -> str:
    lines = [report.file, *(textwrap.fill(f"Note: {note}", WIDTH, subsequent_indent="  ") for note in report.notes)]
    for section in report.sections:
        heading = f"{section.title} ({size(section)})"
        lines += ["", heading, "=" * len(heading), *_models(section, report)]
        for (a, b), comparisons in groupby(section.comparisons, lambda found: (found.a, found.b)):
            lines += ["", f"{a} minus {b}", *_comparisons(list(comparisons), report)]
    return "\n".join([*lines, "", *_methods(report)])


def _models(section: Section, report: Report) -> Iterator[str]:
    for name, estimates in section.models.items():
        counts = section.confusion[name]
        yield ""
        yield f"{name}, positive at >= {report.thresholds[name]:.15g}" if name in report.thresholds else name
        yield from _table(
            ["", "Called positive", "Called negative"],
            ["Positive", f"{counts.tp:,}", f"{counts.fn:,}"],
            ["Negative", f"{counts.fp:,}", f"{counts.tn:,}"],
        )
        yield ""
        yield from _table(
            ["", "Estimate", f"{report.level} interval", "Method", ""],
            *(
                [TITLES[metric], figure(one.estimate), span(one.lower, one.upper), one.method.caption, evidence(one)]
                for metric, one in estimates.items()
            ),
        )


def _comparisons(comparisons: list[Comparison], report: Report) -> Iterator[str]:
    yield from _table(
        ["", "Difference", f"{report.level} interval", "p", "Adjusted interval", "Adjusted p", "Method", ""],
        *(
            [
                TITLES[one.metric],
                figure(one.difference, signed=True),
                span(one.lower, one.upper, signed=True),
                p_value(one.p),
                span(one.lower_adjusted, one.upper_adjusted, signed=True),
                p_value(one.p_adjusted),
                one.method.caption,
                evidence(one),
            ]
            for one in comparisons
        ),
    )
    for one in comparisons:
        if one.verdict:
            yield f"  {TITLES[one.metric]} at margin {one.margin:g} is {one.verdict}: {one.conclusion}."


def _methods(report: Report) -> Iterator[str]:
    if report.comparisons:
        yield f"Adjusted figures hold at once for all {len(report.comparisons)} comparisons."
    yield f"The bootstrap drew {counted(report.resamples, 'resample')} with seed {report.seed}."
    yield "The methods are built on these proved results, which `boxproof show NAME statistics` derives:"
    for method in report.methods:
        yield textwrap.fill(f"  {method.caption}: {', '.join(method.results)}", WIDTH, subsequent_indent="    ")


def _table(*rows: list[str]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
