"""Sums and products over a range of integers.

The range is first shown not to be empty, so what is pulled out of the sum is defined. Then the sum is
split by linearity, and each piece gets a closed form or becomes an atom. An infinite sum is split
only if every piece has a closed form, so every piece converges.
"""

from collections.abc import Callable, Iterable

from ...terms import Op, Sym
from ...terms.tree import INFINITY, is_op, op, substitute
from ..algebra.context import Context, rule
from ..algebra.factoring import divided_out
from ..algebra.polynomial import NOTHING, UNIT, Atom, Monomial, Poly, product, total, unknown
from ..definedness import MINUS_INFINITY
from ..preparation.binding import bind
from .powers import exp, log, power, sign_question
from .ranges import Stuck, cuts, first_open_question, root_in
from .summation import Range, closed_form, telescoped
from .vandermonde import vandermonde

MAX_UNROLLED = 200
MAX_SHIFT = 6
_REINDEXED = "reindexed"

_COMBINE: dict[str, Callable[[Iterable[Poly]], Poly]] = {"sum": total, "prod": product}


@rule("sum", "prod")
def over_range(context: Context, term: Op) -> Poly:
    body, variable, first, last = term.args
    if first in (INFINITY, MINUS_INFINITY) or last == MINUS_INFINITY or context.model.is_random(op("add", first, last)):
        return context.opaque(term)
    low, high = context.normal(first), None if last == INFINITY else context.normal(last)
    combine = _COMBINE[term.head]
    count = UNIT if high is None else high - low + 1
    if high is not None and (size := count.integer) is not None and size <= MAX_UNROLLED:
        return combine(context.normal(substitute(body, {variable: (low + step).term})) for step in range(size))
    if context.holds(count, "<="):
        return combine([])
    inside, k, body = context.entering(term)
    summand = inside.normal(body)
    if (summand - combine([])).is_zero:
        return combine([])
    if not (context.holds(count, ">") or (term.head == "sum" and _is_total(summand) and context.holds(count, ">="))):
        return context.opaque(term, question=sign_question(count, ">"))
    span = Range(k, low, high, term.style == _REINDEXED)
    try:
        if term.head == "prod":
            return _product(context, inside, summand, span)
        return (
            vandermonde(context, inside, body, span)
            or _cut(context, inside, term, summand, span)
            or _sum(context, summand, span)
        )
    except Stuck as stuck:
        return context.opaque(term, summand, question=stuck.question, kind=stuck.kind)


def _is_total(value: Poly) -> bool:
    """A polynomial is defined everywhere, so its sum may be split even if the range might be empty."""
    exponents = (exponent for monomial in value.terms for _, exponent in monomial)
    plain = all(atom.kind in ("variable", "call", "sum") and all(map(_is_total, atom.args)) for atom in value.atoms)
    return plain and all(exponent > 0 and exponent.denominator == 1 for exponent in exponents)


def _cut(context: Context, inside: Context, term: Op, summand: Poly, span: Range) -> Poly | None:
    """Sum separately below, at and above a point where the summand changes its form."""
    body, variable, first, last = term.args
    for point in cuts(inside, summand, span.k):
        if context.is_integer(point) and context.entails(*span.contains(point)):
            ranges = ((first, (point - 1).term), (point.term, point.term), ((point + 1).term, last))
            return total(context.normal(op("sum", body, variable, *ends)) for ends in ranges)
    return None


def _sum(context: Context, summand: Poly, span: Range) -> Poly:
    index = unknown(span.k)
    groups: dict[Monomial, Poly] = {}
    for monomial, coefficient in divided_out(summand).in_terms_of(span.k).items():
        polynomial = tuple((a, e) for a, e in monomial if a == index and e > 0 and e.denominator == 1)
        shape = tuple(pair for pair in monomial if pair not in polynomial)
        groups[shape] = groups.get(shape, NOTHING) + coefficient * Poly({polynomial: 1})
    parts = []
    for shape, polynomial_part in groups.items():
        found = _at_one_point(context, shape, polynomial_part, span) or closed_form(
            context, shape, polynomial_part, span
        )
        if found is None and span.high is None and not context.model.convergent:
            reindexed = _reindexed(context, "sum", summand, span)
            return context.normal(reindexed) if reindexed else telescoped(context, summand, span)
        pieces = (polynomial_part * Poly({shape: 1})).in_terms_of(span.k).items()
        parts.append(found or total(c * _unevaluated(context, "sum", Poly({core: 1}), span) for core, c in pieces))
    return total(parts)


