"""What a pair of brackets or braces holds: a group, a tuple, an interval, a set or a list."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..terms import Op, Sym, Term
from ..terms.tree import is_op, op
from . import calculus, names, spelling
from .cursor import split
from .opaque import phrase
from .tokens import LatexError, Token, source

if TYPE_CHECKING:
    from .parser import Parser

BRACKETS = ("(", "[", r"\{")
_PAIRS = {"()": "tuple", "[]": "interval", "(]": "left_open", "[)": "right_open"}


def expect_closer(parser: Parser, opener: str) -> None:
    if parser.peek(-1) != spelling.OPENERS[opener]:
        parser.position -= 1
        parser.fail(f"{opener} is closed by {parser.peek()}")


def bracket(parser: Parser) -> Term:
    opener = parser.peek()
    inside = parser.bracketed()
    pieces, pair = split(inside, ","), opener + parser.peek(-1)
    is_list = any(source(piece) == r"\dots" for piece in pieces) or (pair == "[]" and len(pieces) > 2)
    if is_list and parser.notation.informal:
        return array(parser, inside)
    if pair == "[]" and parser.peek() in ("_", "^") and (difference := calculus.between_ends(parser, inside)):
        return difference
    if len(pieces) > 1 and opener == "(" and parser.notation.informal and _is_grouped_number(parser, inside):
        pieces = [inside]
    if len(pieces) > 1 and pair in _PAIRS and (pair == "()" or len(pieces) == 2):
        return op(_PAIRS[pair], *map(parser.part, pieces))
    expect_closer(parser, opener)
    if opener == r"\{" and (len(pieces) > 1 or parser.peek(-len(inside) - 3) == r"\in"):
        return op("set", *map(parser.part, pieces))
    term = parser.formula(inside) if inside else parser.part(inside)
    if opener != "(" and parser.notation.informal and not isinstance(term, Op) and _stands_alone(parser, len(inside)):
        parser.decline("these brackets group nothing, so they may mean a set, a class or a part of the number")
    return term


def _stands_alone(parser: Parser, length: int) -> bool:
    """Whether the bracket that was just passed is a whole term."""
    return {parser.peek(-length - 3), parser.peek()} <= {"", "+", "-"}


def array(parser: Parser, inside: Sequence[Token]) -> Term:
    """A list or a matrix that is written out. It is recognised, but nothing is computed with it."""
    text = parser.tokens[parser.position - len(inside) - 2 : parser.position]
    return op("call", Sym(r"\mathrm{array}"), phrase(text))


def _is_grouped_number(parser: Parser, inside: Sequence[Token]) -> bool:
    """Whether the commas of (44,925) only group digits."""
    try:
        parser.exact(inside)
    except LatexError:
        return False
    return True


def braces(parser: Parser) -> Term:
    """Braces do not show in print, so they may not do the work of brackets."""
    before = parser.peek(-1)
    inside = parser.group()
    term = parser.exact(inside)
    loose = len(split(inside, "+", "-", r"\pm", r"\mp")) > 1 and not is_op(term, "binom", "div")
    if loose and not {before, parser.peek()} <= {"", "+", *spelling.RELATION_SIGNS}:
        parser.fail("braces round a sum do not show in print: use brackets")
    is_product = is_op(term, "mul") or len(split(inside, "/")) > 1
    if parser.peek() in ("^", "!") and is_product and inside[0].text not in BRACKETS:
        parser.fail("braces round a product do not show in print: use brackets")
    following = parser.peek(parser.peek() == "{")
    runs_on = (before.isdigit() and inside[0].text.isdigit()) or (inside[-1].text.isdigit() and following.isdigit())
    if runs_on and len(split(inside, r"\choose", r"\over")) == 1:
        parser.fail("two numbers stand side by side")
    if isinstance(term, Sym) and parser.skip("_"):
        return Sym(term.name, term.sub + names.subscripts_of(parser, parser.group()))
    return term
