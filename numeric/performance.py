"""How a procedure behaves over repeated studies, by summing over the samples that could occur."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import sources
from .arguments import broadcast, unwrapped
from .errors import ArgumentError
from .floats import float_function
from .multiplicity import ALPHA, critical_value
from .pairs import mcnemar_exact
from .records import Discordance, Numbers, Value

MAX_TRIALS = 10**7

_mass = float_function(sources.MASS)
_lower_tail = float_function(sources.LOWER_TAIL)
_upper_tail = float_function(sources.UPPER_TAIL)
_discordance = float_function(sources.DISCORDANCE, Discordance)


def coverage(interval: Callable[..., Any], n: Numbers, p: Numbers, *, alpha: Numbers = ALPHA) -> Value:
    """The exact chance that `interval(k, n, alpha=alpha)` holds `p`, when k is binomial with that `p`.

    `interval` is `wilson_interval`, `wald_interval`, `exact_interval`, or your own function of an array k.
    """
    if not callable(interval):
        raise ArgumentError(f"interval must be a function, such as numeric.wilson_interval, and not {interval!r}")
    _mass(0, n, p)  # it checks the arguments

    def at(n: float, p: float, alpha: float) -> float:
        k, chances = _likely_counts(n, p)
        lower, upper = interval(k, n, alpha=alpha)
        return _total(chances[(lower <= p) & (p <= upper)])

    return _at_each(at, n=n, p=p, alpha=alpha)


def mcnemar_power(n: Numbers, p_b: Numbers, p_c: Numbers, *, alpha: Numbers = ALPHA) -> Value:
    """The exact chance that `mcnemar_exact` is at most `alpha`, in a study of `n` patients.

    Only the first model is right about a patient with chance `p_b`, and only the second with chance `p_c`.
    """
    _discordance(n, p_b, p_c), critical_value(alpha, None)  # they check the arguments

    def at(n: float, p_b: float, p_c: float, alpha: float) -> float:
        rate, share = _discordance(n, p_b, p_c)
        m, chances = _likely_counts(n, rate)
        minority = _largest_rejected(m, alpha)
        can_reject = minority >= 0
        m, chances, minority = m[can_reject], chances[can_reject], minority[can_reject]
        return _total(chances * (_lower_tail(minority, m, share) + _upper_tail(m - minority, m, share)))

    return _at_each(at, n=n, p_b=p_b, p_c=p_c, alpha=alpha)


def _at_each(function: Callable[..., float], **values: Numbers) -> Value:
    arrays = broadcast(**values)
    points = zip(*(array.ravel().tolist() for array in arrays), strict=True)
    return unwrapped(np.array([function(*point) for point in points], dtype=float).reshape(arrays[0].shape))


def _likely_counts(n: float, p: float) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Binomial counts and their chances. By Bernstein's inequality, those left out have under 1e-30 in all."""
    if n > MAX_TRIALS:
        raise ArgumentError(f"n = {n} is above the limit of {MAX_TRIALS:,} for an exact sum")
    reach = 12 * math.sqrt(n * p * (1 - p)) + 48
    counts = np.arange(max(0, math.floor(n * p - reach)), min(int(n), math.ceil(n * p + reach)) + 1)
    chances = _mass(counts, n, p)
    return counts[chances > 0], chances[chances > 0]


def _largest_rejected(m: NDArray[np.int64], alpha: float) -> NDArray[np.int64]:
    """For each number of discordant patients, the largest minority at which the test rejects, or -1."""
    rejected, kept = np.full(m.shape, -1), m // 2
    while (undecided := kept - rejected > 1).any():
        middle = np.where(undecided, (rejected + kept) // 2, kept)
        rejects = mcnemar_exact(middle, m - middle) <= alpha
        rejected, kept = np.where(rejects, middle, rejected), np.where(rejects, kept, middle)
    return rejected


def _total(chances: NDArray[np.float64]) -> float:
    return min(1.0, float(chances.sum()))
