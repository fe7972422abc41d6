"""Intervals and bounds for one proportion."""

from . import sources
from .floats import float_function
from .multiplicity import ALPHA, critical_value
from .records import Interval, Numbers, Value

_wilson = float_function(sources.WILSON, Interval)
_wald = float_function(sources.WALD, Interval)
_all_success = float_function(sources.ALL_SUCCESS)
_zero_failure = float_function(sources.ZERO_FAILURE)


def wilson_interval(k: Numbers, n: Numbers, *, alpha: Numbers = ALPHA, z: Numbers | None = None) -> Interval:
    """Wilson's score interval for `k` successes in `n` trials, at level `alpha` or critical value `z`.

    It always lies in [0, 1] and holds k/n.

    >>> wilson_interval(12, 16, z=2)
    Interval(lower=0.5, upper=0.9)
    """
    return _wilson(k, n, critical_value(alpha, z))  # type: ignore[no-any-return]


def wald_interval(k: Numbers, n: Numbers, *, alpha: Numbers = ALPHA, z: Numbers | None = None) -> Interval:
    """Wald's interval, k/n give or take z standard errors. It is not clipped, and collapses when k is 0 or n."""
    return _wald(k, n, critical_value(alpha, z))  # type: ignore[no-any-return]


def all_success_bound(n: Numbers, *, alpha: Numbers = ALPHA) -> Value:
    """The exact one-sided lower bound on the success rate, after `n` successes in `n` trials."""
    return _all_success(n, alpha)


def zero_failure_bound(n: Numbers, *, alpha: Numbers = ALPHA) -> Value:
    """The exact one-sided upper bound on the failure rate, after no failure in `n` trials."""
    return _zero_failure(n, alpha)
