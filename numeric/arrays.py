"""Formulas over NumPy arrays. They are computed in floats, so that no integer type can overflow."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boxproof.terms.tree import conjunction, op

from . import special
from .arguments import common_shape, numbers
from .formula import Formula
from .lambdified import Dialect, lambdified

BLOCK = 8192
"""Elements computed at a time. The intermediate arrays of a block stay in the processor's cache."""


def _from_scipy(name: str) -> Callable[..., Any]:
    def call(*values: Any) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(*values)

    return call


@cache
def _counted_coin_tails() -> NDArray[np.float64]:
    counts = range(special.MAX_COUNTED_TOSSES + 1)
    return np.array([[special.coin_tail(heads, tosses) for tosses in counts] for heads in counts])


def _coin_tail(heads: Any, tosses: Any) -> Any:
    heads, tosses = np.broadcast_arrays(heads, tosses)
    few = (heads >= 0) & (heads <= tosses) & (tosses <= special.MAX_COUNTED_TOSSES)
    tails = np.empty(heads.shape)
    tails[few] = _counted_coin_tails()[heads[few].astype(int), tosses[few].astype(int)]
    tails[~few] = _from_scipy("betaincc")(heads[~few] + 1, tosses[~few] - heads[~few], 0.5)
    return tails


_DIALECT = Dialect(
    {
        **{name: getattr(np, name) for name in ("sqrt", "exp", "expm1", "log", "log1p")},
        **{name: _from_scipy(name) for name in ("erfc", "betainc", "betaincc")},
        "pow": np.power,
        "min": np.minimum,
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
        self.conditions = [check.condition for check in formula.checks]
        whole = op("tuple", conjunction(self.conditions), *formula.stable)
        self.compute = lambdified(formula.arguments.values(), whole, _DIALECT)

    def __call__(self, values: Sequence[Any]) -> list[Any]:
        arrays = list(map(numbers, self.formula.arguments, values))
        shape = common_shape(self.formula.arguments, arrays)
        flat = [np.broadcast_to(array, shape).reshape(-1) if array.ndim else array for array in arrays]
        size = math.prod(shape)
        answers = [np.empty(size) for _ in self.formula.stable]
        with np.errstate(all="ignore"):
            for start in range(0, size, BLOCK):
                block = slice(start, start + BLOCK)
                parts = [array[block].astype(float, copy=False) if array.ndim else np.float64(array) for array in flat]
                valid, *found = self.compute(*parts)
                if not valid.all():
                    self.refuse(flat, start + int(valid.argmin()), shape)
                for answer, part in zip(answers, found, strict=True):
                    answer[block] = part
        return [answer.reshape(shape) if shape else answer.item() for answer in answers]

    def refuse(self, flat: list[NDArray[Any]], position: int, shape: tuple[int, ...]) -> None:
        values = [array[position] if array.ndim else array[()] for array in flat]
        verdicts = lambdified(self.formula.arguments.values(), op("tuple", *self.conditions), _DIALECT)
        index = ", ".join(map(str, np.unravel_index(position, shape))) if shape else ""
        self.formula.require(values, verdicts(*map(np.float64, values)), index and f" at index {index}")
