"""What `exact` and `precise` share. They take one number at a time, and lose nothing of it."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from mpmath import libmp

from boxproof.terms import Term
from boxproof.terms.tree import op

from .errors import ArgumentError
from .formula import Formula
from .lambdified import Dialect, lambdified
from .special import sequences_with_at_most

MAX_COUNT = 10**5
"""The most tosses in a sum of integers, and the largest exponent of a fraction."""


def as_typed(name: str, value: Any) -> Fraction:
    """A float counts as the decimal that it prints as, so 0.05 is 1/20."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if not isinstance(value, Real | Decimal) or not float("-inf") < float(value) < float("inf"):
        raise ArgumentError(f"{name} must be one finite real number, and not {value!r}")
    return Fraction(*libmp.to_rational(value._mpf_)) if hasattr(value, "_mpf_") else Fraction(str(value))


def coin_tail(heads: Any, tosses: Any) -> tuple[int, int]:
    """The numerator and denominator of the chance of at most this many heads."""
    if tosses > MAX_COUNT:
        raise ArgumentError(f"b + c = {tosses} is above the limit of {MAX_COUNT:,} for an exact sum")
    return sequences_with_at_most(int(heads), int(tosses)), 2 ** int(tosses)


def checked(
    formula: Formula, answers: Sequence[Term], functions: Mapping[str, Callable[..., Any]]
) -> Callable[..., tuple[Any, ...]]:
    """A function that tests one hypothesis after another, and then gives all the answers."""
    terms = (op("tuple", *answers), *(check.condition for check in formula.checks))
    dialect = Dialect(functions, shares_parts=False)
    compute, *tests = (lambdified(formula.arguments.values(), term, dialect) for term in terms)

    def function(*values: Any) -> tuple[Any, ...]:
        formula.require(values, (test(*values) for test in tests))
        return tuple(compute(*values))

    return function
