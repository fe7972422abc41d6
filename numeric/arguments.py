"""Users' numbers, lists and columns as arrays."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import ArgumentError


def numbers(name: str, value: Any) -> NDArray[Any]:
    """An array of real numbers. Text is refused, even if it spells a number, and a masked entry becomes NaN."""
    try:
        array = np.where(value.mask, np.nan, value.data) if np.ma.is_masked(value) else np.asarray(value)
        if array.dtype.kind in "biuf":
            return array
        if array.dtype.kind == "O" and all(isinstance(item, Real | Decimal) for item in array.flat):
            return array.astype(float)
    except (ValueError, OverflowError) as error:
        raise ArgumentError(f"{name} is not a number or an array of numbers: {error}") from None
    raise ArgumentError(f"{name} must hold only real numbers, with none missing")


def one_number(name: str, value: Any) -> float:
    if (array := numbers(name, value)).ndim:
        raise ArgumentError(f"{name} must be one number, and not an array")
    return float(array)


def common_shape(names: Iterable[str], arrays: Sequence[NDArray[Any]]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*(array.shape for array in arrays))
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in zip(names, arrays, strict=True) if array.ndim)
        raise ArgumentError(f"the shapes do not fit together: {shapes}") from None


def broadcast(**values: Any) -> list[NDArray[Any]]:
    arrays = [numbers(name, value) for name, value in values.items()]
    shape = common_shape(values, arrays)
    return [np.broadcast_to(array, shape) for array in arrays]


def unwrapped(array: NDArray[Any]) -> Any:
    """A Python number in place of an array without dimensions."""
    return array if array.ndim else array.item()
