"""The atoms that are known to be integers, and what follows from that without a solver."""

from itertools import product
from math import lcm, prod

from .polynomial import Atom, Poly, Rational
from .solver import FALSE, SIGNS, Formula, compare, connect

MAX_TRIALS = 200


class Integers(set[Atom]):
    def include_atom(self, atom: Atom) -> bool:
        if atom in self or atom.kind in ("floor", "parity", "delta"):
            return True
        return atom.kind in ("abs", "gamma") and self.include(atom.args[0])

    def include(self, value: Poly) -> bool:
        """Whether the value is plainly an integer."""
        powers = (pair for monomial in value.terms for pair in monomial)
        if not all(exponent > 0 and exponent.denominator == 1 and self.include_atom(atom) for atom, exponent in powers):
            return False
        # A polynomial over the denominator d repeats modulo 1 with period d, so n(n+1)/2 takes two trials.
        period = lcm(*(coefficient.denominator for coefficient in value.terms.values()))
        if period == 1 or period ** max(len(value.atoms), 1) > MAX_TRIALS:
            return period == 1
        points = product(range(period), repeat=len(value.atoms))
        return all(_value_at(value, dict(zip(value.atoms, point, strict=True))).denominator == 1 for point in points)

    def comparison(self, value: Poly, relation: str) -> Formula:
        """value ⋈ 0. Over the integers, n > 0 is passed on as n ≥ 1."""
        offset = value.terms.get((), 0)
        scale = lcm(*(coefficient.denominator for monomial, coefficient in value.terms.items() if monomial))
        whole, bound = (value - offset) * scale, -offset * scale
        if not value.atoms or not self.include(whole):
            return compare(value, relation)
        parts = {-1: compare(whole - (-(-bound // 1) - 1), "<="), 1: compare(whole - (bound // 1 + 1), ">=")}
        parts[0] = compare(value, "=") if bound.denominator == 1 else FALSE
        return connect("or", *(parts[sign] for sign in sorted(SIGNS[relation])))


def _value_at(value: Poly, point: dict[Atom, int]) -> Rational:
    terms = value.terms.items()
    found: Rational = sum(c * prod(point[a] ** int(e) for a, e in monomial) for monomial, c in terms)
    return found