def _at_one_point(context: Context, shape: Monomial, polynomial: Poly, span: Range) -> Poly | None:
    """A factor that is zero but at one index leaves one term."""
    for atom, _ in shape:
        if atom.kind == "delta" and (point := root_in(context, atom.args[0], span.k)) and context.is_integer(point):
            if context.entails(*span.contains(point)):
                return context.at(polynomial * Poly({shape: 1}), span.k, point)
            raise Stuck(first_open_question(context, *span.contains(point)))
    return None


def _product(context: Context, inside: Context, factor: Poly, span: Range) -> Poly:
    """Positive factors make a sum of logarithms. Otherwise a product of products is split."""
    if span.high is None:
        raise Stuck
    if inside.holds(factor, ">"):
        return exp(context, _sum(context, log(inside, factor), span))
    if span.k not in factor.symbols:
        return power(context, factor, span.high - span.low + 1)
    match list(factor.in_terms_of(span.k).items()):
        case [(monomial, constant)] if constant != UNIT or len(monomial) > 1:
            parts = [constant, *(Poly({(pair,): 1}) for pair in monomial)]
            return product(_product(context, inside, part, span) for part in parts)
    return _unevaluated(context, "prod", factor, span)


def _unevaluated(context: Context, head: str, core: Poly, span: Range) -> Poly:
    """An atom. If the same sum has been met with ends a few steps away, it is that one plus those terms."""
    if reindexed := _reindexed(context, head, core, span):
        return context.normal(reindexed)
    term = bind(head, core.term, span.k, span.low.term, INFINITY if span.high is None else span.high.term)
    for known in context.ranges:
        alike = is_op(known.term, head) and known.term.args[:2] == term.args[:2] and known.term != term
        if alike and span.high and (related := _shifted(context, known, core, span.k, span.low, span.high)):
            return related
    atom = Atom(head, term, (core, span.low, *([span.high] if span.high else [])))
    if span.high and atom not in context.ranges:
        context.ranges.append(atom)
    return context.value(atom)


def _reindexed(context: Context, head: str, core: Poly, span: Range) -> Op | None:
    """The same terms, counted by the first subscript or divisor c ± k among them. So Σ a_{n-k} is Σ a_k."""
    k = Poly.of(unknown(span.k))
    places = [
        (atom.term.args[0], index) for atom in core.nested_atoms() if is_op(atom.term, "call") for index in atom.args
    ]
    places = [(sequence, index) for sequence, index in places if span.k in index.symbols] or [
        (span.k, atom.args[0] if atom.args else k)
        for monomial in core.terms
        for atom, exponent in monomial
        if atom.kind in ("base", "log") or (atom == k.atom and (exponent < 0 or exponent.denominator > 1))
    ]
    lines = [
        ((repr(sequence), -line[0].terms[()], line[1].terms.get((), 0), len(line[1].terms)), line)
        for sequence, index in places
        if (line := index.linear_in(span.k)) and line[0] in (UNIT, -UNIT) and context.is_integer(line[1])
        if not context.model.is_random(index.term)
    ]
    slope, offset = min(lines, key=lambda pair: pair[0], default=((), (UNIT, NOTHING)))[1]
    if span.reindexed or (slope, offset) == (UNIT, NOTHING) or (span.high is None and slope != UNIT):
        return None
    ends = [INFINITY if end is None else (slope * end + offset).term for end in (span.low, span.high)]
    body = substitute(core.term, {span.k: (slope * (k - offset)).term})
    return bind(head, body, span.k, *(ends if slope == UNIT else ends[::-1]))._replace(style=_REINDEXED)


def _shifted(context: Context, known: Atom, core: Poly, k: Sym, low: Poly, high: Poly) -> Poly | None:
    _, old_low, old_high = known.args
    down, up = (old_low - low).integer, (high - old_high).integer
    if down is None or up is None or max(abs(down), abs(up)) > MAX_SHIFT:
        return None
    # The ranges touch, so each term that is added or removed belongs to one of them and is defined.
    if not (context.holds(old_high + 1 - low, ">=") and context.holds(high + 1 - old_low, ">=")):
        return None
    added = [low + step for step in range(down)] + [high - step for step in range(up)]
    removed = [old_low + step for step in range(-down)] + [old_high - step for step in range(-up)]
    gained, lost = (_COMBINE[known.kind](context.at(core, k, point) for point in points) for points in (added, removed))
    if known.kind == "sum":
        return context.value(known) + gained - lost
    return context.value(known) * gained / lost if context.holds(lost, "!=") else None
