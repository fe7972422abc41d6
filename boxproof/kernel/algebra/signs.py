"""The signs that can be read off a polynomial. Most side conditions, such as 2n ≠ 0, need no more."""

from __future__ import annotations

from collections.abc import Set
from fractions import Fraction
from functools import lru_cache, reduce

from .polynomial import Atom, Poly, Rational
from .solver import SIGNS

ANY = frozenset({-1, 0, 1})
_BY_KIND = {"exp": {1}, "gamma": {1}, "pi": {1}, "Phi": {1}, "abs": {0, 1}}


class Signs(dict[Poly, tuple[tuple[Rational, Set[int]], ...]]):
    """For a polynomial P, the pairs (c, signs) such that P + c is known to have one of these signs."""

    def learn(self, value: Poly, relation: str) -> None:
        if value.atoms:
            direction, shape, offset = _shifted(value)
            self[shape] = (*self.get(shape, ()), (offset, _product({direction}, SIGNS[relation])))

    def of(self, value: Poly) -> Set[int]:
        """The sign of the value is among these."""
        terms = (
            reduce(_product, (self._of_power(*pair) for pair in monomial), _sign(coefficient))
            for monomial, coefficient in value.terms.items()
        )
        return reduce(_sum, terms, _sign(0)) & self._by_bounds(value)

    def _by_bounds(self, value: Poly) -> Set[int]:
        found: Set[int] = ANY
        if value.atoms:
            direction, shape, offset = _shifted(value)
            for known_offset, signs in self.get(shape, ()):
                found &= _product({direction}, _sum(signs, _sign(offset - known_offset)))
        return found

    def _of_power(self, atom: Atom, exponent: Rational) -> Set[int]:
        found = self.of(atom.args[0]) if atom.kind == "base" else _BY_KIND.get(atom.kind, ANY)
        found = found & self._by_bounds(Poly.of(atom))
        # The two invariants of polynomials: no zero under a negative exponent, nothing negative under a root.
        return {sign if exponent % 2 == 1 else abs(sign) for sign in found if sign or exponent > 0}


@lru_cache(maxsize=8192)
def _shifted(value: Poly) -> tuple[int, Poly, Rational]:
    """(s, P, c) with value = k(P + c), where k has the sign s, and P has no constant term and leads with 1."""
    leading = Fraction(value.terms[max(value.terms)])
    offset = value.terms.get((), 0)
    return 1 if leading > 0 else -1, (value - offset) * (1 / leading), offset / leading


def _sign(value: Rational) -> Set[int]:
    return {(value > 0) - (value < 0)}


def _product(left: Set[int], right: Set[int]) -> Set[int]:
    return {a * b for a in left for b in right}


def _sum(left: Set[int], right: Set[int]) -> Set[int]:
    return ANY if -1 in _product(left, right) else {a or b for a in left for b in right}
