"""Sums and products with dots, such as 1 + 2 + … + n, in which one number counts up or down."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..terms import Num, Op, Sym, Term
from ..terms.tree import heads, symbols

if TYPE_CHECKING:
    from .parser import Parser

DOTS = "dots"
"""The style of a sum or a product that was written so."""


def continued(parser: Parser, head: str, leading: list[Term], last: Term) -> list[Term]:
    """The terms before the dots, with those that start the pattern replaced by all of it."""
    taken = {token.text for token in parser.tokens}
    index = next((Sym(letter) for letter in "kjimrs" if letter not in taken), None)
    ends = set(_differences(leading[-1], last))
    if index and len(ends) == 1:
        start, end = ends.pop()
        if isinstance(start, Num) and not start.places and heads(end) <= {"add", "neg", "mul"}:
            body = _pattern(leading[-1], last, index)
            for step in (1, -1):
                count = _run(leading, body, index, start.digits, step)
                first = Num(start.digits - step * (count - 1))
                if _is_evident(body, leading[:-count], count, first, end, step):
                    return [*leading[:-count], Op(head, (body, index, *(first, end)[::step]), DOTS)]
    parser.decline("the pattern that these dots continue is not understood")


def _parts(term: Term) -> tuple[object, tuple[Term, ...]]:
    return (
        (term.head, term.args)
        if isinstance(term, Op)
        else (term.name, term.sub)
        if isinstance(term, Sym)
        else (term, ())
    )


def _are_alike(first: Term, second: Term) -> bool:
    (kind, parts), (other, others) = _parts(first), _parts(second)
    return (type(first), kind, len(parts)) == (type(second), other, len(others))


def _differences(first: Term, second: Term) -> Iterator[tuple[Term, Term]]:
    if not _are_alike(first, second):
        yield first, second
    else:
        for pair in zip(_parts(first)[1], _parts(second)[1], strict=True):
            yield from _differences(*pair)


def _pattern(first: Term, second: Term, index: Sym) -> Term:
    """What two terms share, with the index wherever they differ."""
    if not _are_alike(first, second):
        return index
    parts = tuple(_pattern(*pair, index) for pair in zip(_parts(first)[1], _parts(second)[1], strict=True))
    return (
        first._replace(args=parts)
        if isinstance(first, Op)
        else Sym(first.name, parts)
        if isinstance(first, Sym)
        else first
    )


def _run(leading: list[Term], body: Term, index: Sym, start: int, step: int) -> int:
    """How many of the last terms follow the pattern."""
    for count, term in enumerate(reversed(leading)):
        if set(_differences(body, term)) != {(index, Num(start - step * count))}:
            return count
    return len(leading)


def _is_evident(body: Term, before: list[Term], count: int, first: Num, end: Term, step: int) -> bool:
    """Not so 1 + 3 + … + 9, nor 1 + 2 + … + 64, nor data such as 7 + 8 + … + 12."""
    if isinstance(end, Num) and (end.places or (end.digits - first.digits) * step < count):
        return False
    if step < 0 and not isinstance(end, Num):
        return False
    if before and all(isinstance(part, Num) for _, part in _differences(body, before[-1])):
        return False
    if any(letter.sub for letter in symbols(body)):
        return step > 0
    if isinstance(body, Op) and not isinstance(end, Num) and "mul" not in heads(end):
        return first.digits <= 2
    may_double = isinstance(end, Num) and end.digits.bit_count() == 1
    return count > 2 or (count == 2 and first.digits == 1 and step > 0 and not may_double)
