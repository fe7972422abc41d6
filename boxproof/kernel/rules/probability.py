"""Probabilities of events, from the axioms in `model.AXIOMS` and the definition of Pr(A | B)."""

from ...terms import Op, Term
from ...terms.tree import INFINITY, ONE, ZERO, add, conjunction, conjuncts, is_op, mul, op, power, sub
from ..algebra.context import Context, rule
from ..algebra.polynomial import UNIT, Poly, total
from ..model import Law, name, row


@rule("Pr")
def probability(context: Context, term: Op) -> Poly:
    event = term.args[0]
    if is_op(event, "given"):
        return context.normal(op("Pr", conjunction(event.args))) / context.normal(op("Pr", event.args[1]))
    if is_op(event, "union") and event.args[3] != INFINITY and not context.model.is_random(add(*event.args[2:])):
        return _union(context, term, event)
    law = context.model.law_of(context.model.variables(event))
    mass = law and _multinomial_mass(context, law, event)
    return context.normal(mass) if mass else context.opaque(term, kind="Pr")


def _union(context: Context, term: Op, union: Op) -> Poly:
    event, index, *ends = union.args
    variables = context.model.variables(event)
    names = frozenset(map(name, variables))
    if all(row(variable) == (index,) for variable in variables) and any(
        names <= g for g in context.model.independent_rows
    ):
        return UNIT - context.normal(op("prod", sub(ONE, op("Pr", event)), index, *ends))
    return context.opaque(term, context.normal(op("sum", op("Pr", event), index, *ends)), kind="Pr")


def _multinomial_mass(context: Context, law: Law, event: Term) -> Term | None:
    """The chance that sums of counts take given values. Merging outcomes keeps a law multinomial."""
    totals: dict[frozenset[Term], Poly] = {}
    for equation in conjuncts(event):
        if not is_op(equation, "="):
            return None
        groups = context.normal(sub(*equation.args)).collect(lambda atom: context.model.is_random(atom.term))
        value = -groups.pop((), Poly.of(0))
        atoms = [Poly({monomial: 1}).atom for monomial, coefficient in groups.items() if coefficient == UNIT]
        counts = frozenset(name(atom.term) for atom in atoms if atom and name(atom.term) in law.counts)
        if not counts or len(counts) != len(groups) or counts in totals or not context.is_integer(value):
            return None
        totals[counts] = value
    cells: dict[frozenset[Term], Poly] = {}
    for counts in sorted(totals, key=len):
        inner = [cell for cell in cells if cell & counts]
        rest = counts.difference(*inner)
        if not rest or not all(cell <= counts for cell in inner):
            return None
        cells[rest] = totals[counts] - total(cells[cell] for cell in inner)
    factors: list[Term] = []
    trials: Term = law.trials
    chance: Term = ONE
    for cell, value in cells.items():
        p = add(*(p for count, p in zip(law.counts, law.chances, strict=True) if count in cell))
        factors += [op("binom", trials, value.term), power(p, value.term)]
        trials, chance = sub(trials, value.term), sub(chance, p)
    possible = conjunction([*(op(">=", value.term, ZERO) for value in cells.values()), op(">=", trials, ZERO)])
    return op("cases", mul(*factors, power(chance, trials)), possible, ZERO, op("otherwise"))
