"""Special functions of one Python number. SciPy is slow to import, so it waits until it is needed."""

import math
from functools import cache
from statistics import NormalDist
from typing import Any

from .errors import ArgumentError

MAX_COUNTED_TOSSES = 64
"""Up to here, a tail of coin tosses is a ratio of integers, rounded once."""
MAX_TRIALS = 2**53
"""Beyond this, floats cannot tell one count from the next, and a binomial tail has no meaning."""


@cache
def scipy_special() -> Any:
    """SciPy's functions without the cost of a ufunc. They take only floats."""
    from scipy.special import cython_special

    return cython_special


@cache
def _wide() -> Any:
    import mpmath

    context = mpmath.MPContext()
    context.prec = 128
    return context


def normal_quantile(p: float) -> float:
    """The library's value, polished by a step of Newton's method: an interval can double its error."""
    x, wide = NormalDist().inv_cdf(p), _wide()
    return float(x - (wide.ncdf(x) - p) / wide.npdf(x))


def off_whole(a: Any, b: Any) -> Any:
    """The second parameter of a beta law, moved by its last bit if it is large and the first is small.

    For such whole numbers SciPy sums powers of a rounded 1 - x, which loses as many digits as b has.
    """
    return b * (1 + 2.0**-52 * ((a < 40) & (b > 10**5)))


def betainc(a: float, b: float, x: float) -> Any:
    return scipy_special().betainc(float(a), off_whole(a, b), float(x))


def betaincc(a: float, b: float, x: float) -> Any:
    return scipy_special().betaincc(float(a), off_whole(a, b), float(x))


def sequences_with_at_most(heads: int, tosses: int) -> int:
    total = term = 1
    for count in range(heads):
        term = term * (tosses - count) // (count + 1)
        total += term
    return total


@cache
def counted_coin_tails() -> dict[tuple[float, float], float]:
    tosses = range(MAX_COUNTED_TOSSES + 1)
    return {(k, m): math.ldexp(sequences_with_at_most(k, m), -m) for m in tosses for k in range(m + 1)}


def coin_tail(heads: float, tosses: float) -> Any:
    """The chance of at most this many heads."""
    if tosses <= MAX_COUNTED_TOSSES:
        return counted_coin_tails().get((heads, tosses), math.nan)
    require_countable(tosses)
    return betaincc(heads + 1, tosses - heads, 0.5)


def require_countable(trials: float) -> None:
    if trials > MAX_TRIALS:
        raise ArgumentError(f"{trials:g} trials are above the limit of 2**53 for a binomial tail")


def mass(k: Any, n: Any, p: Any) -> Any:
    """The binomial chance of k, for arrays too."""
    from scipy.stats import binom

    return binom.pmf(k, n, p)
