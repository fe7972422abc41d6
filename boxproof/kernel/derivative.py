"""Derivatives of trees, with the conditions under which the rules of calculus apply."""

from collections.abc import Iterator

from ..terms import Num, Op, Term
from ..terms.tree import (
    BINDERS,
    ONE,
    PI,
    TWO,
    ZERO,
    add,
    div,
    heads,
    is_op,
    mul,
    neg,
    number,
    op,
    power,
    sub,
    substitute,
    symbols,
    walk,
)  # fmt: skip
from .budget import GiveUp, seconds_left
from .definedness import conditions, is_integer

# These keep a function continuous wherever it is defined.
_CONTINUOUS = frozenset({
    "add", "neg", "mul", "div", "pow", "root", "abs", "min", "max", "exp", "log",
    "sin", "cos", "arcsin", "arccos", "arctan", "Phi", "Phi_inverse", "Gamma",
})  # fmt: skip
_RATIONAL = frozenset({"add", "neg", "mul", "div", "pow"})


def derivative(term: Term, x: Term) -> Term:
    """The derivative. It is defined only where the term is defined and smooth."""
    provisos = dict.fromkeys((*conditions(term), *_smoothness(term, x)))
    slope = _slope(term, x)
    return op("provided", slope, *provisos) if provisos else slope


def two_sided(term: Term, x: Term) -> Iterator[Term]:
    """What holds wherever the term is defined on both sides of x: no radicand passes through zero there."""
    if not isinstance(term, Op) or term.head in (*BINDERS, "provided") or x not in symbols(term):
        return
    for part in term.args:
        yield from two_sided(part, x)
    if term.head in ("pow", "root") and x not in symbols(term.args[1]) and heads(term.args[0]) <= _RATIONAL:
        base, exponent = term.args
        if not conditions(base):
            any_base = is_integer(exponent if term.head == "pow" else div(add(exponent, ONE), TWO))
            yield op("or", op(">", base, ZERO), op("=", _slope(base, x), ZERO), any_base)


def continuity(term: Term, x: Term) -> list[Term] | None:
    """Conditions under which the term is continuous in x at each point where they hold."""
    found = list(conditions(term))
    for part in walk(term):
        if isinstance(part, Op) and x in symbols(part):
            if part.head not in _CONTINUOUS:
                return None
            if part.head in ("pow", "root") and x in symbols(part.args[1]):
                found.append(op(">", part.args[0], ZERO))
    return found


def _smoothness(term: Term, x: Term) -> Iterator[Term]:
    """Open conditions, so that the term is defined on both sides of the point."""
    if not isinstance(term, Op) or x not in symbols(term):
        return
    if term.head in BINDERS:
        body, variable, *ends = term.args
        if term.head in ("sum", "prod"):
            yield from (op("for_integers", proviso, variable, *ends) for proviso in _smoothness(body, x))
        else:
            for end in (end for end in ends if x in symbols(end)):
                yield from _smoothness(end, x)
                yield from _smoothness(substitute(body, {variable: end}), x)
        return
    for part in term.args[:1] if term.head == "provided" else term.args:
        yield from _smoothness(part, x)
    match term.head, term.args:
        case "pow", (base, exponent) if x in symbols(exponent):
            yield op(">", base, ZERO)
        case "pow", (base, exponent) if not (isinstance(exponent, Num) and not exponent.places):
            yield Op("or", (op(">", base, ZERO), is_integer(exponent)), "power")
        case (("root" | "abs"), (inside, *_)):
            yield op("!=", inside, ZERO)
        case (("arcsin" | "arccos"), (inside,)):
            yield op("!=", power(inside, TWO), ONE)
        case (("min" | "max"), (first, second)):
            yield op("!=", first, second)
        case "provided", (_, *provisos):  # an inner derivative, in another variable, allows the ends of its domain
            closed = (proviso for proviso in provisos if is_op(proviso, "<=", ">=") and x in symbols(proviso))
            yield from (op("!=", *proviso.args) for proviso in closed)


