"""A proved result as a function of floating-point numbers: one at a time, or in arrays."""

from collections.abc import Callable, Sequence
from functools import cache
from numbers import Integral
from typing import Any

from .sources import Source

PLAIN = frozenset({int, float})


def as_plain(values: Sequence[Any]) -> list[Any] | None:
    """Python's own numbers, if every value is one number. NumPy's scalars are slow, and its integers overflow."""
    plain = [
        float(value) if isinstance(value, float) else int(value)
        for value in values
        if isinstance(value, float | Integral) and not isinstance(value, bool)
    ]
    return plain if len(plain) == len(values) else None


def float_function(source: Source, record: type[tuple[Any, ...]] | None = None) -> Callable[..., Any]:
    """The results are proved at the first call. Several answers come back as a `record`, which is a named tuple.

    Single numbers take a short road. Whatever is unusual there, be it a broken hypothesis or a division by
    zero, is left to the arrays, which explain the first and follow IEEE arithmetic for the second.
    """

    of_scalars: Callable[..., Any]

    def first_call(*values: float) -> Any:
        from .formula import formula
        from .scalars import over_scalars

        nonlocal of_scalars
        of_scalars = over_scalars(formula(source), record)
        return of_scalars(*values)

    of_scalars = first_call

    @cache
    def of_arrays() -> Callable[[Sequence[Any]], list[Any]]:
        from .arrays import OverArrays
        from .formula import formula

        return OverArrays(formula(source))

    def function(*values: Any) -> Any:
        for value in values:
            if type(value) not in PLAIN:
                if plain := as_plain(values):
                    return function(*plain)
                break
        else:
            try:
                if (answer := of_scalars(*values)) is not None:
                    return answer
            except (ArithmeticError, ValueError):
                pass
        answers = of_arrays()(values)
        return record(*answers) if record else answers[0]

    return function
