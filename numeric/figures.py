"""The figures of the study notes. Each is an entry point in `boxproof.figures`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from boxproof.render.plots import Axis, Panel, Series

from . import sources
from .clopper_pearson import exact_interval
from .floats import float_function
from .multiplicity import ALPHA, familywise_error
from .pairs import mcnemar_exact
from .performance import coverage
from .proportions import wald_interval, wilson_interval

PATIENTS = 25
MOST_TESTS = 60

_mass = float_function(sources.MASS)


def coverage_figure() -> list[Panel]:
    """The exact coverage of three intervals against p."""
    return [
        _coverage("Wald", wald_interval),
        _coverage("Wilson", wilson_interval),
        _coverage("Exact", exact_interval),
    ]


def _coverage(title: str, interval: Callable[..., Any]) -> Panel:
    chances = (np.arange(400) + 0.5) / 400
    lower, upper = interval(np.arange(PATIENTS + 1), PATIENTS)  # the same at every p, so found once
    covered = coverage(lambda k, n, alpha: (lower[k], upper[k]), PATIENTS, chances)
    promise = Series("dashes", [(0, 1 - ALPHA), (1, 1 - ALPHA)], "red")
    x, y = Axis("true proportion p", 0, 1, [0, 0.5, 1]), Axis("coverage", 0.75, 1, [0.75, 0.8, 0.85, 0.9, 0.95, 1])
    return Panel(title, x, y, [Series("line", _points(chances, covered)), promise], width=148)


def mcnemar_null_figure() -> list[Panel]:
    """The null law of b in two studies with the same accuracies, with the tails that make the p-value."""
    return [_null_law("First study", 12, 4), _null_law("Second study", 8, 0)]


def _null_law(study: str, b: int, c: int) -> Panel:
    gains = np.arange(b + c + 1)
    chances = np.asarray(_mass(gains, b + c, 0.5))
    extreme = (gains <= min(b, c)) | (gains >= max(b, c))
    return Panel(
        f"{study}: b = {b}, c = {c}, p = {mcnemar_exact(b, c):.3f}",
        Axis(f"gains among {b + c} disagreements", -0.8, b + c + 0.8, range(0, b + c + 1, 2)),
        Axis("chance", 0, 0.3, [0, 0.1, 0.2, 0.3]),
        [
            Series("bars", _points(gains[~extreme], chances[~extreme])),
            Series("bars", _points(gains[extreme], chances[extreme]), "red"),
        ],
    )


def familywise_error_figure() -> list[Panel]:
    """The chance of a false finding against the number of tests, with and without Bonferroni's correction."""
    tests = np.arange(1, MOST_TESTS + 1)
    series = [
        Series("line", _points(tests, familywise_error(tests)), "red", "each test at 5%"),
        Series("line", _points(tests, familywise_error(tests, alpha=ALPHA / tests)), "blue", "each test at 5% / M"),
    ]
    x = Axis("number of tests M", 0, MOST_TESTS, range(0, MOST_TESTS + 1, 10))
    return [Panel("Family-wise error", x, Axis("chance", 0, 1.1, [0, 0.25, 0.5, 0.75, 1]), series, width=280)]


def _points(x: Any, y: Any) -> list[tuple[float, float]]:
    return list(zip(x.tolist(), y.tolist(), strict=True))
