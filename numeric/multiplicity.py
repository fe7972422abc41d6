"""Error rates and critical values, for one test or many."""

from functools import lru_cache, partial

from . import sources
from .errors import ArgumentError
from .floats import float_function
from .records import Numbers, Value

ALPHA = 0.05

_familywise_error = float_function(sources.FAMILYWISE_ERROR)
_critical_value = float_function(sources.CRITICAL_VALUE)


def familywise_error(m: Numbers, *, alpha: Numbers = ALPHA) -> Value:
    """The chance that at least one of `m` independent tests, each at level `alpha`, rejects a true hypothesis."""
    return _familywise_error(m, alpha)


def bonferroni_z(m: Numbers, *, alpha: Numbers = ALPHA) -> Value:
    """The critical value at which `m` two-sided intervals all cover, with a chance of at least 1 - `alpha`."""
    return _critical_value(m, alpha)


_remembered_z = lru_cache(maxsize=256)(partial(_critical_value, 1))


def critical_value(alpha: Numbers, z: Numbers | None) -> Value:
    """The caller's `z`, or else the one for a two-sided interval at level `alpha`."""
    if z is None:
        return _remembered_z(float(alpha)) if isinstance(alpha, float) else _critical_value(1, alpha)
    return chosen_z(alpha, z)


def chosen_z(alpha: object, z: Value) -> Value:
    if alpha is not ALPHA:
        raise ArgumentError("give alpha or z, not both")
    return z
