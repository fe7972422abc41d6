"""Case analysis. Sound because the cases cover every point, and none depends on a random outcome."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Op, Term
from ...terms.tree import COMPARISONS, NEGATED, is_op, number, op, sub
from ..algebra.context import Context
from ..algebra.polynomial import Poly
from ..algebra.solver import TRUE
from ..definedness import conditions

if TYPE_CHECKING:
    from .prover import Prover

MAX_DEPTH = 10
MAX_VALUES = 12


def negated(statement: Term) -> Term:
    return op(NEGATED[statement.head], *statement.args) if is_op(statement, *COMPARISONS) else op("not", statement)


def case(context: Context, statement: Term) -> Context | None:
    """The context of one case, or None if it cannot occur. If the case pins a value, that is recorded."""
    if context.satisfy(context.formula(statement)).impossible:
        return None
    inside = context.assuming(statement)
    if is_op(statement, "<", "<=", ">", ">="):
        value = inside.normal(sub(*statement.args))
        for pinned in (0, 1, -1)[: 3 if inside.is_integer(value) else 1]:
            if value.atoms and inside.holds(value - pinned, "="):
                return inside.assuming(op("=", value.term, number(pinned)))
    return inside


def by_cases(prover: Prover, context: Context, goal: Op) -> bool | None:
    """Split on the question that keeps an atom of the goal, or of a fact, from simplifying."""
    if prover.active.count("case analysis") > MAX_DEPTH:
        return None
    formulas = (context.formula(goal), *context.formulas)
    atoms = (inner for formula in formulas for atom in sorted(formula.atoms) for inner in Poly.of(atom).nested_atoms())
    for question in dict.fromkeys(atom.question for atom in atoms if atom.question and context.can_ask(atom.question)):
        if question in context.facts or negated(question) in context.facts or context.model.is_random(question):
            continue
        if not context.entails(*conditions(question)):
            continue  # it arose inside a binder, whose variable means something else here
        cases = [case(context, answer) for answer in (question, negated(question))]
        if None not in cases:
            return all(inside.satisfy(TRUE).impossible or prover.prove(inside, goal) for inside in cases if inside)
    return None


def by_enumeration(prover: Prover, context: Context, goal: Op) -> bool | None:
    """Try each value of an integer that has few."""
    mentioned = frozenset().union(*(atom.symbols for atom in context.formula(goal).atoms))
    for atom in sorted(context.integers):
        value = context.value(atom)
        if value.atom != atom or not atom.symbols <= mentioned or context.model.is_random(atom.term):
            continue
        if context.holds(value - MAX_VALUES, "<=") and context.holds(value + MAX_VALUES, ">="):
            cases = (case(context, op("=", atom.term, number(v))) for v in range(-MAX_VALUES, MAX_VALUES + 1))
            return all(prover.prove(inside, goal) for inside in cases if inside)
    return None
