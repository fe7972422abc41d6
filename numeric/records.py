"""What the functions take and return."""

from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, NewType, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    Numbers: TypeAlias = ArrayLike
else:
    Numbers = NewType("Numbers", object)  # NumPy is imported only when an array is passed

Number: TypeAlias = int | float | Fraction | Decimal
"""An argument of `exact` or `precise`, which also take SymPy's and mpmath's numbers."""
Value: TypeAlias = Any
"""A float, or an array if any argument was one. In `exact` a SymPy number, and in `precise` an mpmath number."""


class Interval(NamedTuple):
    lower: Value
    upper: Value


class ChiSquared(NamedTuple):
    statistic: Value
    p: Value


class Metrics(NamedTuple):
    """An undefined ratio is NaN. A likelihood ratio of something to nothing is infinite."""

    sensitivity: Value
    specificity: Value
    ppv: Value
    npv: Value
    accuracy: Value
    balanced_accuracy: Value
    f1: Value
    mcc: Value
    youden_j: Value
    lr_positive: Value
    lr_negative: Value


class Discordance(NamedTuple):
    rate: Value
    share_of_gains: Value
