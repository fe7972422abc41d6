"""The integrands of statistics: a power times an exponential.

Their classical integrals are trusted, under the side conditions tested here. Their antiderivatives
are only proposals.
"""

from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from ...terms import Sym, Term
from ...terms.tree import INFINITY, PI, add, div, mul, op
from ...terms.tree import power as raised
from ..algebra.context import Context
from ..algebra.polynomial import NOTHING, UNIT, Poly, falling, total, unknown
from ..definedness import MINUS_INFINITY
from .gamma import gamma
from .powers import exp, log, magnitude, power, sign_question
from .ranges import Stuck

HALF = Fraction(1, 2)


class Span(NamedTuple):
    """t runs from low up to high, and `inside` knows that."""

    inside: Context
    t: Sym
    low: Term
    high: Term


class Shape(NamedTuple):
    """sign · t^a (1-t)^b exp(c t + d t^order). Where t may be negative, a and the order are whole numbers."""

    sign: int
    a: Poly
    b: Poly
    c: Poly
    d: Poly
    order: Poly = Poly.of(2)

    @staticmethod
    def of(core: Poly, span: Span) -> "Shape | None":
        inside, t = span.inside, Poly.of(unknown(span.t))
        degree = dict(next(iter(core.terms))).get(unknown(span.t), 0)
        rest = Poly({tuple(pair for pair in next(iter(core.terms)) if pair[0] != unknown(span.t)): 1})
        sign = 1 if inside.holds(rest, ">") else -1 if inside.holds(rest, "<") else 0
        if not sign:
            return None
        groups = log(inside, rest).in_terms_of(span.t)
        basis = [inside.atom("log", t), inside.atom("log", UNIT - t), t, t * t]
        a, b, c, d = (
            groups.pop(next(iter(part.terms)), NOTHING) if len(part.terms) == 1 and part.atoms else NOTHING
            for part in basis
        )
        if len(groups) == 1 and d.is_zero and inside.holds(t, ">"):
            [(monomial, d)] = groups.items()
            if monomial and inside.holds(term := Poly({monomial: 1}), ">"):
                order = log(inside, term) / basis[0]
                return None if span.t in order.symbols else Shape(sign, a + degree, b, c, d, order)
        return None if groups else Shape(sign, a + degree, b, c, d)

    def classical(self, context: Context, span: Span) -> Poly | None:
        """Euler's beta and gamma integrals, and the moments of a normal density."""
        sign, a, b, c, d, _ = self
        ends = [end if end in (INFINITY, MINUS_INFINITY) else context.normal(end) for end in (span.low, span.high)]
        if (
            ends == [NOTHING, UNIT]
            and c.is_zero
            and d.is_zero
            and context.holds(a + 1, ">")
            and context.holds(b + 1, ">")
        ):
            return gamma(context, a + 1) * gamma(context, b + 1) / gamma(context, a + b + 2) * sign
        if ends == [NOTHING, INFINITY] and b.is_zero:
            for order, rate, other in ((UNIT, c, d), (self.order, d, c)):
                if other.is_zero and context.holds(rate, "<") and context.holds((a + 1) * order, ">"):
                    size = (a + 1) / order
                    return gamma(context, size) * power(context, -rate, -size) * sign / magnitude(context, order, 1)
        if ends == [MINUS_INFINITY, INFINITY] and b.is_zero and (n := _degree(a)) >= 0 and context.holds(d, "<"):
            variance = -d.inverse / 2
            mean = c * variance
            moment = total(
                mean ** (n - j) * variance ** (j // 2) * comb(n, j) * prod(range(1, j, 2)) for j in range(0, n + 1, 2)
            )
            return (
                moment * magnitude(context, context.normal(PI) * variance * 2, HALF) * exp(context, c * mean / 2) * sign
            )
        return None

    def antiderivative(self, context: Context, span: Span) -> Term | None:
        """The commonest ones, without the cost of asking SymPy."""
        sign, a, b, c, d, order = self
        t, n = Poly.of(unknown(span.t)), _degree(a)
        if not b.is_zero or order.integer != 2:
            return None
        if c.is_zero and d.is_zero:
            if context.holds(a + 1, "!="):
                return div(raised(span.t, (a + 1).term), ((a + 1) * sign).term)
            if context.holds(a + 1, "="):
                return mul(Poly.of(sign).term, op("log", op("abs", span.t)))
            raise Stuck(sign_question(a + 1, "="))
        if d.is_zero and n >= 0:
            if not context.holds(c, "!="):
                raise Stuck(sign_question(c, "="))
            factor = total(falling(a, j) * t ** (n - j) * (-1) ** j * c.inverse ** (j + 1) for j in range(n + 1))
            return mul((factor * sign).term, op("exp", (c * t).term))
        if n >= 0 and context.holds(d, "<"):
            # Integration by parts lowers the degree, until only a multiple of the bare exponential is left.
            weights, factor = [NOTHING] * n + [UNIT * sign], NOTHING
            for j in range(n, 0, -1):
                step = weights[j] / (d * 2)
                factor += step * t ** (j - 1)
                weights[j - 1] -= step * c
                weights[j - 2] -= step * (j - 1)
            scale = magnitude(context, d * 2, HALF)
            height = magnitude(context, context.normal(PI) / d, HALF) * exp(context, -c * c / (d * 4)) * weights[0]
            area = mul(height.term, op("Phi", (scale * (t + c / (d * 2))).term))
            return add(area, mul(factor.term, op("exp", (c * t + d * t * t).term)))
        return None


def _degree(exponent: Poly) -> int:
    """The exponent if it is a small whole number, and otherwise -1."""
    whole = exponent.integer
    return whole if whole is not None and 0 <= whole <= 40 else -1
