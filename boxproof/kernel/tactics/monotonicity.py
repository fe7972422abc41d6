"""Inequalities by the mean value theorem.

If f tends to a value ≥ 0 at an anchor a, is continuous from there up to x, and f' has the sign of
x - a in between, then f(x) ≥ 0. And a concave f is nowhere lower than at both ends of its range.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, product
from typing import TYPE_CHECKING

from ...terms import Op, Sym, Term
from ...terms.tree import INFINITY, ONE, ORDERINGS, TWO, ZERO, div, is_op, op, substitute, symbols
from ..algebra.context import Context
from ..algebra.polynomial import NOTHING, Poly, unknown
from ..budget import GiveUp
from ..definedness import MINUS_INFINITY, conditions
from ..derivative import continuity, derivative
from ..preparation.binding import bind
from ..rules.powers import exp, log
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
    functions = [(gap.term, x) for gap in gaps for x in _variables(context, gap)]
    methods = (_Curve.from_a_point, _Curve.from_a_limit, _Curve.between_its_ends)[: 1 if relation == "=" else 3]
    # A wrong anchor can take long to fail, so every anchor is first tried with the direct methods.
    for slopes, method, (function, x) in product((type(prover)(patient=False), prover), methods, functions):
        if method(_Curve(slopes, context, function, x, relation)):
            return True
    return None


def _variables(context: Context, gap: Poly) -> list[Sym]:
    curved = {symbol for atom in gap.nested_atoms() if atom.kind in _CURVED for symbol in atom.symbols}
    letters = [letter for letter in symbols(gap.term) if letter in curved and letter not in context.model.random]
    return sorted(letters, key=lambda x: (x != context.innermost, context.is_integer(context.normal(x))))


class _Curve:
    """The goal `function relation 0`, as a function of x. It is followed along a fresh variable t."""

    def __init__(self, prover: Prover, context: Context, function: Term, x: Sym, relation: str) -> None:
        self.prover, self.context, self.function, self.x, self.relation = prover, context, function, x, relation
        self.t = context.fresh()
        sides = (side for fact in context.facts if is_op(fact, *ORDERINGS) and x in fact.args for side in fact.args)
        self.bounds = [side for side in dict.fromkeys(sides) if self.is_fixed(side)]

    def is_fixed(self, point: Term) -> bool:
        return self.x not in symbols(point) and not self.context.model.is_random(point)

    def at(self, point: Term) -> Term:
        return substitute(self.function, {self.x: point})

    def from_a_point(self) -> bool:
        context, x = self.context, self.x
        plain = dict.fromkeys([ZERO, ONE, *symbols(self.function), *self.bounds, div(ONE, TWO)])
        for anchor in filter(self.is_fixed, chain(plain, (p for p in self.turning_points() if p not in plain))):
            if not context.entails(op("=" if self.relation == "=" else ">=", self.at(anchor), ZERO)):
                continue
            relation = (
                ">=" if self.relation == ">" and context.entails(op(">", self.at(anchor), ZERO)) else self.relation
            )
            if relation == ">" and not context.entails(op("!=", x, anchor)):
                continue
            sides = ((anchor, x, relation), (x, anchor, relation.replace(">", "<")))
            cases = ((case(context, op("<", low, high)), low, high, sign) for low, high, sign in sides)
            if all(
                self.is_continuous(side, op("<=", low, self.t), op("<=", self.t, high))
                and self.has_slope(side, sign, op("<", low, self.t), op("<", self.t, high))
                for side, low, high, sign in cases
                if side
            ):
                return True
        return False

    def from_a_limit(self) -> bool:
        """The anchor is infinite, or an end of the range at which the function is undefined."""
        context, x, t = self.context, self.x, self.t
        holes = [end for end in self.bounds if not context.entails(*conditions(self.at(end)))]
        for order, side, infinity in ((">", "limit_above", MINUS_INFINITY), ("<", "limit_below", INFINITY)):
            for anchor in (*(end for end in holes if context.entails(op(order, x, end))), infinity):
                start = bind(side, self.function, x, anchor)
                beyond = [] if anchor == infinity else [op(order, t, anchor)]
                if (
                    context.entails(op(">=", start, ZERO))
                    and self.is_continuous(context, *beyond, op(order + "=", x, t))
                    and self.has_slope(context, self.relation.replace(">", order), *beyond, op(order, x, t))
                ):
                    return True
        return False

    def between_its_ends(self) -> bool:
        context, x, t = self.context, self.x, self.t
        ends = [end for end in self.bounds if context.entails(op(self.relation, self.at(end), ZERO))]
        return any(
            low != high
            and context.entails(op("<=", low, x), op("<=", x, high))
            and self.is_continuous(context, op("<=", low, t), op("<=", t, high))
            and self.has_slope(context, "<=", op("<", low, t), op("<", t, high), order=2)
            for low, high in product(ends, ends)
        )

    def is_continuous(self, context: Context, *where: Term) -> bool:
        needs = continuity(self.at(self.t), self.t)
        smooth = conditions(derivative(self.at(self.t), self.t))
        return context.assuming(*where, deeper=1).entails(*(smooth if needs is None else needs))

    def has_slope(self, context: Context, sign: str, *where: Term, order: int = 1) -> bool:
        slope = self.at(self.t)
        for _ in range(order):
            slope = derivative(slope, self.t)
        between = context.assuming(*where, deeper=1)
        return between.entails(*conditions(slope)) and self.prover.prove(
            between.assuming(*conditions(slope)), op(sign, slope, ZERO)
        )

    def turning_points(self) -> Iterator[Term]:
        """Guesses at a zero of the slope: of a·x + b or a·log x + b, perhaps after logarithms of both terms."""
        try:
            slope = derivative(self.function, self.x)
            context = self.context.assuming(*conditions(slope))
            zero = context.normal(slope).fraction[0]
            terms = [Poly({monomial: 1}) * c for monomial, c in zero.in_terms_of(self.x).items()]
            zeros = [zero, log(context, terms[0]) - log(context, terms[1])] if len(terms) == 2 else []
            for groups in (zero.in_terms_of(self.x) for zero in zeros):
                intercept, x = groups.pop((), NOTHING), Poly.of(unknown(self.x))
                for monomial, scale in groups.items() if len(groups) == 1 else ():
                    if Poly({monomial: 1}) == x:
                        yield (-intercept / scale).term
                    elif Poly({monomial: 1}) == context.atom("log", x):
                        yield exp(context, -intercept / scale).term
        except GiveUp:
            return
