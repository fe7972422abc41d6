"""Unknown functions, moments and probabilities, once their bracket has been found."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..terms import Sym, Term
from ..terms.tree import conjunction, is_op, is_statement, op, opaque_parts
from .cursor import split
from .opaque import phrase
from .tokens import LatexError, Token

if TYPE_CHECKING:
    from .parser import Parser

_SPELT = re.compile(r"([vV]ar|[cC]ov|VAR|COV|[cC]orr?|V|SD|sd|SE|std)(?:[(\[]|\\\{)")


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


def spelt_moment(parser: Parser) -> Term | None:
    """Var(X) or cov(X, Y) in plain letters. Other such words are refused, since they are surely no products."""
    if not parser.notation.moments or parser.notation.informal:
        return None
    found = _SPELT.match("".join(parser.peek(ahead) for ahead in range(5)))
    if found is None or found[1] in parser.notation.variables:
        return None
    if found[1].title() not in ("Var", "Cov"):
        parser.fail(rf"{found[1]} is not a known function; if it is a factor, put \cdot after it")
    parser.position += len(found[1])
    return moment(parser, found[1].title(), parser.bracketed())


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
