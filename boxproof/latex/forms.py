"""The forms that can begin a factor: numbers, names, brackets, fractions and functions."""

from __future__ import annotations

import re
from string import digits
from typing import TYPE_CHECKING

from ..terms import Num, Sym, Term
from ..terms.tree import INFINITY, PI, TWO, E, heads, op
from . import calculus, names, spelling
from .brackets import BRACKETS, array, braces, bracket, expect_closer
from .calls import call, moment, probability, spelt_function
from .cases import cases
from .cursor import nesting, split
from .functions import argument_of, function
from .notation import POWER_IS_INSIDE
from .numerals import number
from .opaque import is_unknown, opaque
from .tokens import LatexError, Uncomputed, source

if TYPE_CHECKING:
    from .parser import Parser

_MATRIX = re.compile(r"\\begin\{(?:[pbB]?matrix|smallmatrix|array)\}")
_FENCES = {r"\lvert": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}
_CONSTANTS = {
    "e": E, r"\pi": PI, r"\mathbb{Z}": op("integers"), r"\mathbb{R}": op("reals"), r"\mathbb{N}": op("naturals"),
}  # fmt: skip
_MOMENTS = {r"\mathbb{E}": "E", r"\mathrm{E}": "E"}
_INFORMAL_MOMENTS = {**_MOMENTS, "E": "E", r"\mathbf{E}": "E", r"\mathbb{V}": "Var"}


def primary(parser: Parser) -> Term:
    text = parser.peek()
    if text in ("0", "1") and parser.peek(1) == "_" and parser.notation.informal:
        parser.skip(text, "_")
        return Sym(rf"\mathbf{{{text}}}", names.subscripts_of(parser, parser.group()))
    if _MATRIX.fullmatch(text) and parser.notation.informal:
        return array(parser, parser.bracketed())
    if text.isdigit() or text == ".":
        return number(parser)
    if applied := function(parser):
        return applied
    if names.starts_name(text):
        return spelt_function(parser) or _named(parser)
    if text in BRACKETS:
        return bracket(parser)
    if text == "{":
        return braces(parser)
    if text in _FENCES:
        inside = parser.bracketed()
        expect_closer(parser, text)
        return op(_FENCES[text], parser.part(inside))
    if text in calculus.OPERATORS:
        return calculus.OPERATORS[text](parser)
    is_code = text.startswith("`") and len(text) > 1
    if parser.notation.informal and (is_code or text == r"\|" or text in parser.notation.undefined):
        return _opaque_factor(parser)
    return _command(parser)


def complaint(text: str) -> str:
    return f"the macro {text} is not defined" if is_unknown(text) else f"{text} is not understood here"


def _opaque_factor(parser: Parser) -> Term:
    """A norm, the value of some code, or a macro that stands for a letter. Where each of them ends is plain."""
    start = parser.position
    if parser.take() == r"\|":
        depth = 0
        while parser.peek() and (depth or parser.peek() != r"\|"):
            depth += nesting(parser.take())
        if parser.position == start + 1 or not parser.skip(r"\|"):
            parser.decline(r"this \| has no partner")
    elif parser.peek() in ("{", *BRACKETS):
        parser.decline(f"{parser.peek(-1)} may take an argument")
    if parser.skip("_"):
        parser.group()
    return opaque(parser.tokens[start : parser.position])


