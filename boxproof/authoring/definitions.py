"""Definitions may only name things. Two for one name, or a circle of them, would be a hypothesis in disguise."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, product

from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import both_signs, is_op, plain, symbols
from .place import TopicError
from .premises import Premise, names, sequence_of


def require_only_names(premises: Iterable[Premise], letters: set[Term]) -> None:
    """`letters` are all that the proof mentions, which tells the sequences from names such as p_b."""
    definitions = list({plain(p.statement): p for p in premises if p.is_definition}.values())

    def meet(first: Iterable[Term], second: Iterable[Term]) -> bool:
        return any(_may_coincide(a, b, letters) for a, b in product(first, second))

    for earlier, later in combinations(definitions, 2):
        if meet(earlier.subjects, later.subjects):
            raise TopicError(
                f"{later.place}: {latex(_sides(later)[0])} is already defined at {earlier.place}; "
                "rename one, or state this equation with assume"
            )
    mentioned = {d: _mentioned(_sides(d)[1]) for d in definitions}
    needs = {d: [other for other in definitions if meet(other.subjects, mentioned[d])] for d in definitions}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        circle: list[Premise] = error.args[1]
        through = " and ".join(latex(_sides(definition)[0]) for definition in circle[1:-1])
        raise TopicError(
            f"{circle[0].place}: {latex(_sides(circle[0])[0])} is defined by itself{through and f', through {through}'}"
        ) from None


def _sides(definition: Premise) -> tuple[Term, ...]:
    return definition.statement.args if isinstance(definition.statement, Op) else ()


def _mentioned(formula: Term) -> set[Term]:
    return names(formula, *symbols(*both_signs(formula)))


def _may_coincide(first: Term, second: Term, letters: set[Term]) -> bool:
    """f(x) may be f(y), and in a sequence a_1 may be a_n, though not a_2."""
    if is_op(first, "call") and is_op(second, "call"):
        return first.args[0] == second.args[0]
    if isinstance(first, Sym) and isinstance(second, Sym) and first.sub and second.sub and first != second:
        are_numbered = all(isinstance(index, Num) for index in (*first.sub, *second.sub))
        return first.name == second.name and sequence_of(first) in letters and not are_numbered
    return first == second