def _slope(term: Term, x: Term) -> Term:
    seconds_left()
    if term == x:
        return ONE
    if not isinstance(term, Op) or x not in symbols(term):
        return ZERO
    match term.head, term.args:
        case "add", parts:
            return add(*(slope for part in parts if (slope := _slope(part, x)) != ZERO))
        case "neg", (u,):
            return neg(_slope(u, x))
        case "provided", (u, *_):
            return _slope(u, x)
        case "mul", parts:
            return add(
                *(mul(*parts[:i], _slope(u, x), *parts[i + 1 :]) for i, u in enumerate(parts) if x in symbols(u))
            )
        case "div", (u, v):
            return (
                sub(div(_slope(u, x), v), div(mul(u, _slope(v, x)), power(v, TWO)))
                if x in symbols(v)
                else div(_slope(u, x), v)
            )
        case "pow", (u, v) if x in symbols(v):
            return mul(term, _slope(mul(v, op("log", u)), x))
        case "pow", (u, Num(n, 0)):
            return mul(Num(n), power(u, Num(max(n - 1, 0))), _slope(u, x))
        case "pow", (u, v):
            return mul(v, power(u, sub(v, ONE)), _slope(u, x))
        case "root", (u, degree) if x not in symbols(degree):
            return div(mul(term, _slope(u, x)), mul(degree, u))
        case (("min" | "max"), (u, v)):
            return _slope(extremum_by_abs(term.head, u, v), x)
        case (("sum" | "prod"), (body, k, *ends)) if x not in symbols(*ends) and "infinity" not in heads(*ends):
            if term.head == "sum":
                return op("sum", _slope(body, x), k, *ends)
            return mul(term, op("sum", div(_slope(body, x), body), k, *ends))
        case "E", (u,) if _is_polynomial(u):
            return op("E", _slope(u, x))
        case "Cov", (u, v) if _is_polynomial(u) and _is_polynomial(v):
            return add(op("Cov", _slope(u, x), v), op("Cov", u, _slope(v, x)))
        case "integral", (body, t, low, high) if x not in symbols(body) and continuity(body, t) is not None:
            moving = [(end, sign) for end, sign in ((high, 1), (low, -1)) if x in symbols(end)]
            return add(*(mul(number(sign), substitute(body, {t: end}), _slope(end, x)) for end, sign in moving))
        case head, (u,) if (outer := _outer_slope(head, u)) is not None:
            return mul(outer, _slope(u, x))
    raise GiveUp(
        "this derivative is beyond the rules" if not is_op(term, "call") else "an unknown function is differentiated"
    )


def _is_polynomial(term: Term) -> bool:
    """Then its mean is a polynomial in x too, with moments for coefficients."""
    match term:
        case Op("pow" | "div", (inside, Num(_, 0))):
            return _is_polynomial(inside)
        case Op(head, parts):
            return head in ("add", "neg", "mul", "E") and all(map(_is_polynomial, parts))
    return True


def extremum_by_abs(head: str, u: Term, v: Term) -> Term:
    """The larger or smaller of two numbers is half their distance from their midpoint."""
    gap = op("abs", sub(u, v))
    return div(add(u, v, gap if head == "max" else neg(gap)), TWO)


def density(z: Term) -> Term:
    """The derivative of Φ."""
    return div(op("exp", neg(div(power(z, TWO), TWO))), op("root", mul(TWO, PI), TWO))


def _outer_slope(head: str, u: Term) -> Term | None:
    return {
        "exp": op("exp", u),
        "log": div(ONE, u),
        "abs": div(u, op("abs", u)),
        "sin": op("cos", u),
        "cos": neg(op("sin", u)),
        "arctan": div(ONE, add(ONE, power(u, TWO))),
        "arcsin": div(ONE, op("root", sub(ONE, power(u, TWO)), TWO)),
        "arccos": neg(div(ONE, op("root", sub(ONE, power(u, TWO)), TWO))),
        "Phi": density(u),
        "Phi_inverse": div(ONE, density(op("Phi_inverse", u))),
    }.get(head)
