"""Which subscripts are indices, and which are parts of names."""

from collections.abc import Sequence
from itertools import combinations

from ...terms import Op, Sym, Term, latex
from ...terms.tree import BINDERS, DECLARATIONS, is_op, op, rebuilt, walk
from ..budget import GiveUp
from ..model import name
from ..notation import basic


class Names:
    """A subscript is an index if the letter is ever indexed by a bound variable or by arithmetic."""

    def __init__(self, terms: Sequence[Term]) -> None:
        parts = [part for term in terms for part in walk(term)]
        self.bound = {part.args[1] for part in parts if is_op(part, *BINDERS, "diff")}
        self.declared = {
            variable
            for part in parts
            if is_op(part, *DECLARATIONS, "sim")
            for variable in declared(part)
            if isinstance(variable, Sym)
        }
        running = self.bound | {index for variable in self.declared for index in variable.sub if is_index_letter(index)}
        self.subscripted = [part for part in parts if isinstance(part, Sym) and part.sub]
        self.sequences = {
            letter.name for letter in self.subscripted if letter not in self.bound and _has_index(letter, running)
        }
        arities = {(letter.name, len(letter.sub)) for letter in self.subscripted if letter.name in self.sequences}
        for letter in self.bound:
            if isinstance(letter, Sym) and letter.sub and letter.name in self.sequences:
                raise GiveUp(f"{latex(letter)} is both a variable of its own and an element of a sequence")
        equal = [set(part.args) for part in parts if is_op(part, "=")]
        twins = (
            {*first.sub, *second.sub}
            for first, second in combinations(set(self.subscripted), 2)
            if first.name == second.name and first.name not in self.sequences
        )
        # x_n and x_m are two names, though under n = m their author means one thing.
        self.confusable = len(arities) > len(self.sequences) or any(pair in equal for pair in twins)

    def resolved(self, term: Term) -> Term:
        return rebuilt(term, self._resolve)

    def _resolve(self, term: Term) -> Term:
        match term:
            case Sym(letter, (_, *_) as indices) if letter in self.sequences and term not in self.bound:
                return op("call", Sym(letter + "_"), *map(self.resolved, indices))
            case Sym(_, (_, *_)):
                return Sym(latex(term))
            case Op("call", (Op("call", (Sym(letter), *indices)), *arguments)):
                return op("call", Sym(f"{letter}{len(indices)}"), *indices, *arguments)
            case Op("phrase", (Op("call", (text, *indices)), *letters)):
                return op("call", text, *indices, *letters)
            case Op("call", (Sym(r"\mathrm{array}"), *_)):
                raise GiveUp("the entries of a list or a matrix are not computed with")
            case Op("phrase", (Sym(text), *letters)):
                return op("call", Sym(f"[{text}]"), *letters)
        return basic(term)

    def family(self, variable: Term) -> set[Term]:
        """If X is random then so are X_1 and X_i."""
        members = [letter for letter in self.subscripted if Sym(letter.name) == variable]
        return {variable, *(name(self._resolve(letter)) for letter in members)}


def is_index_letter(term: Term) -> bool:
    return isinstance(term, Sym) and term.name in "ijklt" and not term.sub


def _has_index(letter: Sym, running: set[Term]) -> bool:
    inside = [part for index in letter.sub for part in walk(index)]
    return any(
        part in running or is_op(part, "add") or (isinstance(part, Sym) and _has_index(part, running))
        for part in inside
    )


def declared(declaration: Op) -> tuple[Term, ...]:
    if declaration.head != "sim":
        return declaration.args
    left = declaration.args[0]
    return left.args if is_op(left, "tuple") else (left,)
