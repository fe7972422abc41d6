"""Closed forms for a polynomial in k times powers and factorials.

A telescoping form comes with a certificate that is checked. The others are the binomial theorem and
the exponential, logarithmic and negative binomial series, differentiated term by term, and ζ(2) and ζ(4).
"""

from collections.abc import Callable
from math import factorial
from typing import NamedTuple

from ...terms import Op, Sym
from ...terms.tree import INFINITY, ONE, PI, add, op, sub, substitute
from ..algebra.context import Context
from ..algebra.polynomial import NOTHING, UNIT, Monomial, Poly, falling, product, total, unknown
from ..preparation.binding import bind
from ..proposals import antidifference
from .gamma import gamma
from .limits import tendency
from .powers import delta, exp, log, power, sign_question
from .ranges import Diverges, Stuck

MAX_MISSING_TERMS = 8
MAX_DEGREE = 12
_ZETA = {2: 6, 4: 90}  # ζ(s) is π^s over this


class Range(NamedTuple):
    """The index runs from low to high, or for ever. The range is not empty."""

    k: Sym
    low: Poly
    high: Poly | None
    reindexed: bool = False
    """The index has been changed once, and is now left alone."""

    def contains(self, point: Poly) -> list[Op]:
        return [sign_question(point - self.low), *([sign_question(self.high - point)] if self.high else [])]


def closed_form(context: Context, shape: Monomial, polynomial: Poly, span: Range) -> Poly | None:
    if any(exponent > MAX_DEGREE for monomial in polynomial.in_terms_of(span.k) for _, exponent in monomial):
        return None
    ratio, harmonic = UNIT, 0
    factorials: dict[tuple[int, int], Poly] = {}  # (slope, exponent) -> c, for (slope k + c)! to that exponent
    divisors, scale = [], UNIT  # each c of a divisor k + c, and the factor that this form leaves over
    for atom, exponent in shape:
        line = atom.args[0].linear_in(span.k) if atom.args else (UNIT, NOTHING)
        if line is None:
            return _log_factorials(context, shape, polynomial, span)
        slope, intercept = line
        if atom.kind == "exp" and intercept.is_zero:
            ratio *= exp(context, slope * exponent)
        elif atom.kind == "parity" and line == (UNIT, NOTHING):
            ratio = -ratio
        elif (
            atom.kind == "gamma"
            and (key := (slope.integer or 0, exponent)) in {(1, 1), (1, -1), (-1, -1)} - factorials.keys()
        ):
            factorials[key[0], int(exponent)] = intercept - 1
        elif atom == unknown(span.k) and -exponent in (1, *_ZETA):
            harmonic = int(-exponent)
        elif atom.kind == "base" and exponent == -1 and slope.constant:
            divisors.append(intercept / slope)
            scale /= slope
        else:
            return _log_factorials(context, shape, polynomial, span)
    if harmonic:
        plain = not (factorials or divisors or span.high or span.k in polynomial.symbols) and span.low == UNIT
        found = _polylogarithm(context, harmonic, ratio) if plain else None
        return found and polynomial * found
    for way in (1, -1):
        while (way, -1) in factorials and (factorials[way, -1] + 1) * way in divisors:  # k! (k+1) is (k+1)!
            factorials[way, -1] += 1
            divisors.remove(factorials[way, -1] * way)
            scale *= way
    while (1, 1) in factorials and factorials[1, 1] in divisors:  # k!/k is (k-1)!
        divisors.remove(factorials[1, 1])
        factorials[1, 1] -= 1
    if divisors:
        return None
    if not factorials:
        return _geometric(context, polynomial, ratio, span)
    return _hypergeometric(context, polynomial * scale, ratio, factorials, span) if (1, -1) in factorials else None


def _polylogarithm(context: Context, order: int, ratio: Poly) -> Poly | None:
    """Σ r^k / k^order from k = 1."""
    if order == 1:
        converges = context.holds(UNIT - ratio, ">") and context.holds(UNIT + ratio, ">=")
        return -log(context, UNIT - ratio) if converges else None
    zeta = context.normal(PI) ** order / _ZETA[order]
    return {UNIT: zeta, -UNIT: zeta / 2 ** (order - 1) - zeta}.get(ratio)


def differences(polynomial: Poly, k: Sym, shift: Poly) -> list[Poly]:
    """Newton's coefficients: polynomial(j + shift) = Σ c_i j(j-1)...(j-i+1)."""
    degree = max((int(exponent) for monomial in polynomial.in_terms_of(k) for _, exponent in monomial), default=0)
    values = [_value(polynomial, k, shift + step) for step in range(degree + 1)]
    coefficients = []
    for order in range(degree + 1):
        coefficients.append(values[0] / factorial(order))
        values = [after - before for before, after in zip(values, values[1:], strict=False)]
    return coefficients


def _value(polynomial: Poly, k: Sym, point: Poly) -> Poly:
    return total(
        c * point ** int(monomial[0][1]) if monomial else c for monomial, c in polynomial.in_terms_of(k).items()
    )


