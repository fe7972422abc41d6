"""Comparisons between finite sums, integrals or means over one range.

What is linear in them is one such sum, and has the sign of its terms. Sums of products obey the
Cauchy-Schwarz inequality, and a sum of positive terms is less than the whole series.
"""

from __future__ import annotations

from itertools import combinations, product
from typing import TYPE_CHECKING, TypeGuard, cast

from ...terms import Op, Term
from ...terms.tree import COMPARISONS, INFINITY, ONE, ZERO, add, div, heads, is_op, mul, op, sub, substitute
from ..algebra.context import Context
from ..algebra.polynomial import NOTHING, UNIT, Poly
from ..algebra.solver import Formula, compare
from ..preparation.binding import bind

if TYPE_CHECKING:
    from .prover import Prover

MAX_TOTALS = 2
MAX_SUMS = 8


def term_by_term(prover: Prover, context: Context, goal: Op) -> bool | None:
    if goal.head not in COMPARISONS - {"!="}:
        return None
    gap = context.normal(sub(*goal.args))
    sums = list(dict.fromkeys(a.term for a in gap.nested_atoms() if _is_sum(a.term) and context.can_ask(a.term)))
    if not sums or context.model.is_random(gap.term):
        return None
    span = _Span(context, sums[0])
    # Hypotheses such as Σ p_i = 1. Any multiple of one may be added to the gap.
    totals = [fact for fact in context.facts if is_op(fact, "=") and span.covers(fact.args[0])][:MAX_TOTALS]
    if _as_one_sum(prover, span, gap, goal.head, [fact for fact in totals if not context.model.is_random(fact)]):
        return True
    bodies = [ONE, *(span.body(term) for term in (*sums, *(fact.args[0] for fact in totals)) if span.covers(term))]
    if goal.head == "=":
        return None
    lemmas = [
        *_cauchy_schwarz(span, bodies[:MAX_SUMS]),
        *(_below_its_series(context, sums[0]) if len(sums) == 1 else ()),
    ]
    return context.satisfy(context.denial(goal), *lemmas).impossible or None


def _is_sum(term: Term) -> TypeGuard[Op]:
    return is_op(term, "sum", "integral", "E") and "infinity" not in heads(*term.args[2:])


class _Span:
    """The range of one sum. A mean has none: it runs over the outcomes."""

    def __init__(self, context: Context, example: Op) -> None:
        self.context, self.head, self.k = context, example.head, context.fresh()
        self.ends = [context.normal(end).term for end in example.args[2:]]
        self.size = context.normal(self.total(ONE))
        self.inside = context if self.head == "E" else context.entering(self.total(ONE))[0]

    def covers(self, term: Term) -> bool:
        if not (_is_sum(term) and term.head == self.head and self.context.holds(self.size, ">")):
            return False
        return [self.context.normal(end).term for end in term.args[2:]] == self.ends

    def body(self, term: Term) -> Term:
        body, *binding = cast(Op, term).args
        return substitute(body, dict.fromkeys(binding[:1], self.k))

    def total(self, body: Term) -> Op:
        return op("E", body) if self.head == "E" else bind(self.head, body, self.k, *self.ends)


def _as_one_sum(prover: Prover, span: _Span, gap: Poly, relation: str, totals: list[Op]) -> bool:
    groups = gap.collect(lambda atom: span.covers(atom.term))
    rest = groups.pop((), NOTHING)
    atoms = [atom for monomial in groups if (atom := Poly({monomial: 1}).atom)]
    if not atoms or len(atoms) != len(groups):
        return False
    terms = [mul(c.term, span.body(atom.term)) for atom, c in zip(atoms, groups.values(), strict=True)]
    zeros = [sub(span.body(fact.args[0]), div(fact.args[1], span.size.term)) for fact in totals]
    for weights in product(dict.fromkeys([NOTHING, UNIT, -UNIT, rest]), repeat=len(zeros)):
        added = (mul(weight.term, zero) for weight, zero in zip(weights, zeros, strict=True))
        body = add(div(rest.term, span.size.term), *terms, *added)
        if prover.directly(span.inside.assuming(op("defined", body)), op(relation, body, ZERO)):
            return True
    return False


def _cauchy_schwarz(span: _Span, bodies: list[Term]) -> list[Formula]:
    """If a, b ≥ 0 and c² = ab in every term, then (Σ c)² ≤ Σ a · Σ b."""
    context, inside = span.context, span.inside.assuming(*(op("defined", body) for body in bodies))
    sums = {inside.normal(body): context.normal(span.total(body)) for body in bodies}
    positive = [a for a in sums if inside.holds(a, ">=")]
    return [compare(sums[a], ">=") for a in positive] + [
        compare(sums[a] * sums[b] - sums[c] * sums[c], ">=")
        for a, b in combinations(positive, 2)
        for c in sums
        if (a * b - c * c).is_zero
    ]


def _below_its_series(context: Context, term: Op) -> list[Formula]:
    if term.head != "sum" or "call" in heads(term) or context.model.convergent:
        return []
    series = op("sum", *term.args[:3], INFINITY)
    if not context.entails(op("for_integers", op(">", term.args[0], ZERO), *series.args[1:]), op("exists", series)):
        return []
    return [context.formula(op("<", term, series))]
