"""Induction on an integer n that is bounded below, with every other variable fixed.

Take the least n at which the facts hold and the goal fails. Either some bound on n fails at n - 1,
and that case is proved outright. Or all facts are proved to hold at n - 1, so the goal holds there,
and the goal at n is proved from it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Op, Sym, Term
from ...terms.tree import ONE, ORDERINGS, heads, is_op, sub, substitute, symbols, walk
from ..algebra.context import Context
from ..algebra.polynomial import Poly
from ..definedness import conditions
from .cases import case, negated

if TYPE_CHECKING:
    from .prover import Prover

MAX_NESTING = 2
_LOWEST = -1000


def by_induction(prover: Prover, context: Context, goal: Op) -> bool | None:
    if prover.active.count("induction") > MAX_NESTING:
        return None
    counters = symbols(*(part for term in walk(goal) for part in _counting_parts(term)))
    model = context.model
    fixed = symbols(
        *(s.statement for s in context.schemas), *(p for law in model.laws for p in (law.trials, *law.chances))
    )
    for n in counters:
        value = context.normal(n)
        eligible = value.atom and value.atom.term == n and n not in fixed and n not in model.random
        if (
            eligible
            and context.is_integer(value)
            and context.holds(value - Poly.of(_LOWEST), ">=")
            and _step(prover, context, goal, n)
        ):
            return True
    return None


def _counting_parts(term: Term) -> tuple[Term, ...]:
    match term:
        case Op("sum" | "prod", (_, _, low, high)):
            return high, low
        case Op("pow", (_, exponent)):
            return (exponent,)
        case Op("factorial" | "binom", parts):
            return parts
    return ()


def _step(prover: Prover, context: Context, goal: Op, n: Sym) -> bool:
    earlier = {fact: substitute(fact, {n: sub(n, ONE)}) for fact in (*context.facts, goal) if n in symbols(fact)}
    hypothesis = earlier.pop(goal)
    bounds = [
        fact for fact in earlier.values() if is_op(fact, *ORDERINGS) and heads(*fact.args) <= {"add", "neg", "mul"}
    ]
    for bound in (bound for bound in bounds if not context.model.is_random(bound)):  # no case is about one outcome
        first = case(context, negated(bound))
        if first and not prover.prove(first, goal):
            return False
        context = context.assuming(bound)
    if not prover.establish(context, *earlier.values(), *conditions(hypothesis)):
        return False
    return prover.prove(context.assuming(hypothesis), goal)
