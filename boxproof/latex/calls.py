"""Unknown functions, moments and probabilities, once their bracket has been found."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..terms import Sym, Term
from ..terms.tree import conjunction, is_op, is_statement, op
from . import names
from .cursor import split
from .tokens import LatexError, Token, source

if TYPE_CHECKING:
    from .parser import Parser


def call(parser: Parser, name: Sym, inside: Sequence[Token]) -> Term:
    """An unknown function. Arguments that are not plain quantities are kept as a phrase."""
    try:
        return op("call", name, *map(parser.part, split(inside, ",")))
    except LatexError:
        if not inside:
            raise
        text = source([token._replace(text="|") if token.text == r"\mid" else token for token in inside])
        return op("call", name, op("phrase", Sym(text), *names.letters(inside)))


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


def _unconditional(parser: Parser, term: Term) -> Term:
    if is_op(term, "given"):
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
