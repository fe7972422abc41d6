"""Intervals and bounds for one proportion, and the sample that a width needs."""

import numpy as np
from numpy.typing import ArrayLike

from . import sources
from .arguments import broadcast, unwrapped
from .floats import float_function
from .multiplicity import ALPHA, critical_value
from .records import Interval, Value

_wilson = float_function(sources.WILSON, Interval)
_wald = float_function(sources.WALD, Interval)
_all_success = float_function(sources.ALL_SUCCESS)
_zero_failure = float_function(sources.ZERO_FAILURE)


def wilson_interval(k: ArrayLike, n: ArrayLike, *, alpha: ArrayLike = ALPHA, z: ArrayLike | None = None) -> Interval:
    """Wilson's score interval for `k` successes in `n` trials, at level `alpha` or critical value `z`.

    It always lies in [0, 1] and holds k/n.

    >>> wilson_interval(12, 16, z=2)
    Interval(lower=0.5, upper=0.9)
    """
    return _wilson(k, n, critical_value(alpha, z))  # type: ignore[no-any-return]


def wald_interval(k: ArrayLike, n: ArrayLike, *, alpha: ArrayLike = ALPHA, z: ArrayLike | None = None) -> Interval:
    """Wald's interval, k/n give or take z standard errors. It is not clipped, and collapses when k is 0 or n."""
    return _wald(k, n, critical_value(alpha, z))  # type: ignore[no-any-return]


def all_success_bound(n: ArrayLike, *, alpha: ArrayLike = ALPHA) -> Value:
    """The exact one-sided lower bound on the success rate, after `n` successes in `n` trials."""
    return _all_success(n, alpha)


def zero_failure_bound(n: ArrayLike, *, alpha: ArrayLike = ALPHA) -> Value:
    """The exact one-sided upper bound on the failure rate, after no failure in `n` trials."""
    return _zero_failure(n, alpha)


def sample_size(p: ArrayLike, half_width: ArrayLike, *, alpha: ArrayLike = ALPHA, z: ArrayLike | None = None) -> Value:
    """The least whole number of patients that gives a proportion near `p` this half-width, by the normal approximation.

    Decimals count as they are typed, so a size that is whole on paper is not pushed up by rounding.

    >>> sample_size(0.95, 0.05, z=2)
    76
    """
    from . import exact

    arrays = broadcast(p=p, half_width=half_width, z=critical_value(alpha, z))
    points = zip(*(array.flat for array in arrays), strict=True)
    sizes = [int(exact.sample_size(share, width, z=critical)) for share, width, critical in points]
    return unwrapped(np.array(sizes, dtype=None if sizes else int).reshape(arrays[0].shape))
