"""The closed forms to any number of digits. They return mpmath numbers, and leave mpmath's own precision alone.

A float counts as the decimal that it prints as. The functions mean what those of `numeric` mean.

>>> mpmath.nstr(bonferroni_z(1), 30)
'1.95996398454005423552459443052'
"""

from collections.abc import Callable
from functools import cache
from numbers import Integral
from threading import Lock

import mpmath
from mpmath import libmp

from . import exact, sources, unrounded
from .errors import ArgumentError
from .formula import formula
from .multiplicity import ALPHA, chosen_z
from .records import ChiSquared, Interval, Metrics, Number, Value

DIGITS = 50
MAX_DIGITS = 2000
_SPARE_BITS = 64

_context = mpmath.MPContext()
_using_context = Lock()


def wilson_interval(
    k: int, n: int, *, alpha: Number = ALPHA, z: Number | None = None, digits: int = DIGITS
) -> Interval:
    """Wilson's score interval for `k` successes in `n` trials."""
    return Interval(*_answers(sources.WILSON, digits, k, n, _critical_value(alpha, z, digits)))


def wald_interval(k: int, n: int, *, alpha: Number = ALPHA, z: Number | None = None, digits: int = DIGITS) -> Interval:
    """Wald's interval, not clipped."""
    return Interval(*_answers(sources.WALD, digits, k, n, _critical_value(alpha, z, digits)))


def all_success_bound(n: int, *, alpha: Number = ALPHA, digits: int = DIGITS) -> Value:
    """The one-sided lower bound on the success rate, after `n` successes in `n` trials."""
    return _answers(sources.ALL_SUCCESS, digits, n, alpha)[0]


def zero_failure_bound(n: int, *, alpha: Number = ALPHA, digits: int = DIGITS) -> Value:
    """The one-sided upper bound on the failure rate, after no failure in `n` trials."""
    return _answers(sources.ZERO_FAILURE, digits, n, alpha)[0]


def sample_size(
    p: Number, half_width: Number, *, alpha: Number = ALPHA, z: Number | None = None, digits: int = DIGITS
) -> Value:
    """The least whole number of patients that gives a proportion near `p` this half-width."""
    return int(exact.sample_size(p, half_width, z=_critical_value(alpha, z, digits)))


def mcnemar_exact(b: int, c: int, *, digits: int = DIGITS) -> Value:
    """The two-sided p-value of McNemar's exact test."""
    return _answers(sources.MCNEMAR_EXACT, digits, b, c)[0]


def mcnemar_chi2(b: int, c: int, *, digits: int = DIGITS) -> ChiSquared:
    """McNemar's statistic, without a continuity correction, and its p-value."""
    return ChiSquared(*_answers(sources.MCNEMAR_CHI2, digits, b, c))


def paired_variance(b: int, c: int, n: int, *, digits: int = DIGITS) -> Value:
    """The estimated variance of the paired difference (b - c)/n."""
    return _answers(sources.PAIRED_VARIANCE, digits, b, c, n)[0]


def paired_interval(
    a: int, b: int, c: int, d: int, *, alpha: Number = ALPHA, z: Number | None = None, digits: int = DIGITS
) -> Interval:
    """Newcombe's interval for the paired difference (b - c)/n."""
    return Interval(*_answers(sources.PAIRED_INTERVAL, digits, a, b, c, d, _critical_value(alpha, z, digits)))


def familywise_error(m: int, *, alpha: Number = ALPHA, digits: int = DIGITS) -> Value:
    """The chance that at least one of `m` independent tests rejects a true hypothesis."""
    return _answers(sources.FAMILYWISE_ERROR, digits, m, alpha)[0]


def bonferroni_z(m: int, *, alpha: Number = ALPHA, digits: int = DIGITS) -> Value:
    """The critical value for `m` two-sided intervals at once."""
    return _answers(sources.CRITICAL_VALUE, digits, m, alpha)[0]


def confusion_metrics(tp: Number, fn: Number, fp: Number, tn: Number, *, digits: int = DIGITS) -> Metrics:
    """Every metric of the four counts. An undefined ratio is NaN."""
    return Metrics(*_answers(sources.CONFUSION, digits, tp, fn, fp, tn))


def _critical_value(alpha: Number, z: Number | None, digits: int) -> Value:
    if z is not None:
        return chosen_z(alpha, z)
    return _at_precision(sources.CRITICAL_VALUE, _bits(digits) + _SPARE_BITS, 1, alpha)[0]


def _answers(source: sources.Source, digits: int, *values: Number) -> list[Value]:
    return _at_precision(source, _bits(digits), *values)


def _bits(digits: int) -> int:
    if not isinstance(digits, Integral) or not 1 <= digits <= MAX_DIGITS:
        raise ArgumentError(f"digits must be a whole number from 1 to {MAX_DIGITS}, and not {digits!r}")
    return int(libmp.dps_to_prec(digits))


def _at_precision(source: sources.Source, bits: int, *values: Number) -> list[Value]:
    """The work is done with room for all the arguments' own digits, so that none is lost when they meet."""
    ratios = [fraction.as_integer_ratio() for fraction in map(unrounded.as_typed, source.arguments, values)]
    room = sum(part.bit_length() for ratio in ratios for part in ratio)
    function = _function(source)
    with _using_context, _context.workprec(bits + room + _SPARE_BITS):
        answers = function(*(_context.fdiv(*ratio) for ratio in ratios))
        return [mpmath.mpf(_context.mpf(answer)._mpf_, prec=bits) for answer in answers]


def _quotient(x: Value, y: Value) -> Value:
    """As in floating point, something over zero is infinite, and zero over zero is NaN."""
    return _context.fdiv(x, y) if y else x * _context.inf


@cache
def _function(source: sources.Source) -> Callable[..., tuple[Value, ...]]:
    proved = formula(source)
    functions = {
        **{name: getattr(_context, name) for name in ("sqrt", "expm1", "log", "log1p", "erfc")},
        "div": _quotient,
        "pow": _context.power,
        "min": min,
        "max": max,
        "Phi_inverse": lambda p: _context.sqrt(2) * _context.erfinv(2 * p - 1),
        "coin_tail": lambda heads, tosses: _context.fdiv(*unrounded.coin_tail(heads, tosses)),
        "provided": lambda value, holds: value if holds or _context.isinf(value) else _context.nan,
    }
    return unrounded.checked(proved, proved.stable, functions)
