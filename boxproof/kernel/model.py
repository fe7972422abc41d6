"""What the hypotheses say of sequences and of random variables."""

from collections.abc import Iterator
from typing import NamedTuple

from ..terms import Op, Sym, Term
from ..terms.tree import MOMENTS, ONE, heads, is_op, mul, op, power, sub, substitute, walk

AXIOMS = {
    "linearity": "Expectation is linear, and the expectation of a square is not negative.",
    "independence": "Expectations and probabilities of independent variables multiply.",
    "identical distribution": "Rows with the same joint law have the same moments.",
    "multinomial law": "Counts of n independent trials have the multinomial probabilities and moments.",
    "union bound": "The probability of a union is at most the sum of the probabilities.",
}


class Schema(NamedTuple):
    """A hypothesis such as w_i > 0, which holds for every index."""

    statement: Term
    letters: frozenset[Term]

    @property
    def binds_each_element(self) -> bool:
        """Whether `instances` finds all that is said of an element. It misses a_{i+1} > 0, and a_i < b_j."""
        elements = (part for part in walk(self.statement) if is_op(part, "call") and self.letters & set(walk(part)))
        return all(self.letters <= set(row(element)) for element in elements)

    def instances(self, element: Op) -> Iterator[Term]:
        for part in dict.fromkeys(walk(self.statement)):
            if is_op(part, "call") and part.args[0] == element.args[0] and len(part.args) == len(element.args):
                pairs = dict(zip(part.args[1:], element.args[1:], strict=True))
                if self.letters <= pairs.keys():
                    yield substitute(self.statement, {letter: pairs[letter] for letter in self.letters})


class Law(NamedTuple):
    """The counts of some outcomes in independent trials. Sequences of counts have the law in each row."""

    counts: tuple[Term, ...]
    trials: Term
    chances: tuple[Term, ...]


class Model(NamedTuple):
    """Random variables are known by name: a symbol, or the name of a sequence."""

    random: frozenset[Term] = frozenset()
    independent: tuple[frozenset[Term], ...] = ()
    """Sets of names that are mutually independent."""
    independent_rows: tuple[frozenset[Term], ...] = ()
    """Sets of sequences whose rows, one for each index, are independent."""
    exchangeable_rows: tuple[frozenset[Term], ...] = ()
    laws: tuple[Law, ...] = ()
    convergent: bool = False
    """It is assumed that every integral and series converges absolutely, piece by piece."""

    def variables(self, term: Term) -> list[Term]:
        """The random symbols and sequence elements in a term. A mean or a probability is not random."""
        if isinstance(term, Sym):
            return [term] if term in self.random else []
        if not self.random or not isinstance(term, Op) or term.head in MOMENTS or term.head == "Pr":
            return []
        own: list[Term] = [term] if term.head == "call" and term.args[0] in self.random else []
        parts = term.args[1:] if term.head == "call" else term.args
        return own + [variable for part in parts for variable in self.variables(part)]

    def is_random(self, term: Term) -> bool:
        return bool(self.variables(term))

    def law_of(self, variables: list[Term]) -> Law | None:
        """The law that covers all these variables, if they stand in one row."""
        if len({row(variable) for variable in variables}) != 1:
            return None
        return next((law for law in self.laws if {name(v) for v in variables} <= set(law.counts)), None)

    def axioms(self, *terms: Term) -> frozenset[str]:
        """The axioms that a proof about these terms may have used."""
        used = heads(*terms)
        names = {part for term in terms for part in walk(term)} & self.random
        if not used & {*MOMENTS, "Pr"}:
            return frozenset()
        independent = any(names & group for group in (*self.independent, *self.independent_rows))
        applies = {
            "linearity": bool(used & MOMENTS),
            "independence": independent,
            "identical distribution": any(names & group for group in self.exchangeable_rows) and bool(used & MOMENTS),
            "multinomial law": any(names & set(law.counts) for law in self.laws),
            "union bound": "union" in used and not independent,
        }
        return frozenset(axiom for axiom, needed in applies.items() if needed)


def binomial_mass(trials: Term, chance: Term, count: Term) -> Term:
    return mul(op("binom", trials, count), power(chance, count), power(sub(ONE, chance), sub(trials, count)))


def name(variable: Term) -> Term:
    return variable.args[0] if is_op(variable, "call") else variable


def row(variable: Term) -> tuple[Term, ...]:
    return variable.args[1:] if is_op(variable, "call") else ()
