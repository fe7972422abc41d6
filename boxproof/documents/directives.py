"""What a directive assumes, and how that bears on the reading of the formulas under it."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..errors import BoxproofError
from ..latex import Notation, read_list
from ..latex.tokens import Macro
from ..terms import Sym, Term
from ..terms.tree import DECLARATIONS, MOMENTS, heads, is_op, is_statement, op, symbols

_BARE_MOMENT = re.compile(r"(?<![a-zA-Z\\])(?:E|P|[vV]ar|[cC]ov)\s*(?:\\left)?[\[(]")


def hypotheses_of(directive: str, text: str, macros: Mapping[str, Macro] | None = None) -> list[Term]:
    if directive in ("claim", "ignore") and not text:
        return []
    if directive not in ("assume", "random", "independent"):
        raise BoxproofError("the directives are assume RELATION, random X, independent X, ignore and claim")
    terms = read_list(text, Notation(moments=bool(_BARE_MOMENT.search(text))), macros)
    if directive == "assume":
        if not all(map(is_statement, terms)):
            raise BoxproofError("assume needs relations, such as n > 0")
        return terms
    if not all(isinstance(term, Sym) for term in terms):
        raise BoxproofError(f"{directive} needs letters, such as X, Y")
    return [op(directive, *terms)]


def declares_randomness(hypotheses: Iterable[Term]) -> bool:
    return any(is_op(hypothesis, *DECLARATIONS) for hypothesis in hypotheses)


def notation_under(hypotheses: Sequence[Term]) -> Notation:
    if not heads(*hypotheses) & {*DECLARATIONS, "sim", *MOMENTS, "Pr"}:
        return Notation()
    return Notation().with_moments({letter.name for letter in symbols(*hypotheses)})
