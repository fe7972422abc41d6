"""The forms that bind a variable: sums, products, unions, integrals, limits and derivatives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from ..terms import Num, Sym, Term, latex
from ..terms.tree import BINDERS, ONE, heads, is_statement, mul, op, sub, substitute, symbols
from . import names
from .cursor import nesting, split
from .tokens import LatexError, Token, group_end, source

if TYPE_CHECKING:
    from .parser import Parser

MAX_ORDER = 8
_DIFFERENTIALS = ("d", r"\partial")
_USUAL_INDICES = tuple(map(Sym, "ijkt"))
_NEARBY = 200
_BARS = ("|", r"\lvert", r"\rvert", r"\mid")


def _scripts(parser: Parser) -> tuple[Sequence[Token], Sequence[Token]]:
    found: dict[str, Sequence[Token]] = {}
    while parser.peek() in ("_", "^") and parser.peek() not in found:
        sign = parser.take()
        found[sign] = parser.group()
    return found.get("_", ()), found.get("^", ())


def _variable(parser: Parser, tokens: Sequence[Token]) -> Sym:
    inner = parser.inner(tokens)
    variable = names.name(inner)
    if inner.peek() or variable.name in ("e", r"\pi") and variable.name not in parser.notation.variables:
        inner.decline(f"{source(tokens)} cannot be a variable here")
    return variable


def _big_operator(parser: Parser) -> Term:
    head = {r"\sum": "sum", r"\prod": "prod", r"\bigcup": "union"}[parser.take()]
    below, above = _scripts(parser)
    start = split(below, "=")
    is_stated = len(start) == 2 and above
    if not is_stated and (not parser.notation.informal or (above and not source(below).isdigit())):
        parser.decline(f"a {head} needs limits such as _{{i=1}}^n")
    body = parser.signed() if parser.peek() == "-" else parser.product()
    if is_statement(body) != (head == "union"):
        parser.decline(f"the body of this {head} is not understood")
    if above:
        variable = _variable(parser, start[0]) if is_stated else _implied_index(parser, body)
        return op(head, body, variable, parser.part(start[-1]), parser.part(above))
    if below:
        return op(head, body, *_unstated_range(parser, below))
    variable = _implied_index(parser, body)
    return op(head, body, variable, ONE, count_of(Sym(latex(variable))))


def _implied_index(parser: Parser, body: Term) -> Sym:
    """The one letter that subscripts the body, as in ∑ x_i y_i. In ∑ xy the summands are not told from constants."""
    indices = symbols(*(index for letter in symbols(body) for index in letter.sub))
    if not indices:  # ∑ c beside ∑ x_i
        nearby = parser.tokens[max(parser.position - _NEARBY, 0) : parser.position + _NEARBY]
        marked = (after.text for mark, after in pairwise(nearby) if mark.text == "_")
        indices = [Sym(letter) for letter in dict.fromkeys(marked)]
    if len(indices) != 1 or indices[0] not in _USUAL_INDICES or heads(body) & BINDERS:
        parser.decline("it is not clear what this runs over")
    return indices[0]


def count_of(*words: Term) -> Term:
    """The number of terms in a range that is not stated."""
    return op("call", Sym(r"\#"), op("phrase", *words))


def _unstated_range(parser: Parser, below: Sequence[Token]) -> tuple[Term, ...]:
    """`i` or `x \\in S`. Only the caller knows what to make of it, so the ends are marked as unstated."""
    letter, *where = split(below, r"\in")
    variable = _variable(parser, letter)
    if names.is_word(variable.name) or len(where) > 1:
        parser.decline("this range is not understood")
    domain = where[0] if where else ()
    name = Sym(source(domain) or latex(variable))
    return variable, ONE, count_of(name, *names.letters(domain))


def _integral(parser: Parser) -> Term:
    parser.take()
    below, above = _scripts(parser)
    body, variable = _integrand(parser)
    is_measure = parser.peek() == "(" and not parser.gap()  # dF(x)
    if is_measure or parser.peek() == "^" or (parser.at_differential() and not parser.open_integrals):
        parser.decline("this differential is not understood")
    if below and above:
        return op("integral", body, variable, *(_end(parser, end, variable) for end in (below, above)))
    if not parser.notation.informal or above:
        parser.decline("an integral needs both limits")
    region = Sym(source(below) or latex(variable))
    ends = [op("call", Sym(end), op("phrase", region, *names.letters(below))) for end in (r"\inf", r"\sup")]
    return op("integral", body, variable, *ends)


def _end(parser: Parser, tokens: Sequence[Token], variable: Sym) -> Term:
    """A limit, which may name its variable, as x = 0 does."""
    *named, value = split(tokens, "=")
    if any(_variable(parser, name) != variable for name in named):
        parser.decline("this limit is for another variable")
    return parser.part(value)


def _ends_in_differential(parser: Parser, ahead: int) -> bool:
    """Whether the group that opens so many tokens ahead is {... dx}."""
    length = group_end(parser.tokens, parser.position + ahead) - parser.position
    return parser.peek(ahead) == "{" and parser.peek(length - 3) == "d"


def _integrand(parser: Parser) -> tuple[Term, Sym]:
    """It ends at its differential. If the differential comes first, it is the product after that."""
    factors: list[Term] = []
    if parser.peek() == r"\frac" and _ends_in_differential(parser, 1):  # \frac{x dx}{...}
        parser.take()
        top, bottom = parser.group(), parser.group()
        if len(split(top, "+", "-")) > 1 or (len(bottom) > 1 and bottom[0].text == "d"):
            parser.decline("this differential is not understood")
        variable = _variable(parser, top[-1:])
        factors.append(op("div", parser.part(top[:-2]) if top[:-2] else ONE, parser.part(bottom)))
    elif parser.peek() == "{" and _ends_in_differential(parser, 0):
        inner = parser.inner(parser.group())  # {f(x) dx}
        found = _integrand(inner)
        if inner.peek():
            inner.fail(f"unexpected {inner.peek()}")
        return found
    elif parser.at_differential():
        parser.take()
        variable = names.name(parser)
    else:
        parser.open_integrals += 1
        body = parser.quantity(parser.sum())
        parser.open_integrals -= 1
        if not parser.skip("d"):
            parser.decline("this integral has no differential")
        return body, names.name(parser)
    if parser.skip(r"\cdot") or (parser.at_factor() and not parser.at_differential()):
        factors.append(parser.quantity(parser.product()))
    return mul(*factors), variable


def with_bar_as_brackets(tokens: Sequence[Token], differentials: Sequence[Sym]) -> Sequence[Token]:
    """F |_a^b is [F]_a^b, if the bar can be nothing else and each term before it holds the variable."""
    bars = [at for at, token in enumerate(tokens) if token.text in _BARS] if differentials else []
    if len(bars) != 1 or source(tokens[bars[0] + 1 :][:1]) not in ("_", "^"):
        return tokens
    before, bar, after = tokens[: bars[0]], tokens[bars[0]], tokens[bars[0] + 1 :]
    terms = [{Sym(token.text) for token in piece} for piece in split(before, "+", "-") if piece]
    is_whole = sum(nesting(token.text) for token in before) == 0 and all(token.text != r"\int" for token in before)
    if not (terms and is_whole and all(term & set(differentials) for term in terms)):
        return tokens
    return [before[0]._replace(text="["), *before, bar._replace(text="]"), *after]


def between_ends(parser: Parser, inside: Sequence[Token]) -> Term | None:
    """[F]_a^b, which is F(b) - F(a). An infinite end is a limit."""
    start = parser.position
    below, above = _scripts(parser)
    if not (below and above):
        parser.position = start
        return None
    function, named = parser.part(inside), split(below, "=")
    if heads(function) & {*BINDERS, "diff", "phrase"}:  # putting a value in would change what they bind
        parser.decline("these limits are not understood")
    candidates = [_variable(parser, named[0])] if len(named) == 2 else parser.notation.differentials
    variables = [letter for letter in candidates if letter in symbols(function)]
    if len(variables) != 1:
        parser.decline("it is not clear which variable these limits are for")
    if any(variables[0] in symbols(*letter.sub) for letter in symbols(function)):
        parser.decline("these limits are not understood")
    high, low = (parser.part(split(end, "=")[-1]) for end in (above, below))
    values = (
        op("limit", function, variables[0], end)
        if "infinity" in heads(end)
        else substitute(function, {variables[0]: end})
        for end in (high, low)
    )
    return parser.bounded(sub(*values))


def _limit(parser: Parser) -> Term:
    parser.take()
    below, above = _scripts(parser)
    pieces = split(below, r"\to")
    if len(pieces) != 2 or above:
        parser.decline(r"a limit needs _{x \to a}")
    head, target = "limit", pieces[1]
    for sign, sided in (("+", "limit_above"), ("-", "limit_below")):
        for ending in (["^", sign], ["^", "{", sign, "}"], [sign]):
            texts = [token.text for token in target]
            if head == "limit" and texts[-len(ending) :] == ending and texts[-2:] != ["_", sign]:
                head, target = sided, target[: -len(ending)]
    return op(head, parser.quantity(parser.signed()), _variable(parser, pieces[0]), parser.part(target))


def derivative(parser: Parser, top: Sequence[Token], bottom: Sequence[Token]) -> Term | None:
    """The derivative that a fraction such as d/dx or ∂²f/∂x∂y denotes, if it is one."""
    if not top or len(bottom) < 2 or top[0].text not in _DIFFERENTIALS or bottom[0].text != top[0].text:
        return None
    try:
        variables = _differentials(parser.inner(bottom))
    except LatexError:
        if top[0].text == r"\partial":
            parser.decline("this derivative is not understood")
        return None
    above = parser.inner(top[1:])
    order = above.part(above.group()) if above.skip("^") else ONE
    if order != Num(len(variables)):
        parser.decline("the order of this derivative is not understood")
    body = above.part(top[1 + above.position :]) if above.peek() else parser.quantity(parser.signed())
    for variable in reversed(variables):
        body = op("diff", body, variable)
    return body


def _differentials(parser: Parser) -> list[Sym]:
    variables: list[Sym] = []
    sign = parser.peek()
    while parser.peek():
        parser.expect(sign)
        variable = names.name(parser)
        times = parser.part(parser.group()) if parser.skip("^") else ONE
        if not isinstance(times, Num) or times.places or not 0 < times.digits <= MAX_ORDER:
            parser.fail("the order of this derivative is not understood")
        variables += [variable] * times.digits
    return variables


OPERATORS: dict[str, Callable[[Parser], Term]] = {
    r"\sum": _big_operator, r"\prod": _big_operator, r"\bigcup": _big_operator, r"\int": _integral, r"\lim": _limit,
}  # fmt: skip
