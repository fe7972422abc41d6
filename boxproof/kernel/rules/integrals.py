"""Definite integrals, proper or improper.

The integrand is split by linearity, and each piece is shown to converge: by a table of three
classical integrals, perhaps after a change of variable, or by an antiderivative. Whoever proposed that,
it must be smooth on the open range, have the continuous integrand as its derivative, and have limits
at both ends. If one of those limits is infinite, the integral diverges.
"""

from ...terms import Op, Sym, Term
from ...terms.tree import INFINITY, LIMITS, ONE, ZERO, div, mul, op, sub, substitute
from ..algebra.context import Context, rule, test
from ..algebra.factoring import divided_out
from ..algebra.polynomial import NOTHING, Monomial, Poly, total
from ..algebra.solver import TRUE, Formula
from ..budget import GiveUp
from ..definedness import MINUS_INFINITY
from ..derivative import continuity, derivative
from ..model import name
from ..preparation.binding import bind
from ..proposals import antiderivative
from .arithmetic import undecided
from .integrands import Shape, Span
from .limits import tendency
from .powers import exp, log, sign_question
from .ranges import Diverges, Stuck, cuts, first_open_question, is_evaluated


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
    try:
        return _by_pieces(context, value, span)
    except Stuck as stuck:
        return context.opaque(term, value, question=stuck.question, kind=stuck.kind)


def _by_pieces(context: Context, integrand: Poly, span: Span) -> Poly:
    pieces = divided_out(integrand).in_terms_of(span.t)
    try:
        return total(coefficient * _piece(context, core, span) for core, coefficient in pieces.items())
    except Diverges:
        scale, *others = pieces.values()
        if not others:
            raise Diverges if context.holds(scale, "!=") else Stuck(sign_question(scale, "=")) from None
    # Another piece may cancel the divergence, so the integrand is taken whole.
    proposal = antiderivative(integrand.term, span.t) if continuity(integrand.term, span.t) is not None else None
    if found := proposal and _by_antiderivative(context, integrand, proposal, span):
        return found
    raise Stuck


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
        shape = Shape.of(core, span)
        found = shape.classical(context, span) if shape else _in_another_variable(context, core, span)
        own = None if found else (shape and shape.antiderivative(context, span)) or _by_substitution(monomial, span)
        proposal = None if found else own or antiderivative(core.term, span.t)
        if found := found or (proposal and _by_antiderivative(context, core, proposal, span)):
            return found
    if context.model.convergent or _is_proper(context, whole):
        return context.opaque(whole, core, kind="integral")
    raise Stuck


def _in_another_variable(context: Context, core: Poly, span: Span) -> Poly | None:
    """A classical integral in u, where t is a smooth and increasing function of u that covers the range."""
    u = span.t
    changes: dict[tuple[Term, Term], list[tuple[Term, Term, Term]]] = {
        (ZERO, INFINITY): [(op("exp", u), MINUS_INFINITY, INFINITY), (div(u, sub(ONE, u)), ZERO, ONE)],
        (MINUS_INFINITY, INFINITY): [(op("log", u), ZERO, INFINITY), (op("log", div(u, sub(ONE, u))), ZERO, ONE)],
    }
    for t, low, high in changes.get((span.low, span.high), ()):
        changed = mul(substitute(core.term, {span.t: t}), derivative(t, u))
        inside, _, integrand = context.entering(bind("integral", changed, u, low, high))
        new, value, values = Span(inside, u, low, high), inside.normal(integrand), []
        if inside.holds(value, ">"):
            value = exp(inside, log(inside, value))  # which cancels its common factors
        for monomial, coefficient in value.in_terms_of(u).items():
            shape = Shape.of(Poly({monomial: 1}), new)
            values.append((found := shape and shape.classical(context, new)) and coefficient * found)
        if all(values):
            return total(filter(None, values))
    return None


def _by_substitution(monomial: Monomial, span: Span) -> Term | None:
    """u' e^u and u' u^a, where the rest of the integrand is a constant times u'."""
    for atom, exponent in monomial:
        if atom.kind in ("exp", "base", "log", "sin", "Phi"):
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
