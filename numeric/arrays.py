"""Formulas over NumPy arrays. They are computed in floats, so that no integer type can overflow."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property, reduce
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boxproof.kernel.definedness import is_integer
from boxproof.terms import Term
from boxproof.terms.tree import conjuncts, op

from . import special
from .arguments import common_shape, numbers
from .formula import Formula
from .lambdified import Dialect, lambdified

BLOCK = 16_000
"""Elements computed at a time. The intermediate arrays of a block stay in the processor's cache."""


def _from_scipy(name: str) -> Callable[..., Any]:
    def call(*values: Any) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(*values)

    return call


def _beta(name: str) -> Callable[..., Any]:
    return lambda a, b, x: _from_scipy(name)(a, special.off_whole(a, b), x)


@cache
def _counted_coin_tails() -> NDArray[np.float64]:
    counts = range(special.MAX_COUNTED_TOSSES + 1)
    return np.array([[special.coin_tail(heads, tosses) for tosses in counts] for heads in counts])


def _coin_tail(heads: Any, tosses: Any) -> Any:
    heads, tosses = np.broadcast_arrays(heads, tosses)
    special.require_countable(tosses.max())
    few = (heads >= 0) & (heads <= tosses) & (tosses <= special.MAX_COUNTED_TOSSES)
    tails = np.empty(heads.shape)
    tails[few] = _counted_coin_tails()[heads[few].astype(int), tosses[few].astype(int)]
    tails[~few] = _from_scipy("betaincc")(heads[~few] + 1, tosses[~few] - heads[~few], 0.5)
    return tails


def _minimum(x: Any, y: Any) -> Any:
    """NumPy is several times as quick with two arrays as with a constant and an array."""
    return np.minimum(np.full_like(y, x) if type(x) is int else x, y)


_DIALECT = Dialect(
    {
        **{name: getattr(np, name) for name in ("sqrt", "exp", "expm1", "log", "log1p")},
        **{name: _beta(name) for name in ("betainc", "betaincc")},
        "erfc": _from_scipy("erfc"),
        "pow": np.power,
        "min": _minimum,
        "max": np.maximum,
        "Phi_inverse": _from_scipy("ndtri"),
        "coin_tail": _coin_tail,
        "mass": special.mass,
        "is_integer": lambda x: x - np.floor(x) == 0,
        "cases": lambda value, condition, other: np.where(condition, value, other),
        "provided": lambda value, condition: np.where(condition | np.isinf(value), value, np.nan),
    },
    {"and": "({} & {})"},
)


class OverArrays:
    """Gives the answers in the arguments' common shape, or as Python floats if they have none."""

    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self.for_integers = cache(self._for_integers)

    def __call__(self, values: Sequence[Any]) -> list[Any]:
        arrays = list(map(numbers, self.formula.arguments, values))
        shape = common_shape(self.formula.arguments, arrays)
        flat = [np.broadcast_to(array, shape).reshape(-1) if array.ndim else array for array in arrays]
        compute = self.for_integers(*(array.dtype.kind != "f" for array in arrays))
        answers = np.empty((len(self.formula.stable), math.prod(shape)))
        with np.errstate(all="ignore"):
            for start in range(0, math.prod(shape), BLOCK):
                block = slice(start, start + BLOCK)
                parts = [array[block].astype(float, copy=False) if array.ndim else np.float64(array) for array in flat]
                verdicts, found = compute(*parts)
                if not all(verdict.all() for verdict in verdicts):
                    self._refuse(flat, start + int(reduce(np.logical_and, verdicts).argmin()), shape)
                for answer, part in zip(answers, found, strict=True):
                    answer[block] = part
        return [answer.reshape(shape) if shape else answer.item() for answer in answers]

    def _for_integers(self, *typed_as_integer: bool) -> Callable[..., Any]:
        """The checks and the answers. An argument of an integer type needs no check that it is whole."""
        evident = set(map(is_integer, compress(self.formula.arguments.values(), typed_as_integer)))
        conditions = dict.fromkeys(part for check in self.formula.checks for part in conjuncts(check.condition))
        verdicts = op("tuple", *(condition for condition in conditions if condition not in evident))
        return self._lambdified(op("tuple", verdicts, op("tuple", *self.formula.stable)))

    def _refuse(self, flat: list[NDArray[Any]], position: int, shape: tuple[int, ...]) -> None:
        values = [array[position] if array.ndim else array[()] for array in flat]
        index = ", ".join(map(str, np.unravel_index(position, shape))) if shape else ""
        self.formula.require(values, self._verdicts(*map(np.float64, values)), index and f" at index {index}")

    @cached_property
    def _verdicts(self) -> Callable[..., Any]:
        return self._lambdified(op("tuple", *(check.condition for check in self.formula.checks)))

    def _lambdified(self, term: Term) -> Callable[..., Any]:
        return lambdified(self.formula.arguments.values(), term, _DIALECT)
