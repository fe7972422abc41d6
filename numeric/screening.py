"""A fictional screening test, whose scores follow a bell curve in each class."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import boxproof
from boxproof.latex import read, read_list
from boxproof.terms import Sym, Term
from boxproof.terms.tree import is_op, plain, substitute

from .arguments import one_number
from .cells import CELLS
from .confusion import confusion_metrics
from .errors import ArgumentError
from .formula import proved
from .lambdified import Dialect, lambdified

PEOPLE = 1000
LEVELS = 99
"""The scores are the whole numbers from 1 to this."""
WIDEST_SEPARATION = 200


class Screen(NamedTuple):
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


class Function(NamedTuple):
    parameters: Sequence[Term]
    """Letters, or larger parts of the body whose values are passed in."""
    body: Term


def screen(separation: float, prevalence: float, threshold: float) -> Screen:
    """What is expected when every score at or above `threshold` counts as positive.

    Scores run from 1 to 99, so a threshold of 1 flags everybody and 100 flags nobody. The two bell curves
    are centred `separation` apart, on either side of 50; a negative one gives the affected the lower scores.
    """
    given = {"separation": separation, "prevalence": prevalence, "threshold": threshold}
    separation, prevalence, threshold = map(one_number, given, given.values())
    for holds, hypothesis, value in (
        (abs(separation) <= WIDEST_SEPARATION, f"|separation| <= {WIDEST_SEPARATION}", separation),
        (0 < prevalence < 1, "0 < prevalence < 1", prevalence),
        (1 <= threshold <= LEVELS + 1, f"1 <= threshold <= {LEVELS + 1}", threshold),
    ):
        if not holds:
            raise ArgumentError(f"the hypothesis {hypothesis} fails for {value}")
    present, absent = _group(separation, threshold), _group(-separation, threshold)
    rates = present.flagged, present.cleared, absent.flagged, absent.cleared
    counts = [_compiled(cell)(PEOPLE, prevalence, *rates) for cell in CELLS]
    recall, alarms = present.running, absent.running
    precision = [_compiled("precision")(prevalence, *point) for point in zip(recall[1:], alarms[1:], strict=True)]
    return Screen(
        **dict(zip(CELLS, counts, strict=True)),
        **confusion_metrics(*counts)._asdict(),
        roc_auc=math.fsum(map(_compiled("roc_strip"), recall, recall[1:], alarms, alarms[1:])),
        average_precision=math.fsum(map(_compiled("precision_step"), recall, recall[1:], precision)),
    )


@cache
def model() -> dict[str, Function]:
    """The formulas of the screen, which the laboratory's page runs too."""
    # Each tail of a distribution is summed on its own, since 1 - Sp would cancel when Sp is near 1.
    rates = read_list(r"N, p, \mathrm{Se}, 1 - \mathrm{Se}, 1 - \mathrm{Sp}, \mathrm{Sp}")
    weight = read(r"\exp\left(-\frac12 \left(\frac{s - (50 + d/2)}{18}\right)^2\right)")
    premises = (premise.statement for premise in proved("curves.average_precision").proof.premises)
    definitions = {premise.args[0]: premise.args[1] for premise in premises if is_op(premise, "=")}
    return {
        "weight": Function(read_list("s, d"), weight),
        **{cell: Function(rates, proved(f"screening.{cell}").rhs) for cell in CELLS},
        "precision": Function(read_list("p, T_i, F_i"), definitions[read("P_i")]),
        "roc_strip": Function(read_list("T_{i-1}, T_i, F_{i-1}, F_i"), _summand("curves.roc_auc")),
        "precision_step": Function(read_list("T_{i-1}, T_i, P_i"), _summand("curves.average_precision")),
    }


class _Group(NamedTuple):
    flagged: float
    cleared: float
    running: list[float]
    """The share let in, from 0 to exactly 1, as the threshold falls past one score after another."""


def _group(separation: float, threshold: float) -> _Group:
    weights = {score: _compiled("weight")(score, separation) for score in range(LEVELS, 0, -1)}
    above = math.fsum(weight for score, weight in weights.items() if score >= threshold)
    below = math.fsum(weight for score, weight in weights.items() if score < threshold)
    totals = list(accumulate(weights.values(), initial=0.0))
    return _Group(above / (above + below), below / (above + below), [total / totals[-1] for total in totals])


def _summand(name: str) -> Term:
    result = proved(name)
    if not is_op(result.rhs, "sum") or list(result.rhs.args[1:]) != read_list("i, 1, L"):
        raise boxproof.BoxproofError(f"{result.place}: {name} is not a sum over all the scores")
    return result.rhs.args[0]


@cache
def _compiled(name: str) -> Callable[..., float]:
    parameters, body = model()[name]
    letters: dict[Term, Term] = {plain(part): Sym(f"x{position}") for position, part in enumerate(parameters)}
    return lambdified(letters.values(), substitute(plain(body), letters), Dialect({"exp": math.exp}))
