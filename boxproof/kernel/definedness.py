"""Where a formula is defined, read from the tree as written, before anything can cancel."""

from collections.abc import Iterator
from functools import lru_cache

from ..terms import Num, Op, Term
from ..terms.tree import BINDERS, INFINITY, INTEGERS, LIMITS, ONE, TWO, ZERO, add, conjunction, div, neg, op, symbols

MINUS_INFINITY = neg(INFINITY)


@lru_cache(maxsize=65536)
def conditions(term: Term) -> tuple[Term, ...]:
    """Statements that all hold exactly where the term is defined. Each is defined given the earlier ones."""
    return tuple(dict.fromkeys(_conditions(term))) if isinstance(term, Op) else ()


def scope(binder: Op, variable: Term) -> list[Term]:
    """What is known of a bound variable. An integral's runs strictly between the ends, in either order."""
    low, high = binder.args[2:]
    if binder.head in ("integral", "for_reals"):
        orders = [(a, b) for a, b in ((low, high), (high, low)) if a != INFINITY and b != MINUS_INFINITY]
        return [op("or", *(conjunction(_between(a, variable, b, "<")) for a, b in orders))]
    return [is_integer(variable), *_between(low, variable, high, "<=")]


def is_integer(term: Term) -> Op:
    return op("in", term, INTEGERS)


def guards(cases: Op) -> Iterator[tuple[Term, Term]]:
    """Each value of a case distinction, with the statement under which it is chosen."""
    earlier: list[Term] = []
    for value, when in zip(cases.args[::2], cases.args[1::2], strict=True):
        own = [] if when == op("otherwise") else [when]
        yield value, conjunction([*(op("not", other) for other in earlier), *own])
        earlier += own


def _between(low: Term, middle: Term, high: Term, relation: str) -> list[Term]:
    return [op(relation, a, b) for a, b in ((low, middle), (middle, high)) if a != MINUS_INFINITY and b != INFINITY]


def _conditions(term: Op) -> Iterator[Term]:
    head, args = term.head, term.args
    if head in LIMITS:
        yield from conditions(args[2])
        yield from _conditions_of_constants(args[0], args[1])
    elif head in ("sum", "prod", "union", "integral", "for_integers", "for_reals"):
        yield from _conditions_over_range(term)
    elif head == "when":
        yield from conditions(args[0])
        yield from (op("when", args[0], condition) for condition in conditions(args[1]))
    elif head == "cases":
        for when in args[1::2]:
            yield from conditions(when)
        if op("otherwise") not in args:
            yield op("or", *args[1::2])
        yield from (op("when", guard, c) for value, guard in guards(term) for c in conditions(value))
    elif head in ("exists", "diverges"):
        yield from (condition for condition in conditions(args[0]) if condition != op("exists", args[0]))
    elif head == "provided":
        yield from (found for proviso in args[1:] for found in (*conditions(proviso), proviso))
        yield from conditions(args[0])
    else:
        yield from (condition for argument in args for condition in conditions(argument))
        yield from (condition for condition in _own_conditions(term) if not _is_evident(condition))
    if head in LIMITS or head == "integral" or (head in ("sum", "prod") and {INFINITY, MINUS_INFINITY} & set(args[2:])):
        yield op("exists", term)


def _conditions_over_range(term: Op) -> Iterator[Term]:
    body, variable, *ends = term.args
    continuous = term.head in ("integral", "for_reals")
    for end in ends:
        yield from conditions(end)
        if not continuous and end not in (INFINITY, MINUS_INFINITY) and not _is_evident(is_integer(end)):
            yield is_integer(end)
    for condition in conditions(body):
        yield op("for_reals" if continuous else "for_integers", condition, variable, *ends)


def _conditions_of_constants(body: Term, variable: Term) -> Iterator[Term]:
    """Inside a limit. That the rest is defined near the point is part of the limit's existence."""
    if variable not in symbols(body):
        yield from conditions(body)
    elif isinstance(body, Op) and body.head not in (*BINDERS, "cases"):
        for part in body.args:
            yield from _conditions_of_constants(part, variable)


def _own_conditions(term: Op) -> Iterator[Term]:
    match term.head, term.args:
        case "div", (_, denominator):
            yield op("!=", denominator, ZERO)
        case "log", (argument,):
            yield op(">", argument, ZERO)
        case "pow", (base, exponent):
            yield from _power_conditions(base, exponent)
        case "root", (radicand, Num(degree, 0)) if degree:
            if degree % 2 == 0:
                yield op(">=", radicand, ZERO)
        case "root", (radicand, degree):
            yield op(">", degree, ZERO)
            yield Op("or", (op(">=", radicand, ZERO), is_integer(div(add(degree, ONE), TWO))), "power")
        case "factorial", (argument,):
            yield from (is_integer(argument), op(">=", argument, ZERO))
        case "binom", (_, chosen):
            yield from (is_integer(chosen), op(">=", chosen, ZERO))
        case "Gamma", (argument,):
            yield op(">", argument, ZERO)
        case "Phi_inverse", (argument,):
            yield from (op(">", argument, ZERO), op("<", argument, ONE))
        case (("arcsin" | "arccos"), (argument,)):
            yield op("<=", op("abs", argument), ONE)
        case "Pr", (Op("given", (_, condition)),):
            yield op(">", op("Pr", condition), ZERO)
        case "Multinomial", (trials, *chances):
            yield from (is_integer(trials), op(">=", trials, ZERO), op("<=", add(*chances), ONE))
            yield from (op(">=", chance, ZERO) for chance in chances)


def _power_conditions(base: Term, exponent: Term) -> Iterator[Term]:
    """0^0 is 1, and a negative base takes only integer exponents."""
    positive = op(">", base, ZERO)
    if _is_evident(positive) or (isinstance(exponent, Num) and not exponent.places):
        return
    if _is_evident(is_integer(exponent)):
        yield op("!=", base, ZERO) if exponent != neg(ZERO) else op("=", ZERO, ZERO)
        return
    at_zero = op("and", op(">=", base, ZERO), op(">=", exponent, ZERO))
    whole = op("and", is_integer(exponent), op("!=", base, ZERO))
    yield Op("or", (positive, at_zero, whole), "power")


def _is_evident(condition: Term) -> bool:
    match condition:
        case Op("!=" | ">", (Num(digits), zero)):
            return digits > 0 and zero == ZERO
        case Op("!=" | ">" | ">=", (Op("exp" | "pi"), zero)) | Op(">=", (Num(), zero)):
            return zero == ZERO
        case Op("in", (Num(_, 0) | Op("neg", (Num(_, 0),)), _)):
            return True
    return False
