"""Unknown functions, moments and probabilities, once their bracket has been found."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..terms import Sym, Term
from ..terms.tree import conjunction, is_op, is_statement, op, opaque_parts
from . import spelling
from .brackets import BRACKETS
from .cursor import split
from .opaque import phrase
from .tokens import LatexError, Token

if TYPE_CHECKING:
    from .parser import Parser

_MOMENT_WORDS = ("Var", "var", "VAR", "Cov", "cov", "COV")
_WORDS_OF_STATISTICS = ("Cor", "cor", "Corr", "corr", "V", "SD", "sd", "SE", "std")
_FUNCTION_WORDS = (spelling.KNOWN_WORDS.keys() | spelling.FUNCTIONS_OF_PROGRAMS) - {"e", "d", "tr", "or"}
_LONGEST_WORD = max(map(len, _FUNCTION_WORDS))


def call(parser: Parser, name: Sym, inside: Sequence[Token]) -> Term:
    """An unknown function. Arguments that are not plain quantities are kept as a phrase."""
    try:
        return op("call", name, *map(parser.exact, split(inside, ",")))
    except LatexError:
        if not inside:
            raise
        return op("call", name, phrase([t._replace(text="|") if t.text == r"\mid" else t for t in inside]))


def moment(parser: Parser, head: str, inside: Sequence[Token]) -> Term:
    pieces = split(inside, ",")
    try:
        if len(pieces) != 1 + (head == "Cov"):
            parser.fail(f"{head} has the wrong number of arguments")
        return op(head, *(_unconditional(parser, parser.part(piece)) for piece in pieces))
    except LatexError:
        if not parser.notation.informal:
            raise
        return call(parser, Sym(rf"\mathrm{{{head}}}"), inside)


def spelt_function(parser: Parser) -> Term | None:
    """Var(X) in plain letters, among random variables. Words such as sin(x) are refused: they are no products."""
    notation, length = parser.notation, 1
    if notation.informal:
        return None
    while length < _LONGEST_WORD and parser.peek(length).isalpha() and not parser.gap(length):
        length += 1
    if parser.peek(length) not in BRACKETS:
        return None
    word = "".join(map(parser.peek, range(length)))
    if word in notation.variables:
        return None
    if notation.moments and word in _MOMENT_WORDS:
        parser.position += length
        return moment(parser, word.title(), parser.bracketed())
    is_mean = (word, parser.peek(length)) == ("E", "[") and not notation.moments
    if is_mean or word in _FUNCTION_WORDS or (notation.moments and word in _WORDS_OF_STATISTICS):
        parser.fail(rf"{word} in plain letters is not a known function; if it is a factor, put \cdot after it")
    return None


def _unconditional(parser: Parser, term: Term) -> Term:
    if is_op(term, "given") or opaque_parts(term):
        parser.fail("conditional moments are not understood")
    return term


def probability(parser: Parser, inside: Sequence[Token]) -> Term:
    try:
        events = [_event(parser, piece) for piece in split(inside, r"\mid")]
        if len(events) <= 2:
            return op("Pr", events[0] if len(events) == 1 else op("given", *events))
    except LatexError:
        pass
    return call(parser, Sym(r"\Pr"), inside)


def _event(parser: Parser, tokens: Sequence[Token]) -> Term:
    parts = [parser.formula(piece) for piece in split(tokens, ",")]
    if not all(is_statement(part) or is_op(part, "union") for part in parts):
        parser.fail("not an event")
    return conjunction(parts)