def _command(parser: Parser) -> Term:
    match parser.take():
        case r"\frac":
            top, bottom = parser.group(), parser.group()
            return calculus.derivative(parser, top, bottom) or op("div", parser.part(top), parser.part(bottom))
        case r"\binom":
            return op("binom", parser.part(parser.group()), parser.part(parser.group()))
        case r"\sqrt":
            degree = parser.part(parser.bracketed()) if parser.peek() == "[" else TWO
            if parser.peek().isdigit() and parser.peek(1).isdigit() and not parser.gap(1):
                parser.fail("a root of several digits needs braces")
            return op("root", parser.part(parser.group()), degree)
        case "|":
            parser.open_bars += 1
            size = op("abs", parser.quantity(parser.sum()))
            parser.open_bars -= 1
            if not parser.skip("|"):
                parser.decline("this | has no partner")
            return size
        case r"\infty":
            return INFINITY
        case r"\Pr" if parser.peek() in BRACKETS:
            return probability(parser, parser.bracketed())
        case r"\det" | r"\tr" as text:
            return op("call", Sym(rf"\mathrm{{{text[1:]}}}"), argument_of(parser))
        case r"\langle" if parser.notation.informal:
            parser.position -= 1
            inside = parser.bracketed()
            if parser.skip("_"):
                return call(parser, Sym(r"\mathrm{E}", names.subscripts_of(parser, parser.group())), inside)
            return moment(parser, "E", inside)
        case r"\begin{cases}":
            return cases(parser)
        case text:
            parser.position -= 1
            is_known = text in spelling.UNCOMPUTED or text.startswith((r"\operatorname", r"\Pr"))
            parser.fail(complaint(text), Uncomputed if is_known else LatexError)


def _named(parser: Parser) -> Term:
    name = names.name(parser)
    notation = parser.notation
    if not name.sub and name.name in _CONSTANTS and name.name not in notation.variables:
        return _CONSTANTS[name.name]
    is_numbered = parser.peek(-1) == name.name and parser.peek() in set(digits) and not parser.gap()
    if notation.informal and is_numbered and not (parser.peek(1).isdigit() or parser.peek(1) in ("^", ".", "!")):
        return Sym(name.name, (Num(int(parser.take())),))  # x1 is a name, though n2^n is a product
    if parser.peek() not in BRACKETS:
        is_plain_e = name == Sym("E") and notation.moments and not notation.informal and "E" not in notation.variables
        return _bare_expectation(parser, name) if name.name == r"\mathbb{E}" or is_plain_e else name
    start = parser.position
    inside = parser.bracketed()
    moments = _INFORMAL_MOMENTS if notation.informal or notation.moments else _MOMENTS
    if name.name in moments and name.name not in notation.variables:
        may_be_inside = notation.informal and parser.peek() == "^" and parser.peek(-1) == ")"
        if may_be_inside and parser.chooses(POWER_IS_INSIDE):  # E(X - a)^2
            parser.take()
            parser.group()
            inside = parser.tokens[start : parser.position]
        return call(parser, name, inside) if name.sub else moment(parser, moments[name.name], inside)
    is_event = notation.moments and len(split(inside, *spelling.RELATION_SIGNS)) > 1
    if name.name == r"\mathbb{P}" or (name == Sym("P") and is_event):
        return probability(parser, inside)
    if name in notation.functions:
        return call(parser, name, inside)
    if not notation.informal and names.is_word(name.name) and parser.tokens[start].gap != "thin":
        parser.position = start
        parser.fail(rf"{name.name} is not a known function; if it is a factor, put \cdot after it")
    if notation.informal:
        try:
            parser.applied.setdefault(name, parser.exact(inside))
        except LatexError:
            return call(parser, name, inside)
        if len(inside) == 1 and names.starts_name(inside[0].text):
            parser.applied[name] = parser.part(inside)
    parser.position = start
    return name


def _bare_expectation(parser: Parser, name: Sym) -> Term:
    """E{X + Y}, or E X² where no other factor follows that might belong to it."""
    start = parser.position
    if parser.notation.informal and not name.sub:
        if parser.peek() == "{":
            return moment(parser, "E", parser.group())
        is_simple = names.starts_name(parser.peek()) and heads(parser.factor()) <= {"pow"}
        if is_simple and (not parser.at_factor() or source(parser.tokens[parser.position :][:4]) == r"\mathbb {E}"):
            return moment(parser, "E", parser.tokens[start : parser.position])
    parser.decline("an expectation needs brackets")
