"""What a topic assumes, and which of it one result needs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ..terms import Op, Sym, Term
from ..terms.tree import DECLARATIONS, ZERO, both_signs, is_op, substitute, symbols, walk
from .place import Place

Kind = Literal["hypothesis", "model", "definition", "convention", "approximation"]
INDICES = [(Sym(letter),) for letter in "ijk"]
"""The subscripts that make a name a sequence."""


@dataclass(frozen=True)
class Premise:
    """A statement that is assumed, not proved. Its kind says why it may be."""

    statement: Term
    kind: Kind
    prose: str
    place: Place

    @property
    def is_definition(self) -> bool:
        """A convention or an approximation is a definition with a warning attached."""
        return self.kind not in ("hypothesis", "model")

    @property
    def subjects(self) -> set[Term]:
        """What a definition defines, or what a model describes. Mentioning one brings the premise in."""
        statement = self.statement
        if self.kind == "hypothesis" or not isinstance(statement, Op):
            return set()
        if statement.head in DECLARATIONS:
            return names(*statement.args)
        left = statement.args[0]
        if is_op(left, "call"):
            return {left}
        return names(left)


def names(*terms: Term) -> set[Term]:
    """The letters that the terms use. All elements of a sequence count as one, and so do p_- and p_+."""
    return set().union(*map(_names, terms))


@lru_cache(maxsize=4096)
def _names(term: Term) -> frozenset[Term]:
    phrases: set[Term] = {part for part in walk(term) if is_op(part, "call")}  # such as Pr(at least one)
    rest = substitute(term, dict.fromkeys(phrases, ZERO))
    return frozenset(phrases | {key(letter) for reading in both_signs(rest) for letter in symbols(reading)})


def key(letter: Sym) -> Term:
    """Z_i and Z_j name the same sequence."""
    indexed = any(isinstance(part, Sym) and part.name in tuple("ijk") for index in letter.sub for part in walk(index))
    return Sym(letter.name, (Sym("i"),)) if indexed else letter


def sequence_of(name: Term) -> Term:
    """The sequence that a name such as T_L or Y_1 would be an element of."""
    return Sym(name.name, (Sym("i"),)) if isinstance(name, Sym) and name.sub else name


def apart_from(definition: Premise, premises: Iterable[Premise]) -> list[Term]:
    """The statements that do not rest on a definition, directly or through other definitions."""
    others, tainted = [p for p in premises if p is not definition], definition.subjects
    while (
        more := {name for p in others if p.is_definition and names(p.statement) & tainted for name in p.subjects}
        - tainted
    ):
        tainted |= more
    return [p.statement for p in others if not names(p.statement) & tainted]


def relevant(premises: Iterable[Premise], terms: Iterable[Term]) -> list[Premise]:
    """The definitions and models that the terms lead to, and the hypotheses on nothing but their letters."""
    pool, needed = list(premises), names(*terms)
    needed |= set(map(sequence_of, needed))
    while new := {name for p in pool if p.subjects & needed for name in names(p.statement)} - needed:
        needed |= new | set(map(sequence_of, new))
    return [p for p in pool if (p.subjects & needed if p.kind != "hypothesis" else names(p.statement) <= needed)]
