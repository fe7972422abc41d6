"""Factors and remainders, which give the arguments of logarithms, roots and powers one form."""

from fractions import Fraction
from functools import lru_cache
from math import lcm

from ..budget import interruptible
from .polynomial import NOTHING, Atom, Poly, Rational, absolute, from_powers, product, total

MAX_TERMS_TO_FACTOR = 60
MAX_DEGREE_TO_FACTOR = 24
MAX_TRIAL_DIVISOR = 2_000


@lru_cache(maxsize=4096)
def factored(value: Poly) -> tuple[Rational, dict[Poly, Rational]]:
    """A coefficient, and exponents e with |value| = |coefficient| Π |factor|^e. The value is not 0."""
    numerator, denominator = value.fraction
    coefficient, common, rest = numerator.primitive
    exponents: dict[Poly, Rational] = {}
    pieces = [(Poly.of(atom), exponent) for atom, exponent in (*common, *((a, -e) for a, e in denominator))]
    if rest.constant is None:
        scale, irreducibles = _irreducible_factors(rest)
        coefficient *= scale
        pieces += irreducibles
    for piece, exponent in pieces:
        inner: dict[Poly, Rational] = {piece: 1}
        if (atom := piece.atom) and atom.kind in ("base", "abs") and atom.args[0].constant is None:
            scale, inner = factored(atom.args[0])
            inner = {**inner, Poly.of(absolute(scale)): 1}
        elif atom and atom.kind == "base":
            inner = {atom.args[0]: 1}
        for factor, times in inner.items():
            exponents[factor] = exponents.get(factor, 0) + times * exponent
    return coefficient, {factor: exponent for factor, exponent in exponents.items() if exponent}


def prime_factors(value: Rational) -> dict[int, int]:
    """The exponents of a positive rational. A large cofactor is left whole."""
    exponents: dict[int, int] = {}
    for whole, direction in ((value.numerator, 1), (value.denominator, -1)):
        divisor = 2
        while divisor < MAX_TRIAL_DIVISOR and divisor * divisor <= whole:
            while whole % divisor == 0:
                whole //= divisor
                exponents[divisor] = exponents.get(divisor, 0) + direction
            divisor += 1
        if whole > 1:
            exponents[whole] = exponents.get(whole, 0) + direction
    return exponents


def _irreducible_factors(value: Poly) -> tuple[Rational, list[tuple[Poly, Rational]]]:
    """SymPy proposes the factors, and multiplying them out checks them."""
    whole: tuple[Rational, list[tuple[Poly, Rational]]] = (1, [(value, 1)])
    rows = [dict(monomial) for monomial in value.terms]
    scales = [lcm(*(row.get(atom, 0).denominator for row in rows)) for atom in value.atoms]
    degrees = [
        tuple(int(row.get(atom, 0) * scale) for atom, scale in zip(value.atoms, scales, strict=True)) for row in rows
    ]
    columns = list(zip(*degrees, strict=True))
    plainly_irreducible = any(max(column) == 1 and sum(column) in (1, len(rows) - 1) for column in columns)
    if plainly_irreducible or len(rows) > MAX_TERMS_TO_FACTOR or max(map(max, columns)) > MAX_DEGREE_TO_FACTOR:
        return whole
    from sympy import QQ
    from sympy.polys.rings import ring

    polynomials = ring([f"x{index}" for index in range(len(scales))], QQ)[0]
    coefficients = (QQ(c.numerator, c.denominator) for c in value.terms.values())
    with interruptible():
        proposed = polynomials(dict(zip(degrees, coefficients, strict=True))).factor_list()[1]

    def monomial(exponents: tuple[int, ...]) -> Poly:
        return from_powers(zip(value.atoms, map(Fraction, exponents, scales), strict=True))

    factors = [
        (
            total(monomial(e) * Fraction(int(c.numerator), int(c.denominator)) for e, c in factor.terms()).primitive[2],
            times,
        )
        for factor, times in proposed
    ]
    scale, common, rest = product(factor**times for factor, times in factors).primitive
    return (1 / Fraction(scale), list(factors)) if rest == value and not common else whole


@lru_cache(maxsize=4096)
def divided_out(value: Poly) -> Poly:
    """The same value as a quotient plus remainders, so that n/(n+1) + 1/(n+1) becomes 1."""
    if not any(atom.kind == "base" and exponent <= -1 for monomial in value.terms for atom, exponent in monomial):
        return value
    quotient, denominator = value.fraction
    left = dict(denominator)
    parts = []
    for atom in [atom for atom in left if atom.kind == "base"]:
        while left[atom] >= 1:
            quotient, remainder = _divmod(quotient, atom.args[0])
            parts.append(remainder * from_powers((a, -e) for a, e in left.items()))
            left[atom] -= 1
    return total((*parts, quotient * from_powers((a, -e) for a, e in left.items())))


def _divmod(dividend: Poly, divisor: Poly) -> tuple[Poly, Poly]:
    """Long division. However early it stops, dividend = quotient · divisor + remainder."""
    order: list[Atom] = list(divisor.atoms)
    leading = max(divisor.terms, key=lambda monomial: [dict(monomial).get(atom, 0) for atom in order])
    quotient, remainder = NOTHING, dividend
    for _ in range(50):
        divisible = {m: c for m, c in remainder.terms.items() if all(dict(m).get(a, 0) >= e for a, e in leading)}
        if not divisible:
            break
        step = Poly(divisible) * Poly({tuple((a, -e) for a, e in leading): 1}) / divisor.terms[leading]
        quotient, remainder = quotient + step, remainder - step * divisor
    return quotient, remainder
