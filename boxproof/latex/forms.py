"""The forms that can begin a factor: numbers, names, brackets, fractions and functions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import digits
from typing import TYPE_CHECKING

from ..terms import Num, Op, Sym, Term
from ..terms.to_latex import ELEMENTARY
from ..terms.tree import INFINITY, ONE, PI, TWO, E, is_op, mul, neg, op, power
from . import calculus, names, spelling
from .calls import call, moment, probability
from .cases import cases
from .cursor import split
from .notation import ARGUMENT_IS_ONE_FACTOR, ARGUMENT_RUNS_ON, DEGREES, LOG_BASES, POWER_IS_INSIDE, POWER_OF_TEN
from .tokens import LatexError, Token, source

if TYPE_CHECKING:
    from .parser import Parser

_MATRIX = re.compile(r"\\begin\{(?:[pbB]?matrix|smallmatrix|array)\}")
_BRACKETS = ("(", "[", r"\{")
_PAIRS = {"()": "tuple", "[]": "interval", "(]": "left_open", "[)": "right_open"}
_FENCES = {r"\lvert": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}
_ELEMENTARY = {**{"\\" + name: name for name in ELEMENTARY}, r"\ln": "log"}
_DEGREE = op("div", PI, Num(180))
_RECIPROCALS = {r"\cot": ("cos", "sin"), r"\sec": ("", "cos"), r"\csc": ("", "sin")}
# Functions that always take brackets, with their number of arguments, or 0 for any.
_BRACKETED = {
    r"\min": 0, r"\max": 0, r"\Phi": 1, r"\Gamma": 1, r"\erf": 1, r"\Var": 1, r"\Cov": 2,
    r"\Binomial": 2, r"\Bernoulli": 1, r"\Multinomial": 0,
}  # fmt: skip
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
        return _array(parser, parser.bracketed())
    if text.isdigit() or text == ".":
        return _number(parser)
    if text in _BRACKETED and (text not in spelling.GREEK or _is_function_letter(parser)):
        return _bracketed_function(parser)
    if names.starts_name(text):
        return _named(parser)
    if text in _BRACKETS:
        return _bracket(parser)
    if text == "{":
        return _braces(parser)
    if text in _FENCES:
        inside = parser.bracketed()
        _expect_closer(parser, text)
        return op(_FENCES[text], parser.part(inside))
    if text in _ELEMENTARY or text in _RECIPROCALS:
        return _elementary(parser)
    if text in calculus.OPERATORS:
        return calculus.OPERATORS[text](parser)
    return _command(parser)


def _number(parser: Parser) -> Term:
    """2e-1 may hold Euler's number, but 1e-3, 2.5e-3 and 2e3 are powers of ten as programs write them."""
    mantissa = parser.numeral(commas=True)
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


def _command(parser: Parser) -> Term:
    match parser.take():
        case r"\frac":
            top, bottom = parser.group(), parser.group()
            return calculus.derivative(parser, top, bottom) or op("div", parser.part(top), parser.part(bottom))
        case r"\binom":
            return op("binom", parser.part(parser.group()), parser.part(parser.group()))
        case r"\sqrt":
            degree = parser.part(parser.bracketed()) if parser.peek() == "[" else TWO
            return op("root", parser.part(parser.group()), degree)
        case "|":
            parser.open_bars += 1
            size = op("abs", parser.quantity(parser.sum()))
            parser.open_bars -= 1
            parser.expect("|")
            return size
        case r"\infty":
            return INFINITY
        case r"\Pr" if parser.peek() in _BRACKETS:
            return probability(parser, parser.bracketed())
        case r"\det" | r"\tr" as text:
            return op("call", Sym(rf"\mathrm{{{text[1:]}}}"), _argument(parser))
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
            parser.fail(f"{text} is not understood here")


def _expect_closer(parser: Parser, opener: str) -> None:
    if parser.peek(-1) != spelling.OPENERS[opener]:
        parser.position -= 1
        parser.fail(f"{opener} is closed by {parser.peek()}")


def _bracket(parser: Parser) -> Term:
    opener = parser.peek()
    inside = parser.bracketed()
    pieces, pair = split(inside, ","), opener + parser.peek(-1)
    is_list = any(source(piece) == r"\dots" for piece in pieces) or (pair == "[]" and len(pieces) > 2)
    if is_list and parser.notation.informal:
        return _array(parser, inside)
    if pair == "[]" and parser.peek() in ("_", "^") and (difference := calculus.between_ends(parser, inside)):
        return difference
    if len(pieces) > 1 and opener == "(" and parser.notation.informal and _is_grouped_number(parser, inside):
        pieces = [inside]
    if len(pieces) > 1 and pair in _PAIRS and (pair == "()" or len(pieces) == 2):
        return op(_PAIRS[pair], *map(parser.part, pieces))
    _expect_closer(parser, opener)
    if opener == r"\{" and (len(pieces) > 1 or parser.peek(-len(inside) - 3) == r"\in"):
        return op("set", *map(parser.part, pieces))
    return parser.formula(inside) if inside else parser.part(inside)


def _array(parser: Parser, inside: Sequence[Token]) -> Term:
    """A list or a matrix that is written out. It is recognised, but nothing is computed with it."""
    text = parser.tokens[parser.position - len(inside) - 2 : parser.position]
    return op("call", Sym(r"\mathrm{array}"), op("phrase", Sym(source(text)), *names.letters(inside)))


def _is_grouped_number(parser: Parser, inside: Sequence[Token]) -> bool:
    """Whether the commas of (44,925) only group digits."""
    try:
        parser.part(inside)
    except LatexError:
        return False
    return True


