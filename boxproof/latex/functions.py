"""Known functions, and how far an argument without brackets reaches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..terms import Num, Op, Sym, Term
from ..terms.to_latex import ELEMENTARY
from ..terms.tree import ONE, PI, heads, mul, neg, op, power, symbols
from . import calculus, spelling
from .brackets import BRACKETS, bracket, expect_closer
from .calls import call, moment
from .cursor import split
from .notation import (
    ARGUMENT_IS_ONE_FACTOR,
    ARGUMENT_RUNS_ON,
    DEGREES,
    LOG_BASES,
    POWER_IS_INSIDE,
)

if TYPE_CHECKING:
    from .parser import Parser

_ELEMENTARY = {**{"\\" + name: name for name in ELEMENTARY}, r"\ln": "log"}
DEGREE = op("div", PI, Num(180))
_RECIPROCALS = {r"\cot": ("cos", "sin"), r"\sec": ("", "cos"), r"\csc": ("", "sin")}
# Functions that always take brackets, with their number of arguments, or 0 for any.
_BRACKETED = {
    r"\min": 0, r"\max": 0, r"\Phi": 1, r"\Gamma": 1, r"\erf": 1, r"\Var": 1, r"\Cov": 2,
    r"\Binomial": 2, r"\Bernoulli": 1, r"\Multinomial": 0,
}  # fmt: skip


def function(parser: Parser) -> Term | None:
    """The function that starts here, with its arguments, if one does."""
    text = parser.peek()
    if text in _BRACKETED and (text not in spelling.GREEK or _is_function_letter(parser)):
        return _bracketed_function(parser)
    return _elementary(parser) if text in _ELEMENTARY or text in _RECIPROCALS else None


def _is_function_letter(parser: Parser) -> bool:
    applied = parser.peek(1) in BRACKETS or (parser.peek(1), parser.peek(3), parser.peek(4)) == ("^", "-", "1")
    return applied and parser.peek() not in parser.notation.variables


def _bracketed_function(parser: Parser) -> Term:
    text = parser.take()
    head = "Phi_inverse" if text == r"\Phi" and parser.skip("^", "{", "-", "1", "}") else text[1:]
    opener = parser.peek()
    if opener == "{" and head in ("Var", "Cov") and parser.notation.informal:
        return moment(parser, head, parser.group())
    if opener not in BRACKETS:
        parser.decline(f"{text} needs brackets")
    inside = parser.bracketed()
    expect_closer(parser, opener)
    if head in ("Var", "Cov"):
        return moment(parser, head, inside)
    pieces = split(inside, ",")
    has_parameters = parser.notation.informal and len(split(inside, ";")) > 1
    if not has_parameters and len(pieces) == _BRACKETED[text] or (not _BRACKETED[text] and len(pieces) > 1):
        return Op(head, tuple(map(parser.exact, pieces)), "set" if opener == r"\{" else "")
    if not parser.notation.informal:
        parser.fail(f"{text} has the wrong number of arguments")
    return call(parser, Sym(text if text in spelling.GREEK else rf"\mathrm{{{head}}}"), inside)


def _elementary(parser: Parser) -> Term:
    text = parser.take()
    base = parser.part(parser.group()) if text == r"\log" and parser.skip("_") else None
    exponent = parser.part(parser.group()) if parser.skip("^") else None
    head = _ELEMENTARY.get(text, "")
    if exponent == neg(ONE) and head in ("sin", "cos", "tan"):
        head, exponent = "arc" + head, None
    elif exponent is not None and not isinstance(exponent, Num | Sym):
        parser.decline(f"this power of {text} is not understood")
    if text == r"\log" and base is None:
        base = next((Num(value) for meaning, value in LOG_BASES.items() if parser.chooses(meaning)), None)
    argument = argument_of(parser)
    is_angle = head.endswith(("sin", "cos", "tan")) and not symbols(argument) and "pi" not in heads(argument)
    is_angle = is_angle and parser.chooses(DEGREES)
    if is_angle and not head.startswith("arc"):
        argument = mul(argument, DEGREE)
    term: Term = (
        Op(head, (argument,), "ln" if text == r"\ln" else "") if base is None else op("log_base", argument, base)
    )
    if is_angle and head.startswith("arc"):
        term = op("div", term, DEGREE)
    if text in _RECIPROCALS:
        top, bottom = _RECIPROCALS[text]
        term = parser.bounded(op("div", op(top, argument) if top else ONE, op(bottom, argument)))
    return term if exponent is None else power(term, exponent)


def argument_of(parser: Parser) -> Term:
    """A bracket, or else the factors up to the next sign, visible space, bracket or function."""
    if parser.peek() in (*BRACKETS, "{"):
        first = bracket(parser) if parser.peek() != "{" else parser.part(parser.group())
        if parser.peek() == "!" or (parser.peek() == "^" and parser.chooses(POWER_IS_INSIDE)):
            first = parser.postfixed(first)
        runs_on = _continues_argument(parser) and parser.chooses(ARGUMENT_RUNS_ON)
        return mul(parser.quantity(first), parser.factor()) if runs_on else parser.quantity(first)
    if parser.skip("-"):
        return neg(parser.quantity(parser.factor()))
    factors = [parser.factor()]
    while _continues_argument(parser):
        apart = parser.peek() in BRACKETS or parser.gap() == "thin"
        if not parser.chooses(ARGUMENT_RUNS_ON) if apart else parser.chooses(ARGUMENT_IS_ONE_FACTOR):
            break
        factors.append(parser.factor())
    if parser.peek() == "/" and parser.peek(1) not in _ELEMENTARY and parser.chooses(ARGUMENT_RUNS_ON):
        parser.take()
        return op("div", parser.multiplied(factors), parser.quantity(parser.factor()))
    return parser.quantity(parser.multiplied(factors))


def _continues_argument(parser: Parser) -> bool:
    text = parser.peek()
    return parser.at_factor() and not (text in _ELEMENTARY or text in _RECIPROCALS or text in calculus.OPERATORS)
