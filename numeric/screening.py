"""A fictional screening test, whose scores follow a bell curve in each class."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import boxproof
from boxproof.latex import read, read_list
from boxproof.terms import Op, Sym, Term

PEOPLE = 1000
LEVELS = 99
"""The scores are the whole numbers from 1 to this."""
WIDEST_SEPARATION = 200
CELLS = ("tp", "fn", "fp", "tn")


@dataclass(frozen=True)
class Screen:
    """Expected counts per 1,000 people, the metrics at the threshold, and the two areas."""

    tp: float
    fn: float
    fp: float
    tn: float
    sensitivity: float
    specificity: float
    ppv: float
    npv: float
    accuracy: float
    balanced_accuracy: float
    f1: float
    mcc: float
    youden_j: float
    lr_positive: float
    lr_negative: float
    roc_auc: float
    average_precision: float


class Formula(NamedTuple):
    term: Term
    parameters: str
    """The parts of the term that are passed in, in LaTeX."""


def proved_side(name: str) -> Term:
    """The right side of a result, once it is proved."""
    result = boxproof.load("statistics")[name]
    return result.theorem and result.rhs


@cache
def model() -> dict[str, Formula]:
    """The formulas of the screen, which the laboratory's page evaluates too."""
    # Each tail of a distribution is summed on its own, since 1 - Sp would cancel when Sp is near 1.
    rates = r"N, p, \mathrm{Se}, 1 - \mathrm{Se}, 1 - \mathrm{Sp}, \mathrm{Sp}"
    premises = boxproof.load("statistics")["curves.average_precision"].proof.premises
    definitions = {p.statement.args[0]: p.statement.args[1] for p in premises if isinstance(p.statement, Op)}
    return {
        "weight": Formula(read(r"\exp\left(-\frac12 \left(\frac{s - (50 + d/2)}{18}\right)^2\right)"), "s, d"),
        **{cell: Formula(proved_side(f"screening.{cell}"), rates) for cell in CELLS},
        "precision": Formula(definitions[read("P_i")], "p, T_i, F_i"),
        "roc_strip": Formula(_summand("curves.roc_auc"), "T_{i-1}, T_i, F_{i-1}, F_i"),
        "precision_step": Formula(_summand("curves.average_precision"), "T_{i-1}, T_i, P_i"),
    }


def screen(separation: float, prevalence: float, threshold: float) -> Screen:
    """What is expected when every score at or above `threshold` counts as positive.

    Scores run from 1 to 99, so a threshold of 1 flags everybody and 100 flags nobody. The two bell curves
    are centred `separation` apart, on either side of 50; a negative one gives the affected the lower scores.
    """
    from . import confusion_metrics

    for holds, hypothesis, value in (
        (abs(separation) <= WIDEST_SEPARATION, f"|separation| <= {WIDEST_SEPARATION}", separation),
        (0 < prevalence < 1, "0 < prevalence < 1", prevalence),
        (1 <= threshold <= LEVELS + 1, f"1 <= threshold <= {LEVELS + 1}", threshold),
    ):
        if not holds:
            raise ValueError(f"screen needs {hypothesis}, but got {value}")
    p, scores = float(prevalence), np.arange(LEVELS, 0, -1.0)
    present, absent = (_function("weight")(scores, side * float(separation)) for side in (1, -1))
    rates = [*_split(present, scores >= threshold), *_split(absent, scores >= threshold)]
    counts = {cell: float(_function(cell)(PEOPLE, p, *rates)) for cell in CELLS}
    recall, alarms = _running_share(present), _running_share(absent)
    precision = _function("precision")(p, recall[1:], alarms[1:])
    return Screen(
        **counts,
        **confusion_metrics(**counts)._asdict(),
        roc_auc=float(_function("roc_strip")(recall[:-1], recall[1:], alarms[:-1], alarms[1:]).sum()),
        average_precision=float(_function("precision_step")(recall[:-1], recall[1:], precision).sum()),
    )


def _split(weights: NDArray[np.float64], flagged: NDArray[np.bool_]) -> tuple[float, float]:
    """The shares of one class that are flagged and that are cleared."""
    above, below = weights[flagged].sum(), weights[~flagged].sum()
    return above / (above + below), below / (above + below)


def _running_share(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """From 0 to exactly 1, as one score after another is let in."""
    totals = np.concatenate(([0.0], weights.cumsum()))
    return totals / float(totals[-1])


def _summand(name: str) -> Term:
    total = proved_side(name)
    return total.args[0] if isinstance(total, Op) and total.head == "sum" else total


@cache
def _function(name: str) -> Callable[..., Any]:
    import sympy

    from boxproof.terms.to_sympy import Bridge
    from boxproof.terms.tree import substitute

    term, parameters = model()[name]
    letters = {part: Sym(f"x{position}") for position, part in enumerate(read_list(parameters))}
    bridge = Bridge()
    body = bridge.to_sympy(substitute(term, letters))
    function: Callable[..., Any] = sympy.lambdify(list(map(bridge.symbol, letters.values())), body, "numpy")
    return function
