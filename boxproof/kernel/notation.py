"""Rewrite convenient notation in the few forms that the rules know, with the same meaning and domain."""

from fractions import Fraction

from ..terms import Num, Op, Sym, Term
from ..terms.tree import (
    COMPARISONS,
    INFINITY,
    LIMITS,
    ONE,
    TWO,
    ZERO,
    add,
    both_signs,
    conjunction,
    div,
    heads,
    is_op,
    mul,
    neg,
    number,
    op,
    sub,
    walk,
)  # fmt: skip
from .budget import GiveUp
from .definedness import MINUS_INFINITY, conditions, is_integer

_RANGES = {"interval": ("<=", "<="), "tuple": ("<", "<"), "left_open": ("<", "<="), "right_open": ("<=", "<")}


def basic(term: Term) -> Term:
    """One step of the rewriting. The parts of the term have had theirs."""
    if not isinstance(term, Op):
        return term
    term = Op(term.head, term.args)
    match term.head, term.args:
        case "e", ():
            return op("exp", ONE)
        case "pow", (Op("exp", (Num(1, 0),)), exponent):
            return op("exp", exponent)
        case "percent", (x,):
            return Op("div", (x, Num(100)), "percent")
        case "ceil", (x,):
            return neg(op("floor", neg(x)))
        case "log_base", (x, base):
            return div(op("log", x), op("log", base))
        case "tan", (x,):
            return div(op("sin", x), op("cos", x))
        case "sinh", (x,):
            return div(sub(op("exp", x), op("exp", neg(x))), TWO)
        case "cosh", (x,):
            return div(add(op("exp", x), op("exp", neg(x))), TWO)
        case "tanh", (x,):
            return div(basic(op("sinh", x)), basic(op("cosh", x)))
        case "erf", (x,):
            return sub(mul(TWO, op("Phi", mul(op("root", TWO, TWO), x))), ONE)
        case "Var", (x,):
            return op("Cov", x, x)
        case "Binomial", (n, p):
            return op("Multinomial", n, p)
        case "Bernoulli", (p,):
            return op("Multinomial", ONE, p)
        case "in", (x, where):
            return _membership(x, where)
        case "approx", (left, right):
            return _rounding(left, right)
        case head, (left, right) if head in COMPARISONS:
            return _comparison(head, left, right)
    return term


def _membership(x: Term, where: Term) -> Term:
    match where:
        case Op("integers"):
            return is_integer(x)
        case Op("reals"):
            return op("=", x, x)
        case Op("naturals"):
            return op("and", is_integer(x), op(">=", x, ZERO), op("maybe_zero", x))
        case Op("set", members):
            whole = [is_integer(x)] if all(isinstance(member, Num) and not member.places for member in members) else []
            return op("and", *whole, op("or", *(op("=", x, member) for member in members)))
        case Op(head, (low, high)) if head in _RANGES:
            return op("and", _comparison(_RANGES[head][0], low, x), _comparison(_RANGES[head][1], x, high))
    raise GiveUp("this set is not known")


def _comparison(relation: str, left: Term, right: Term) -> Term:
    if relation == "=" and is_op(left, *_RANGES) and is_op(right, left.head) and len(left.args) == len(right.args):
        return conjunction(_comparison("=", a, b) for a, b in zip(left.args, right.args, strict=True))
    if relation == "=" and right in (INFINITY, MINUS_INFINITY) and is_op(left, *LIMITS):
        return op("diverges", left, ONE if right == INFINITY else neg(ONE))
    below, above = (left, right) if "<" in relation else (right, left)
    if relation not in ("=", "!=") and (below == MINUS_INFINITY) != (above == INFINITY):
        finite = above if below == MINUS_INFINITY else below
        if not heads(finite) & {"infinity", "integral", *LIMITS}:
            return op("=", finite, finite)
        if is_op(finite, "sum", "integral", *LIMITS) and op("exists", finite) in conditions(finite):
            return op("exists", finite)  # which is then the claim itself, and no condition of it
    return op(relation, left, right)


def last_digit(term: Term) -> tuple[Fraction, Fraction] | None:
    """The value of a written number such as -1.20 or 2.5e3, and the unit of its last digit."""
    match term:
        case Num():
            return term.value, Fraction(1, 10**term.places)
        case Op("neg", (inside,)) if found := last_digit(inside):
            return -found[0], found[1]
        case Op("percent", (inside,)) | Op("div", (inside, Num(100, 0)), "percent") if found := last_digit(inside):
            return found[0] / 100, found[1] / 100
        case Op("mul", (inside, Op("pow", (Num(10, 0), exponent)))) if (found := last_digit(inside)) and (
            places := last_digit(exponent)
        ):
            if places[1] == 1 and abs(places[0]) < 1000:
                scale = Fraction(10) ** int(places[0])
                return found[0] * scale, found[1] * scale
    return None


def _rounding(left: Term, right: Term) -> Term:
    """Equal after rounding. People round a tie in two ways, so the smaller result is left undecided."""
    if is_op(left, *_RANGES) and is_op(right, left.head) and len(left.args) == len(right.args):
        return conjunction(_rounding(a, b) for a, b in zip(left.args, right.args, strict=True))
    written = [
        (found[1], found[0], other) for side, other in ((right, left), (left, right)) if (found := last_digit(side))
    ]
    if not written:
        raise GiveUp(r"\approx has a meaning only beside a decimal")
    unit, value, exact = max(written, key=lambda candidate: candidate[0])
    low, high = number(value - unit / 2), number(value + unit / 2)
    ties = [op("untied", exact, end) for end, outer in ((low, value <= 0), (high, value >= 0)) if outer]
    return op("and", op("<=", low, exact), op("<=", exact, high), *ties)


def without_plus_minus(statement: Term) -> Term:
    """a ± b = c ± d is two statements, and a ± b = [c, d] compares the two ends."""
    if not any(
        is_op(part, "pm", "mp") or (isinstance(part, Sym) and Sym(r"\pm") in part.sub) for part in walk(statement)
    ):
        return statement
    if is_op(statement, "and", "or", "not", "implies", "iff"):
        return op(statement.head, *map(without_plus_minus, statement.args))
    if not is_op(statement, "=", "approx"):
        raise GiveUp("± is understood only in equations")
    left, right = (both_signs(side) for side in statement.args)
    if len(left) != len(right):
        (single,), pair = sorted((left, right), key=len)
        if not is_op(single, "interval", "tuple") or len(single.args) != 2:
            # x = ±y means that x is one of the two.
            return op("or", *(op(statement.head, single, value) for value in pair))
        left, right = list(single.args), pair
    return conjunction(op(statement.head, a, b) for a, b in zip(left, right, strict=True))
