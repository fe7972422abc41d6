"""Arithmetic of asymptotic expansions as h → 0+.

A scale is a positive function of h, and is stored as its logarithm: a polynomial in which W^q stands
for 1/h^q, W^0 for log(1/h), and W^-1 for log log(1/h). So the highest power of W decides which of two
scales is the larger, and multiplying scales is adding.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import cmp_to_key
from math import factorial
from typing import NamedTuple

from ...terms import Sym, Term
from ..algebra.context import Context
from ..algebra.polynomial import NOTHING, UNIT, Poly, Rational, from_powers, unknown
from ..budget import GiveUp
from .powers import exp, log, sign_question

_W = unknown(Sym("§scale"))
CONSTANT, RECIPROCAL, _LOGARITHM = NOTHING, UNIT, from_powers([(_W, -1)])


class Undecided(GiveUp):
    """The expansion depends on the answer to a question."""

    def __init__(self, question: Term) -> None:
        self.question = question


class Series(NamedTuple):
    """Σ coefficient · scale, the largest first, plus O(error). Every term is larger than the error."""

    terms: list[tuple[Poly, Poly]]
    error: Poly | None = None


def _ranks(scale: Poly) -> list[tuple[Rational, Poly]]:
    groups = scale.collect(_W.__eq__).items()
    return sorted(((monomial[0][1] if monomial else 0, c) for monomial, c in groups), key=lambda pair: -pair[0])


class Expander:
    def __init__(self, context: Context, order: int) -> None:
        self.context, self.order = context, order

    def sign_of(self, value: Poly) -> int:
        for sign, relation in ((1, ">"), (-1, "<"), (0, "=")):
            if self.context.holds(value, relation):
                return sign
        raise Undecided(sign_question(value, ">" if self.context.holds(value, "!=") else "="))

    def compare(self, first: Poly, second: Poly) -> int:
        return next(filter(None, (self.sign_of(c) for _, c in _ranks(first - second))), 0)

    def largest(self, scales: Iterable[Poly | None]) -> Poly | None:
        return max((scale for scale in scales if scale is not None), key=cmp_to_key(self.compare), default=None)

    def series(self, terms: Iterable[tuple[Poly, Poly]], error: Poly | None = None) -> Series:
        merged: list[tuple[Poly, Poly]] = []
        by_size = cmp_to_key(self.compare)
        for scale, coefficient in sorted(terms, key=lambda pair: by_size(pair[0]), reverse=True):
            if merged and self.compare(merged[-1][0], scale) == 0:
                coefficient += merged.pop()[1]
            merged.append((scale, coefficient))
        kept = [(s, c) for s, c in merged if not c.is_zero and (error is None or self.compare(s, error) > 0)]
        return Series(kept[: self.order + 1], kept[self.order + 1][0] if len(kept) > self.order + 1 else error)

    def constant(self, value: Poly) -> Series:
        return self.series([(CONSTANT, value)])

    def add(self, first: Series, second: Series) -> Series:
        return self.series(first.terms + second.terms, self.largest((first.error, second.error)))

    def multiply(self, first: Series, second: Series) -> Series:
        errors = (a.error + size for a, b in ((first, second), (second, first)) if a.error and (size := _size(b)))
        return self.series(((s + t, c * d) for s, c in first.terms for t, d in second.terms), self.largest(errors))

    def compose(self, coefficients: list[Poly], small: Series) -> Series:
        """A Taylor polynomial at an argument that tends to zero, with its remainder."""
        size = _size(small)
        found, power = self.series([], size and size * len(coefficients)), self.constant(UNIT)
        for coefficient in coefficients:
            found = self.add(found, self.multiply(self.constant(coefficient), power))
            power = self.multiply(power, small)
        return found

    def sign(self, value: Series) -> int:
        """The sign that the value has for all small h."""
        sign = self.sign_of(value.terms[0][1]) if value.terms else 0
        if not sign:
            raise GiveUp("the leading term is not known")
        return sign

    def factor(self, value: Series) -> tuple[Poly, Poly, Series]:
        """The value as scale · coefficient · (1 + small)."""
        if not value.terms or not self.context.holds(value.terms[0][1], "!="):
            self.sign(value)
        (scale, coefficient), *rest = value.terms
        return (
            scale,
            coefficient,
            Series([(s - scale, c / coefficient) for s, c in rest], value.error and value.error - scale),
        )

    def inverse(self, value: Series) -> Series:
        scale, coefficient, small = self.factor(value)
        geometric = self.compose([Poly.of((-1) ** i) for i in range(self.order)], small)
        return self.multiply(Series([(-scale, coefficient.inverse)]), geometric)

    def log(self, value: Series) -> Series:
        if self.sign(value) < 0:
            raise GiveUp("the logarithm is undefined near the point")
        scale, coefficient, small = self.factor(value)
        if any(rank < 0 for rank, _ in _ranks(scale)):
            raise GiveUp("logarithms are nested too deeply")
        large = [(Poly.of(rank) if rank else _LOGARITHM, c) for rank, c in _ranks(scale)]
        taylor = [NOTHING, *(Poly.of(Fraction(-((-1) ** i), i)) for i in range(1, self.order + 1))]
        return self.add(self.series([*large, (CONSTANT, log(self.context, coefficient))]), self.compose(taylor, small))

    def exp(self, value: Series) -> Series:
        steep = value.terms and value.terms[0][0].constant is None and self.compare(value.terms[0][0], RECIPROCAL) > 0
        if steep and self.sign(value) < 0:  # as for 1/n!, which is O(e^-n)
            return Series([], -from_powers([(_W, 1)]))
        if value.error and self.compare(value.error, CONSTANT) >= 0:
            raise GiveUp("the exponent is not known well enough")
        scale, coefficient, small = NOTHING, UNIT, []
        for size, c in value.terms:
            growth = self.compare(size, CONSTANT)
            if growth < 0:
                small.append((size, c))
            elif growth == 0:
                coefficient = exp(self.context, c)
            elif size == _LOGARITHM or size.constant is not None:
                scale += c * from_powers([(_W, size.constant or 0)])
            else:
                raise GiveUp("the exponent grows in an unknown way")
        taylor = [Poly.of(Fraction(1, factorial(i))) for i in range(self.order + 1)]
        return self.multiply(Series([(scale, coefficient)]), self.compose(taylor, Series(small, value.error)))

    def limit(self, value: Series) -> Poly | int:
        """The limit, or ±1 for an infinite one."""
        if value.terms and self.compare(value.terms[0][0], CONSTANT) > 0:
            return self.sign(value)
        if value.error and self.compare(value.error, CONSTANT) >= 0:
            raise GiveUp("the leading term is not known")
        return value.terms[0][1] if value.terms and self.compare(value.terms[0][0], CONSTANT) == 0 else NOTHING


def _size(value: Series) -> Poly | None:
    return value.terms[0][0] if value.terms else value.error
