"""Two models on the same patients: both are right about `a`, only the first about `b`, only the second about `c`."""

from . import sources
from .floats import float_function
from .multiplicity import ALPHA, critical_value
from .records import ChiSquared, Interval, Numbers, Value

_exact = float_function(sources.MCNEMAR_EXACT)
_chi2 = float_function(sources.MCNEMAR_CHI2, ChiSquared)
_variance = float_function(sources.PAIRED_VARIANCE)
_interval = float_function(sources.PAIRED_INTERVAL, Interval)


def mcnemar_exact(b: Numbers, c: Numbers) -> Value:
    """The two-sided p-value of McNemar's exact test, from the two discordant counts. It is 1 if both are 0.

    >>> mcnemar_exact(8, 0)
    0.0078125
    """
    return _exact(b, c)


def mcnemar_chi2(b: Numbers, c: Numbers) -> ChiSquared:
    """McNemar's statistic, without a continuity correction, and its p-value. Both are NaN if `b` and `c` are 0."""
    return _chi2(b, c)  # type: ignore[no-any-return]


def paired_variance(b: Numbers, c: Numbers, n: Numbers) -> Value:
    """The estimated variance of the paired difference (b - c)/n."""
    return _variance(b, c, n)


def paired_interval(
    a: Numbers, b: Numbers, c: Numbers, d: Numbers, *, alpha: Numbers = ALPHA, z: Numbers | None = None
) -> Interval:
    """Newcombe's interval (his method 10) for the paired difference (b - c)/n, where n = a + b + c + d.

    Both models are right about `a` patients, only the first about `b`, only the second about `c`, neither about `d`.
    """
    return _interval(a, b, c, d, critical_value(alpha, z))  # type: ignore[no-any-return]
