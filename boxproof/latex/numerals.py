"""The meanings of a written number."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..terms import Num, Op, Term
from ..terms.tree import ONE, neg, power
from .notation import BINARY, DECIMAL_COMMA, POINT_GROUPS_DIGITS, POWER_OF_TEN

if TYPE_CHECKING:
    from .parser import Parser


def number(parser: Parser) -> Term:
    """2e-1 may hold Euler's number, but 1e-3, 2.5e-3 and 2e3 are powers of ten as programs write them."""
    mantissa = _numeral(parser)
    signed = parser.peek(1) in ("+", "-")
    unbroken = not any(parser.gap(ahead) for ahead in range(2 + signed))
    if parser.peek() not in ("e", "E") or not parser.peek(1 + signed).isdigit() or not unbroken:
        return mantissa
    if signed and not mantissa.places and mantissa != ONE and not parser.chooses(POWER_OF_TEN):
        return mantissa
    if not parser.notation.informal:
        parser.fail(r"write a power of ten as \times 10^{n}")
    parser.position += 1 + signed
    is_small, exponent = parser.peek(-1) == "-", parser.numeral(commas=False)
    return Op("mul", (mantissa, power(Num(10), neg(exponent) if is_small else exponent)), "times")


def _numeral(parser: Parser) -> Num:
    """1,250 and 1.250 each have two meanings in the world, and so has 1010."""
    start = parser.position
    found = parser.numeral(commas=True)
    if not parser.notation.informal:
        return found
    marks = [token.text for token in parser.tokens[start : parser.position] if not token.text.isdigit()]
    if marks in ([","], ["{,}"]) and parser.chooses(DECIMAL_COMMA):
        return Num(found.digits, 3)
    if marks == ["."] and found.places == 3 and 1000 <= found.digits < 10**6 and parser.chooses(POINT_GROUPS_DIGITS):
        return Num(found.digits)
    if not marks and set(text := str(found.digits)) <= {"0", "1"}:
        is_binary = parser.chooses(BINARY) if len(text) > 3 else BINARY in parser.notation.choices
        return Num(int(text, 2)) if is_binary else found
    return found
