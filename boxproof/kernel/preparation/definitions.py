"""Letters that a hypothesis defines are replaced by their values."""

from functools import lru_cache

from ...terms import Op, Sym, Term, latex
from ...terms.tree import BINDERS, is_op, op, rebuilt, substitute, symbols, walk
from ..budget import GiveUp, bounded
from ..model import name, row
from .binding import canonical
from .names import declared


class Definitions:
    """Hypotheses such as q = 1 - p or D_i = A_i - B_i are substituted, also under derivatives."""

    def __init__(self, claim: Term, facts: list[Term], declarations: list[Op], indices: set[Term]) -> None:
        self.values: dict[Term, Term] = {}
        self.facts = list(facts)
        parts = [part for term in (claim, *facts) for part in walk(term)]
        fixed = {part.args[1] for part in parts if is_op(part, "diff")}
        fixed |= {name(variable) for declaration in declarations for variable in declared(declaration)}
        bound = {part.args[1] for part in parts if is_op(part, *BINDERS)}
        for position in range(len(facts)):
            fact = self.facts[position]
            if not is_op(fact, "="):
                continue
            letter, value = fact.args
            is_sequence = is_op(letter, "call") and len(set(row(letter)) & indices) == len(row(letter)) > 0
            is_lone_call = is_op(letter, "call") and all(
                p == letter for p in parts if is_op(p, "call") and name(p) == name(letter)
            )
            others = (other for other in facts if other is not facts[position] and name(letter) not in walk(other))
            if is_lone_call and not is_sequence and set(symbols(letter)) & bound & set(symbols(*others)):
                continue  # a_i = 0 with i > 5 says nothing of the other a_i
            if (isinstance(letter, Sym) or is_sequence or is_lone_call) and name(letter) not in {*fixed, *walk(value)}:
                self.values = {old: _replaced(new, letter, value) for old, new in self.values.items()} | {letter: value}
                self.facts = [_replaced(other, letter, value) for other in self.facts]
                self.facts[position] = op("defined", value)

    def applied(self, term: Term) -> Term:
        for letter, value in self.values.items():
            term = _replaced(term, letter, value)
        return term


@lru_cache(maxsize=8192)
def _replaced(term: Term, letter: Term, value: Term) -> Term:
    loose = set(symbols(value)) - set(symbols(*row(letter)))
    for binder in (part for part in walk(term) if is_op(part, *BINDERS) and part.args[1] in loose):
        if name(letter) in (symbols if isinstance(letter, Sym) else walk)(binder.args[0]):
            raise GiveUp(f"a definition uses {latex(binder.args[1])}, which is also the variable of a sum or the like")

    def element(part: Term) -> Term:
        if is_op(part, "call") and part.args[0] == name(letter) and len(row(part)) == len(row(letter)):
            return substitute(canonical(value), dict(zip(row(letter), row(part), strict=True)))
        return part

    found = substitute(term, {letter: value}) if isinstance(letter, Sym) else rebuilt(term, element)
    return bounded(found, "its definitions are put in")