def _braces(parser: Parser) -> Term:
    """Braces do not show in print, so they may not do the work of brackets."""
    before = parser.peek(-1)
    inside = parser.group()
    term = parser.part(inside)
    loose = len(split(inside, "+", "-", r"\pm", r"\mp")) > 1 and not is_op(term, "binom", "div")
    if loose and not {before, parser.peek()} <= {"", "+", *spelling.RELATION_SIGNS}:
        parser.fail("braces round a sum do not show in print: use brackets")
    is_product = is_op(term, "mul") or len(split(inside, "/")) > 1
    if parser.peek() in ("^", "!") and is_product and inside[0].text not in _BRACKETS:
        parser.fail("braces round a product do not show in print: use brackets")
    following = parser.peek(parser.peek() == "{")
    runs_on = (before.isdigit() and inside[0].text.isdigit()) or (inside[-1].text.isdigit() and following.isdigit())
    if runs_on and len(split(inside, r"\choose", r"\over")) == 1:
        parser.fail("two numbers stand side by side")
    if isinstance(term, Sym) and parser.skip("_"):
        return Sym(term.name, term.sub + names.subscripts_of(parser, parser.group()))
    return term


def _named(parser: Parser) -> Term:
    name = names.name(parser)
    notation = parser.notation
    if not name.sub and name.name in _CONSTANTS and name.name not in notation.variables:
        return _CONSTANTS[name.name]
    is_numbered = parser.peek(-1) == name.name and parser.peek() in set(digits) and not parser.gap()
    if notation.informal and is_numbered and not (parser.peek(1).isdigit() or parser.peek(1) in ("^", ".", "!")):
        return Sym(name.name, (Num(int(parser.take())),))  # x1 is a name, though n2^n is a product
    if parser.peek() not in _BRACKETS:
        if name.name == r"\mathbb{E}":
            parser.fail("an expectation needs brackets")
        return name
    start = parser.position
    inside = parser.bracketed()
    moments = _INFORMAL_MOMENTS if notation.informal else _MOMENTS
    if name.name in moments and name.name not in notation.variables:
        return call(parser, name, inside) if name.sub else moment(parser, moments[name.name], inside)
    if name.name == r"\mathbb{P}":
        return probability(parser, inside)
    if name in notation.functions:
        return call(parser, name, inside)
    if not notation.informal and names.is_word(name.name) and parser.tokens[start].gap != "thin":
        parser.position = start
        parser.fail(rf"{name.name} is not a known function; if it is a factor, put \cdot after it")
    if notation.informal:
        try:
            parser.applied.setdefault(name, parser.part(inside))
        except LatexError:
            return call(parser, name, inside)
        if len(inside) == 1 and names.starts_name(inside[0].text):
            parser.applied[name] = parser.part(inside)
    parser.position = start
    return name


def _is_function_letter(parser: Parser) -> bool:
    applied = parser.peek(1) in _BRACKETS or (parser.peek(1), parser.peek(3), parser.peek(4)) == ("^", "-", "1")
    return applied and parser.peek() not in parser.notation.variables


def _bracketed_function(parser: Parser) -> Term:
    text = parser.take()
    head = "Phi_inverse" if text == r"\Phi" and parser.skip("^", "{", "-", "1", "}") else text[1:]
    opener = parser.peek()
    if opener not in _BRACKETS:
        parser.fail(f"{text} needs brackets")
    inside = parser.bracketed()
    _expect_closer(parser, opener)
    if head in ("Var", "Cov"):
        return moment(parser, head, inside)
    pieces = split(inside, ",")
    has_parameters = parser.notation.informal and len(split(inside, ";")) > 1
    if not has_parameters and len(pieces) == _BRACKETED[text] or (not _BRACKETED[text] and len(pieces) > 1):
        return Op(head, tuple(map(parser.part, pieces)), "set" if opener == r"\{" else "")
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
        parser.fail(f"this power of {text} is not understood")
    if text == r"\log" and base is None:
        base = next((Num(value) for meaning, value in LOG_BASES.items() if parser.chooses(meaning)), None)
    argument = _argument(parser)
    is_angle = isinstance(argument, Num) and head.endswith(("sin", "cos", "tan")) and parser.chooses(DEGREES)
    if is_angle and not head.startswith("arc"):
        argument = mul(argument, _DEGREE)
    term = Op(head, (argument,), "ln" if text == r"\ln" else "") if base is None else op("log_base", argument, base)
    if is_angle and head.startswith("arc"):
        term = op("div", term, _DEGREE)
    if text in _RECIPROCALS:
        top, bottom = _RECIPROCALS[text]
        term = op("div", op(top, argument) if top else ONE, op(bottom, argument))
    return term if exponent is None else power(term, exponent)


def _argument(parser: Parser) -> Term:
    """A bracket, or else the factors up to the next sign, visible space, bracket or function."""
    if parser.peek() in (*_BRACKETS, "{"):
        first = _bracket(parser) if parser.peek() != "{" else parser.part(parser.group())
        if parser.peek() == "!" or (parser.peek() == "^" and parser.chooses(POWER_IS_INSIDE)):
            first = parser.postfixed(first)
        runs_on = _continues_argument(parser) and parser.chooses(ARGUMENT_RUNS_ON)
        return mul(parser.quantity(first), parser.factor()) if runs_on else parser.quantity(first)
    if parser.skip("-"):
        return neg(parser.quantity(parser.factor()))
    factors = [parser.factor()]
    while _continues_argument(parser):
        apart = parser.peek() in _BRACKETS or parser.gap() == "thin"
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
