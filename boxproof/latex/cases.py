"""Definitions by cases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..terms import Term
from ..terms.tree import is_statement, op
from .cursor import split
from .tokens import Token, source

if TYPE_CHECKING:
    from .parser import Parser

_OTHERWISE = (r"\mathrm{otherwise}", r"\mathrm{else}", r"\text{otherwise.}")


def cases(parser: Parser) -> Term:
    rest = parser.tokens[parser.position :]
    end = next((i for i, token in enumerate(rest) if token.text == r"\end{cases}"), None)
    if end is None:
        parser.fail("cases are never closed")
    parser.position += end + 1
    parts: list[Term] = []
    for row in filter(None, split(rest[:end], r"\\")):
        cells = [_without_filler(cell) for cell in split(row, "&")]
        if len(cells) != 2:
            parser.decline("each case needs a value, then &, then its condition")
        when = op("otherwise") if source(cells[1]) in _OTHERWISE else parser.formula(cells[1])
        if not is_statement(when) and when != op("otherwise"):
            parser.decline("the condition of a case is not a relation")
        parts += [parser.part(cells[0]), when]
    if not parts:
        parser.fail("there are no cases")
    return op("cases", *parts)


def _without_filler(cell: Sequence[Token]) -> Sequence[Token]:
    filler = (",", ".", ";", r"\quad", r"\mathrm{if}", r"\mathrm{for}", r"\mathrm{when}")
    kept = [position for position, token in enumerate(cell) if token.text not in filler]
    return cell[kept[0] : kept[-1] + 1] if kept else ()
