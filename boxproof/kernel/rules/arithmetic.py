"""Field operations, unknown functions, and case distinctions.

Sound because the term is defined, so no divisor is zero, and because a case is chosen only when the
context entails it.
"""

from functools import reduce

from ...terms import Op, Term
from ...terms.tree import ZERO, conjuncts, op
from ..algebra.context import Context, rule, test
from ..algebra.polynomial import Atom, Poly, product, total
from ..algebra.solver import TRUE, Formula, connect, proposition
from ..definedness import guards
from .powers import magnitude


@rule("add")
def addition(context: Context, term: Op) -> Poly:
    return total(map(context.normal, term.args))


@rule("neg")
def negation(context: Context, term: Op) -> Poly:
    return -context.normal(term.args[0])


@rule("mul")
def multiplication(context: Context, term: Op) -> Poly:
    return product(map(context.normal, term.args))


@rule("div")
def division(context: Context, term: Op) -> Poly:
    return context.normal(term.args[0]) * _reciprocal(context, term.args[1])


def _reciprocal(context: Context, term: Term) -> Poly:
    """Invert factor by factor, which keeps a denominator in the factors that the author wrote."""
    match term:
        case Op("mul", factors):
            return product(_reciprocal(context, factor) for factor in factors)
        case Op("pow", (base, exponent)) if (times := context.normal(exponent).integer) and times > 0:
            return _reciprocal(context, base) ** times
    return context.normal(term).inverse


@rule("provided")
def provided(context: Context, term: Op) -> Poly:
    return context.normal(term.args[0])


@rule("pi")
def constant(context: Context, term: Op) -> Poly:
    return context.opaque(term, kind=term.head)


@rule("call")
def unknown_function(context: Context, term: Op) -> Poly:
    arguments = [context.normal(argument) for argument in term.args[1:]]
    element = op("call", term.args[0], *(argument.term for argument in arguments))
    context.instantiate(element)
    return context.opaque(element, *arguments, kind="call")


@rule("abs")
def absolute_value(context: Context, term: Op) -> Poly:
    return magnitude(context, context.normal(term.args[0]), 1)


@rule("min", "max")
def extremum(context: Context, term: Op) -> Poly:
    direction = 1 if term.head == "max" else -1
    return reduce(lambda a, b: (a + b + magnitude(context, a - b, 1) * direction) / 2, map(context.normal, term.args))


@rule("floor")
def floor(context: Context, term: Op) -> Poly:
    value = context.normal(term.args[0])
    whole = total(Poly({monomial: coefficient // 1}) for monomial, coefficient in value.terms.items()
                  if coefficient // 1 and context.is_integer(Poly({monomial: 1})))  # fmt: skip
    rest = value - whole
    if context.is_integer(rest):
        return value
    return whole if rest.constant is not None else whole + context.atom("floor", rest)


@rule("cases")
def cases(context: Context, term: Op) -> Poly:
    for value, guard in guards(term):
        if context.entails(guard):
            return context.normal(value)
    open_questions = (part for when in term.args[1::2] if when != op("otherwise") for part in conjuncts(when))
    split = next((q for q in open_questions if not context.entails(q) and not context.entails(op("not", q))), None)
    return context.opaque(term, question=split)


def undecided(statement: Op, *values: Poly) -> Formula:
    """A statement that could not be shown. Splitting on an atom of `values` might help."""
    return proposition(Atom("statement", statement, values))


@test("for_integers", "for_reals")
def everywhere(context: Context, statement: Op) -> Formula:
    inside, _, body = context.entering(statement)
    return TRUE if inside.entails(body) else undecided(statement)


@test("when")
def guarded(context: Context, statement: Op) -> Formula:
    guard, body = statement.args
    return TRUE if context.assuming(guard).entails(body) else undecided(statement)


@test("untied")
def untied(context: Context, statement: Op) -> Formula:
    return context.formula(op("!=", *statement.args))


@test("maybe_zero")
def natural_in_every_convention(context: Context, statement: Op) -> Formula:
    """Whether 0 is a natural number is left open, in a hypothesis as in a goal."""
    return connect("or", context.formula(op("!=", statement.args[0], ZERO)), undecided(op("maybe_zero", ZERO)))


@test("finite", "invertible")
def never_shown(_context: Context, statement: Op) -> Formula:
    return undecided(statement)
