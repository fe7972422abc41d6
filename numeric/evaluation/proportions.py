"""Proportions and their paired differences, from each patient's counts.

Where patients repeat, the rows are worth fewer independent ones, by a factor called the design effect.
It is exactly 1 when nobody repeats, and then these are Wilson's, Newcombe's and McNemar's own methods.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from .. import bonferroni_z, mcnemar_exact, paired_interval, wilson_interval
from ..resampling import Indices
from .methods import Method
from .report import Estimate


def proportion(successes: Indices, trials: Indices, alpha: float) -> Estimate:
    k, n = int(successes.sum()), int(trials.sum())
    method = Method.clustered_wilson if trials.max() > 1 else Method.wilson
    if not n:
        return Estimate(math.nan, math.nan, math.nan, method, k, n)
    effect = design_effect(successes, k, trials, alpha)
    # Wilson's interval depends on n and z only through z^2/n, so raising z is the same as lowering n.
    lower, upper = wilson_interval(k, n, z=bonferroni_z(1, alpha=alpha) * math.sqrt(effect))
    return Estimate(k / n, float(lower), float(upper), method, k, n, effect)


@dataclass(frozen=True)
class PairedProportions:
    """For each patient, the rows on which both models are right, only a, only b, and neither."""

    both: Indices
    only_a: Indices
    only_b: Indices
    neither: Indices

    @property
    def trials(self) -> Indices:
        return self.both + self.only_a + self.only_b + self.neither

    @property
    def table(self) -> tuple[int, int, int, int]:
        return int(self.both.sum()), int(self.only_a.sum()), int(self.only_b.sum()), int(self.neither.sum())

    @property
    def method(self) -> Method:
        return Method.clustered_mcnemar if self.trials.max() > 1 else Method.mcnemar

    @property
    def estimate(self) -> float:
        _, b, c, _ = table = self.table
        return (b - c) / sum(table) if any(table) else math.nan

    def design_effect(self, alpha: float) -> float:
        _, b, c, _ = table = self.table
        return design_effect(self.only_a - self.only_b, b + c, self.trials, alpha) if any(table) else math.nan

    def interval(self, alpha: float) -> tuple[float, float]:
        if not any(self.table):
            return math.nan, math.nan
        z = bonferroni_z(1, alpha=alpha) * math.sqrt(self.design_effect(alpha))
        lower, upper = paired_interval(*self.table, z=z)
        return float(lower), float(upper)

    def p_value(self, alpha: float) -> float:
        _, b, c, _ = table = self.table
        effect = self.design_effect(alpha)
        return float(mcnemar_exact(round(b / effect), round(c / effect))) if any(table) else math.nan


def design_effect(totals: Indices, nonzero: int, trials: Indices, alpha: float) -> float:
    """The variance of a mean over rows, taken between patients, over the variance that independent rows would give.

    Rows are worth 0, 1 or -1. `totals` has each patient's sum, and `nonzero` counts the rows that are not 0.
    """
    if trials.max() <= 1:
        return 1.0
    rows, if_copies = int(trials.sum()), typical_size(trials)
    mean = totals.sum() / rows
    between, independent = float(np.square(totals - mean * trials).sum()), nonzero - rows * mean**2
    # A few failures say little about how failures cluster, and none say nothing. So one more patient
    # is imagined, whose rows all fail together.
    seen = float((between + if_copies**2) / (independent + if_copies))
    # The variance is itself an estimate, from few patients perhaps: widen as Student's t does.
    freedom = max(rows / if_copies - 1, 1)
    widened = max(seen, 1) * float(stdtrit(freedom, alpha / 2) / bonferroni_z(1, alpha=alpha)) ** 2
    return min(widened, float(trials.max()))  # No clustering can cost more than that.


def typical_size(trials: Indices) -> float:
    """The mean, over rows, of the number of rows that their patient has. It is the design effect of exact copies."""
    return float(np.square(trials).sum() / trials.sum()) if trials.any() else 1.0
