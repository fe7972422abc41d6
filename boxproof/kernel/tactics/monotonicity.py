"""Inequalities by the mean value theorem.

If f is smooth from an anchor a to x, f(a) ≥ 0, and f' has the sign of x - a in between, then f(x) ≥ 0.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Op, Sym, Term
from ...terms.tree import ONE, ORDERINGS, TWO, ZERO, div, is_op, op, substitute, symbols
from ..algebra.context import Context
from ..algebra.polynomial import Poly
from ..definedness import conditions
from ..derivative import derivative
from ..rules.powers import log
from .cases import case

if TYPE_CHECKING:
    from .prover import Prover

MAX_NESTING = 4
_CURVED = ("exp", "log", "sin", "cos", "arctan", "arcsin", "Phi", "Phi_inverse")


def by_monotonicity(prover: Prover, context: Context, goal: Op) -> bool | None:
    if goal.head not in (*ORDERINGS, "=") or prover.active.count("monotonicity") > MAX_NESTING:
        return None
    larger, smaller = map(context.normal, goal.args[::-1] if "<" in goal.head else goal.args)
    relation, gaps = goal.head.replace("<", ">"), [larger - smaller]
    kinds = {atom.kind for atom in gaps[0].atoms}
    if relation == "=" and (prover.active.count("monotonicity") > 1 or not kinds & {"arctan", "arcsin"}):
        return None
    if "exp" in kinds and context.holds(larger, ">") and context.holds(smaller, ">"):
        # Logarithms keep the order, and turn powers into something that differentiation simplifies.
        nested = any(a.args[0].atom is None for a in gaps[0].atoms if a.kind == "exp")
        gaps.insert(0 if nested else 1, log(context, larger) - log(context, smaller))
    return any(_from_some_anchor(prover, context, gap, relation) for gap in gaps) or None


def _from_some_anchor(prover: Prover, context: Context, gap: Poly, relation: str) -> bool:
    curved = {symbol for atom in gap.nested_atoms() if atom.kind in _CURVED for symbol in atom.symbols}
    letters = [letter for letter in symbols(gap.term) if letter in curved and letter not in context.model.random]
    for x in sorted(
        letters, key=lambda letter: (letter != context.innermost, context.is_integer(context.normal(letter)))
    ):
        for anchor in _anchors(context, x, gap.term):
            start = op("=" if relation == "=" else ">=", substitute(gap.term, {x: anchor}), ZERO)
            if context.entails(start) and _from_anchor(prover, context, gap.term, x, anchor, relation):
                return True
    return False


def _anchors(context: Context, x: Sym, function: Term) -> list[Term]:
    bounds = [side for fact in context.facts if is_op(fact, *ORDERINGS) and x in fact.args for side in fact.args]
    candidates = dict.fromkeys([ZERO, ONE, *symbols(function), *bounds, div(ONE, TWO)])
    return [anchor for anchor in candidates if x not in symbols(anchor) and not context.model.is_random(anchor)]


def _from_anchor(prover: Prover, context: Context, function: Term, x: Sym, anchor: Term, relation: str) -> bool:
    start = substitute(function, {x: anchor})
    if relation == ">" and context.entails(op(">", start, ZERO)):
        relation = ">="
    if relation == ">" and not context.entails(op("!=", x, anchor)):
        return False
    t = context.fresh()
    slope = derivative(substitute(function, {x: t}), t)
    for low, high, wanted in ((anchor, x, relation), (x, anchor, relation.replace(">", "<"))):
        side = case(context, op("<", low, high))
        if side is None:
            continue
        if not side.assuming(op("<=", low, t), op("<=", t, high), deeper=1).entails(*conditions(slope)):
            return False
        between = side.assuming(op("<", low, t), op("<", t, high), *conditions(slope), deeper=1)
        if not prover.prove(between, op(wanted, slope, ZERO)):
            return False
    return True
