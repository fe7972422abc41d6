"""Definite integrals, proper or improper.

The integrand is split by linearity, and each piece is shown to converge: by a table of three
classical integrals under their side conditions, or by an antiderivative. Whoever proposed that, it
must be smooth on the open range, have the continuous integrand as its derivative, and have limits at
both ends.
"""

from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from ...terms import Op, Sym, Term
from ...terms.tree import INFINITY, LIMITS, PI, ZERO, div, mul, op, substitute
from ...terms.tree import power as raised
from ..algebra.context import Context, rule, test
from ..algebra.factoring import divided_out
from ..algebra.polynomial import NOTHING, UNIT, Monomial, Poly, falling, total, unknown
from ..algebra.solver import TRUE, Formula
from ..budget import GiveUp
from ..definedness import MINUS_INFINITY
from ..derivative import continuity, derivative
from ..model import name
from ..preparation.binding import bind
from ..proposals import antiderivative
from .arithmetic import undecided
from .gamma import gamma
from .limits import tendency
from .powers import exp, log, magnitude, power, sign_question
from .ranges import Diverges, Stuck, cuts, first_open_question, is_evaluated

HALF = Fraction(1, 2)


class Span(NamedTuple):
    """t runs from low up to high, and `inside` knows that."""

    inside: Context
    t: Sym
    low: Term
    high: Term


@test("exists")
def exists(context: Context, statement: Op) -> Formula:
    term = statement.args[0]
    if not isinstance(term, Op):
        return TRUE
    if term.head not in LIMITS and context.model.convergent:
        return TRUE
    if term.head == "integral" and _is_proper(context, term):
        return TRUE
    value = context.normal(term)
    return TRUE if is_evaluated(value, term.head) else undecided(statement, value)


def _is_proper(context: Context, integral: Op) -> bool:
    """A function that is continuous on a closed and bounded range has an integral."""
    body, variable, low, high = integral.args
    t = context.fresh()
    needs = continuity(substitute(body, {variable: t}), t)
    if needs is None or {low, high} & {INFINITY, MINUS_INFINITY}:
        return False
    closed = op("or", *(op("and", op("<=", a, t), op("<=", t, b)) for a, b in ((low, high), (high, low))))
    return context.assuming(closed, deeper=1).entails(*needs)


@rule("integral")
def integral(context: Context, term: Op) -> Poly:
    body, variable, low, high = term.args
    if low == high and low in (INFINITY, MINUS_INFINITY):
        return context.opaque(term)
    if not _precedes(context, low, high):
        if _precedes(context, high, low):
            return -context.normal(op("integral", body, variable, high, low))
        if context.entails(op("=", low, high)):
            return NOTHING
        return context.opaque(term, question=first_open_question(context, op("=", low, high), op("<", low, high)))
    inside, t, integrand = context.entering(term)
    value, span = inside.normal(integrand), Span(inside, t, low, high)
    for point in (cut.term for cut in cuts(inside, value, t)):
        if _precedes(context, low, point) and _precedes(context, point, high):
            return total(
                context.normal(op("integral", body, variable, *ends)) for ends in ((low, point), (point, high))
            )
        finite = [end for end in (low, high) if end not in (INFINITY, MINUS_INFINITY)]
        if question := first_open_question(context, *(op(sign, end, point) for end in finite for sign in "<>")):
            return context.opaque(term, question=question)
    pieces = divided_out(value).in_terms_of(t)
    try:
        return total(coefficient * _piece(context, core, span) for core, coefficient in pieces.items())
    except Diverges:
        scale, *others = pieces.values()  # another piece might cancel the divergence
        if not others and context.holds(scale, "!="):
            return context.opaque(term, kind=Diverges.kind)
        return context.opaque(term, value, question=None if others else sign_question(scale, "="))
    except Stuck as stuck:
        return context.opaque(term, value, question=stuck.question)


def _precedes(context: Context, low: Term, high: Term) -> bool:
    if low == INFINITY or high == MINUS_INFINITY:
        return False
    return low == MINUS_INFINITY or high == INFINITY or context.entails(op("<", low, high))


def _piece(context: Context, monomial: Monomial, span: Span) -> Poly:
    core = Poly({monomial: 1})
    whole = bind(
        "integral",
        core.term,
        span.t,
        *(end if end in (INFINITY, MINUS_INFINITY) else context.normal(end).term for end in (span.low, span.high)),
    )
    if continuity(core.term, span.t) is not None and name(span.high) != Sym(r"\sup"):
        shape = _Shape.of(core, span)
        found = shape and shape.classical(context, span)
        own = None if found else (shape and shape.antiderivative(context, span)) or _by_substitution(monomial, span)
        proposal = None if found else own or antiderivative(core.term, span.t)
        if found := found or (proposal and _by_antiderivative(context, core, proposal, span)):
            return found
    if context.model.convergent or _is_proper(context, whole):
        return context.opaque(whole, core, kind="integral")
    raise Stuck


def _by_substitution(monomial: Monomial, span: Span) -> Term | None:
    """u' e^u and u' u^a, where the rest of the integrand is a constant times u'."""
    for atom, exponent in monomial:
        if atom.kind in ("exp", "base", "log", "sin"):
            raised_once = Poly({((atom, exponent + (atom.kind != "exp")),): 1}).term
            guess = op("log", op("abs", atom.term)) if exponent == -1 and atom.kind != "exp" else raised_once
            slope = derivative(guess, span.t)
            if span.inside.entails(op("!=", slope, ZERO)):
                ratio = divided_out(Poly({monomial: 1}) / span.inside.normal(slope))
                if span.t not in ratio.symbols:
                    return mul(ratio.term, guess)
    return None


def _by_antiderivative(context: Context, core: Poly, proposal: Term, span: Span) -> Poly | None:
    try:
        if not span.inside.entails(op("=", derivative(proposal, span.t), core.term)):
            return None
    except GiveUp:
        return None
    needs = continuity(proposal, span.t)
    ends = []
    for end, side in ((span.high, "limit_below"), (span.low, "limit_above")):
        finite = end not in (INFINITY, MINUS_INFINITY)
        if finite and needs is not None and context.entails(*(substitute(need, {span.t: end}) for need in needs)):
            ends.append(context.normal(substitute(proposal, {span.t: end})))
        elif context.entails(op("exists", limit := bind(side, proposal, span.t, end))):
            ends.append(context.normal(limit))
        elif not context.model.convergent and isinstance(tendency(context, limit), int):
            raise Diverges
        else:
            return None
    return ends[0] - ends[1]


class _Shape(NamedTuple):
    """sign · t^a (1-t)^b exp(c t + d t^order). Where t may be negative, a and the order are whole numbers."""

    sign: int
    a: Poly
    b: Poly
    c: Poly
    d: Poly
    order: Poly = Poly.of(2)

    @staticmethod
    def of(core: Poly, span: Span) -> "_Shape | None":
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
                return None if span.t in order.symbols else _Shape(sign, a + degree, b, c, d, order)
        return None if groups else _Shape(sign, a + degree, b, c, d)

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
        if n == 0 and context.holds(d, "<"):
            scale = magnitude(context, d * 2, HALF)
            height = magnitude(context, context.normal(PI) / d, HALF) * exp(context, -c * c / (d * 4)) * sign
            return mul(height.term, op("Phi", (scale * (t + c / (d * 2))).term))
        return None


def _degree(exponent: Poly) -> int:
    """The exponent if it is a small whole number, and otherwise -1."""
    whole = exponent.integer
    return whole if whole is not None and 0 <= whole <= 40 else -1
