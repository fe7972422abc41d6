"""Which subscripts are indices, and which are parts of names."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ...terms import Num, Op, Sym, Term, latex
from ...terms.tree import BINDERS, DECLARATIONS, conjunction, is_op, op, rebuilt, symbols, walk
from ..budget import GiveUp
from ..model import name
from ..notation import basic


class Names:
    """A subscript is an index if the letter is ever indexed by a bound variable or by arithmetic."""

    def __init__(self, terms: Sequence[Term]) -> None:
        parts = [part for term in terms for part in _with_subscripts(term)]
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
        for letter in (letter for letter in self.bound if isinstance(letter, Sym) and letter.sub):
            if letter.name in self.sequences:
                raise GiveUp(f"{latex(letter)} is both a variable of its own and an element of a sequence")
            for twin in self.subscripted:
                if any(map(is_index_letter, twin.sub)) and twin not in self.bound and twin.name == letter.name:
                    raise GiveUp(f"{latex(twin)} may or may not be the variable {latex(letter)}")
        self.confusable = len(arities) > len(self.sequences)

    def coincidences(self, variables: set[Sym]) -> Iterator[Term]:
        """x_n and x_m are two names, but where n = m their author means one thing."""
        names = (x for x in dict.fromkeys(self.subscripted) if x.name not in self.sequences)
        for first, second in combinations([x for x in names if variables.issuperset(symbols(*x.sub))], 2):
            if first.name == second.name and len(first.sub) == len(second.sub) and symbols(*first.sub, *second.sub):
                alike = conjunction(op("=", *pair) for pair in zip(first.sub, second.sub, strict=True))
                yield self.resolved(op("implies", alike, op("=", first, second)))

    def may_speak_of_others(self, hypotheses: Sequence[Term]) -> bool:
        """Whether x_i > 0 might be meant of an x_1 or x_j that no hypothesis mentions."""
        stated = set(symbols(*hypotheses))
        general = {x.name for x in stated if any(map(is_index_letter, x.sub))} - self.sequences
        others = (x for x in self.subscripted if x.name in general and x not in stated)
        return any(all(isinstance(i, Num) or is_index_letter(i) or i == Sym("n") for i in x.sub) for x in others)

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


def _with_subscripts(term: Term) -> Iterator[Term]:
    """Every part, such as the k_i of x_{k_i}."""
    for part in walk(term):
        yield part
        if isinstance(part, Sym):
            for index in part.sub:
                yield from _with_subscripts(index)


def _has_index(letter: Sym, running: set[Term]) -> bool:
    return any(part in running or is_op(part, "add") for index in letter.sub for part in _with_subscripts(index))


def declared(declaration: Op) -> tuple[Term, ...]:
    if declaration.head != "sim":
        return declaration.args
    left = declaration.args[0]
    return left.args if is_op(left, "tuple") else (left,)
