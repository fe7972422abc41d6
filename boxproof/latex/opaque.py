"""Notation that is recognised but not computed with, such as ∇f, max_x f(x) or A ⊗ B.

How far such a sign reaches is not known. So the smallest bracket that holds it becomes one opaque quantity.
"""

import re
from collections.abc import Sequence

from ..terms import Sym, Term
from ..terms.tree import OPAQUE, op
from . import names, spelling
from .cursor import nesting, split
from .notation import Notation
from .tokens import Token, source

_COMPOUND = re.compile(r"\\(?:begin|end|mathrm|text|operatorname)\{|`.")
_STRAY = frozenset('`"#$@?')


def opaque(tokens: Sequence[Token]) -> Term:
    return op("call", OPAQUE, phrase(tokens))


def phrase(tokens: Sequence[Token]) -> Term:
    return op("phrase", Sym(source(tokens)), *names.letters(tokens))


def is_unknown(text: str) -> bool:
    return text[0] == "\\" and text not in spelling.KNOWN and not _COMPOUND.match(text)


def unknown_in(tokens: Sequence[Token], notation: Notation) -> Token | None:
    """The first token that could mean anything, even a relation."""
    suspects = (token for token in tokens if token.text in _STRAY or is_unknown(token.text))
    return next((token for token in suspects if token.text not in notation.undefined), None)


def may_be_quantity(tokens: Sequence[Token], notation: Notation) -> bool:
    """Not so a relation, half a bracket, or a sign alone, as in (∇), (d/dx) or (…)."""
    texts = [token.text for token in tokens]
    has_operand = any(text.isalnum() or names.starts_name(text) or text in notation.undefined for text in texts)
    is_whole = sum(map(nesting, texts)) == 0 and len(split(tokens, *spelling.RELATION_SIGNS)) == 1
    is_derivative = re.match(r"(?:d|\\partial )(?:\^.)?/", source(tokens[:4]))
    return not is_derivative and (has_operand or texts in ([r"\emptyset"], [r"\varnothing"])) and is_whole
