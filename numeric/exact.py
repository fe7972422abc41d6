"""The closed forms in exact arithmetic. They take integers and fractions, and return SymPy numbers.

A float counts as the decimal that it prints as. The functions mean what those of `numeric` mean.

>>> wilson_interval(12, 16, z=2)
Interval(lower=1/2, upper=9/10)
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import sympy

from . import sources, unrounded
from .errors import ArgumentError
from .formula import formula
from .multiplicity import ALPHA, chosen_z
from .records import ChiSquared, Interval, Metrics, Number, Value

_FAR_TAIL = sympy.Rational(1, 2000)


def wilson_interval(k: int, n: int, *, alpha: Number = ALPHA, z: Number | None = None) -> Interval:
    """Wilson's score interval for `k` successes in `n` trials."""
    return Interval(*_answers(sources.WILSON, k, n, _critical_value(alpha, z)))


def wald_interval(k: int, n: int, *, alpha: Number = ALPHA, z: Number | None = None) -> Interval:
    """Wald's interval, not clipped."""
    return Interval(*_answers(sources.WALD, k, n, _critical_value(alpha, z)))


def all_success_bound(n: int, *, alpha: Number = ALPHA) -> Value:
    """The one-sided lower bound on the success rate, after `n` successes in `n` trials."""
    return _answers(sources.ALL_SUCCESS, n, alpha)[0]


def zero_failure_bound(n: int, *, alpha: Number = ALPHA) -> Value:
    """The one-sided upper bound on the failure rate, after no failure in `n` trials."""
    return _answers(sources.ZERO_FAILURE, n, alpha)[0]


def sample_size(p: Number, half_width: Number, *, alpha: Number = ALPHA, z: Number | None = None) -> Value:
    """The least whole number of patients that gives a proportion near `p` this half-width."""
    return sympy.ceiling(*_answers(sources.SAMPLE_SIZE, p, half_width, _critical_value(alpha, z)))


def mcnemar_exact(b: int, c: int) -> Value:
    """The two-sided p-value of McNemar's exact test."""
    return _answers(sources.MCNEMAR_EXACT, b, c)[0]


def mcnemar_chi2(b: int, c: int) -> ChiSquared:
    """McNemar's statistic, without a continuity correction, and its p-value."""
    return ChiSquared(*_answers(sources.MCNEMAR_CHI2, b, c))


def paired_variance(b: int, c: int, n: int) -> Value:
    """The estimated variance of the paired difference (b - c)/n."""
    return _answers(sources.PAIRED_VARIANCE, b, c, n)[0]


def paired_interval(a: int, b: int, c: int, d: int, *, alpha: Number = ALPHA, z: Number | None = None) -> Interval:
    """Newcombe's interval for the paired difference (b - c)/n."""
    return Interval(*_answers(sources.PAIRED_INTERVAL, a, b, c, d, _critical_value(alpha, z)))


def familywise_error(m: int, *, alpha: Number = ALPHA) -> Value:
    """The chance that at least one of `m` independent tests rejects a true hypothesis."""
    return _answers(sources.FAMILYWISE_ERROR, m, alpha)[0]


def bonferroni_z(m: int, *, alpha: Number = ALPHA) -> Value:
    """The critical value for `m` two-sided intervals at once."""
    return _answers(sources.CRITICAL_VALUE, m, alpha)[0]


def confusion_metrics(tp: Number, fn: Number, fp: Number, tn: Number) -> Metrics:
    """Every metric of the four counts. An undefined ratio is `sympy.nan`."""
    return Metrics(*_answers(sources.CONFUSION, tp, fn, fp, tn))


def _critical_value(alpha: Number, z: Number | None) -> Value:
    return bonferroni_z(1, alpha=alpha) if z is None else chosen_z(alpha, z)


def _answers(source: sources.Source, *values: Number) -> tuple[Value, ...]:
    return _function(source)(*map(_number, source.arguments, values))


def _number(name: str, value: Any) -> Value:
    if isinstance(value, sympy.Expr) and value.is_comparable and value.is_finite is not False and not value.is_Float:
        return value
    return sympy.Rational(*unrounded.as_typed(name, value).as_integer_ratio())


def _power(base: Value, exponent: Value) -> Value:
    if (size := max(abs(exponent.p), exponent.q)) > unrounded.MAX_COUNT:
        raise ArgumentError(f"{size} is above the limit of {unrounded.MAX_COUNT:,} for an exact power or root")
    return base**exponent


class far_erfinv(sympy.erfinv):  # type: ignore[misc]
    """SymPy rounds the argument first, and so takes erfinv(1 - 1e-30) for infinity."""

    def _eval_evalf(self, prec: int) -> Value:
        precise = sympy.erfinv(*self.args)._eval_evalf(prec + self.args[0].q.bit_length())
        return sympy.Float(precise, precision=prec)


def _normal_quantile(p: Value) -> Value:
    erfinv = far_erfinv if 1 - p < _FAR_TAIL else sympy.erfinv
    return sympy.sqrt(2) * erfinv(2 * p - 1)


@cache
def _function(source: sources.Source) -> Callable[..., tuple[Value, ...]]:
    proved = formula(source)
    functions = {
        "div": lambda x, y: sympy.S.One * x / y,
        "pow": _power,
        "sqrt": sympy.sqrt,
        "min": sympy.Min,
        "max": sympy.Max,
        "Phi": lambda x: (1 + sympy.erf(x / sympy.sqrt(2))) / 2,
        "Phi_inverse": _normal_quantile,
        "coin_tail": lambda heads, tosses: sympy.Rational(*unrounded.coin_tail(heads, tosses)),
        "provided": lambda value, holds: value if holds else sympy.oo if value is sympy.zoo else sympy.nan,
    }
    return unrounded.checked(proved, proved.textbook, functions)