def _geometric(context: Context, polynomial: Poly, ratio: Poly, span: Range) -> Poly | None:
    """Find q with r q(k+1) - q(k) = polynomial(k). Then the sum telescopes."""
    k = Poly.of(unknown(span.k))
    if span.high is None and not context.holds(UNIT - ratio * ratio, ">"):
        return None
    if context.holds(ratio - 1, "="):
        ratio = UNIT
        q = total(c * falling(k, i + 1) / (i + 1) for i, c in enumerate(differences(polynomial, span.k, NOTHING)))
    elif context.holds(ratio - 1, "!="):
        steps = enumerate(differences(polynomial, span.k, k))
        q = total(c * factorial(i) * (-ratio) ** i * (ratio - 1).inverse ** (i + 1) for i, c in steps)
    else:
        raise Stuck(sign_question(ratio - 1, "="))
    if not (ratio * _value(q, span.k, k + 1) - q - polynomial).is_zero:
        return None
    ends = [(span.low, -1), *([(span.high + 1, 1)] if span.high else [])]
    return total(_value(q, span.k, end) * power(context, ratio, end) * sign for end, sign in ends)


def _hypergeometric(
    context: Context, polynomial: Poly, ratio: Poly, factorials: dict[tuple[int, int], Poly], span: Range
) -> Poly | None:
    """Σ polynomial(k) r^k w(j) / j! with j = k + shift, as the sum over all j less the missing terms."""
    shift = factorials.pop((1, -1))
    below = (span.low + shift).integer
    weight: Callable[[Poly], Poly]
    moment: Callable[[int], Poly]  # Σ j(j-1)...(j-i+1) r^j w(j) / j!, over r^i
    missing: list[Poly] = []
    if span.high is None and not factorials:
        weight, moment = lambda _: UNIT, lambda _: exp(context, ratio)
    elif span.high is None and factorials.keys() == {(1, 1)}:
        size = factorials[1, 1] - shift + 1
        if not (context.holds(size, ">") and context.holds(UNIT - ratio * ratio, ">")):
            return None
        weight = lambda j: gamma(context, size + j)  # noqa: E731
        moment = lambda i: gamma(context, size + i) * power(context, UNIT - ratio, -size - i)  # noqa: E731
    elif span.high is not None and factorials.keys() == {(-1, -1)}:
        n = factorials[-1, -1] + shift
        above = (n - span.high - shift).integer
        if None in (above, below) and 0 in (above, below) and ratio == UNIT and span.k not in polynomial.symbols:
            half = _half_a_row(context, n, span.high - span.low)
            return half and polynomial * half
        if above is None or not 0 <= above <= MAX_MISSING_TERMS or below is None:
            return None
        missing = [n - step for step in range(above)]
        weight = lambda j: gamma(context, n - j + 1).inverse  # noqa: E731
        moment = lambda i: falling(n, i) * _power_or_zero(context, ratio + 1, n - i) / gamma(context, n + 1)  # noqa: E731
    else:
        return None
    if below is None or not 0 <= below <= MAX_MISSING_TERMS:
        return None
    whole = total(c * ratio**i * moment(i) for i, c in enumerate(differences(polynomial, span.k, -shift)))
    left_out = total(
        product(
            (_value(polynomial, span.k, j - shift), power(context, ratio, j), weight(j), gamma(context, j + 1).inverse)
        )
        for j in (*map(Poly.of, range(below)), *missing)
    )
    return (whole - left_out) * power(context, ratio, -shift)


def _half_a_row(context: Context, n: Poly, last: Poly) -> Poly | None:
    """Σ 1/(j! (n-j)!) up to a last j near n/2. With its mirror image it covers the row, but for a few terms."""
    overlap = (last * 2 + 1 - n).integer
    if overlap is None or abs(overlap) > MAX_MISSING_TERMS:
        return None
    middle = (last - step if overlap > 0 else last + 1 + step for step in range(abs(overlap)))
    extra = total((gamma(context, j + 1) * gamma(context, n - j + 1)).inverse for j in middle)
    return (power(context, Poly.of(2), n) / gamma(context, n + 1) + (extra if overlap > 0 else -extra)) / 2


def _power_or_zero(context: Context, value: Poly, exponent: Poly) -> Poly:
    """A power whose coefficient vanishes wherever the exponent is negative."""
    if context.holds(value, "!="):
        return power(context, value, exponent)
    if context.holds(value, "="):
        return delta(context, exponent)
    raise Stuck(sign_question(value, "="))


def _log_factorials(context: Context, shape: Monomial, polynomial: Poly, span: Range) -> Poly | None:
    """Σ log(c ± k) is the logarithm of a ratio of factorials."""
    atom = Poly({shape: 1}).atom
    line = atom.args[0].linear_in(span.k) if atom and atom.kind == "log" else None
    if not line or line[0].integer not in (1, -1) or span.high is None or span.k in polynomial.symbols:
        return None
    smallest, largest = (line[0] * end + line[1] for end in (span.low, span.high)[:: line[0].integer])
    return polynomial * log(context, gamma(context, largest + 1) / gamma(context, smallest))


def telescoped(context: Context, summand: Poly, span: Range) -> Poly:
    """An infinite sum by a proposed T with T(k+1) - T(k) = summand, whose limit exists."""
    size = tendency(context, bind("limit", (summand * summand).term, span.k, INFINITY))
    if size is not None and (isinstance(size, int) or context.holds(size, ">")):
        raise Diverges  # the terms do not tend to zero
    proposal = antidifference(summand.term, span.k)
    if proposal is not None:
        step = op("=", sub(substitute(proposal, {span.k: add(span.k, ONE)}), proposal), summand.term)
        limit = bind("limit", proposal, span.k, INFINITY)
        if context.entails(bind("for_integers", step, span.k, span.low.term, INFINITY), op("exists", limit)):
            return context.normal(limit) - context.normal(substitute(proposal, {span.k: span.low.term}))
    raise Stuck
