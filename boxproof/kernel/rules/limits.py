"""Limits, by asymptotic expansion with an explicit error term, as the variable's distance h → 0+."""

from ...terms import Op
from ...terms.tree import INFINITY, LIMITS
from ..algebra.context import Context, rule, test
from ..algebra.polynomial import Poly
from ..algebra.solver import TRUE, Formula
from ..budget import GiveUp
from ..definedness import MINUS_INFINITY
from .arithmetic import undecided
from .asymptotics import Reader
from .ranges import Stuck
from .series import CONSTANT, RECIPROCAL, Expander, Undecided

_ORDERS = (2, 4, 7)


@rule(*LIMITS)
def limit(context: Context, term: Op) -> Poly:
    try:
        values = [_limit_from(context, term, side) for side in _sides(term)]
    except Undecided as stuck:
        return context.opaque(term, question=stuck.question)
    except GiveUp:
        return context.opaque(term)
    finite = [value for value in values if isinstance(value, Poly)]
    return (
        finite[0] if len(finite) == len(values) and context.holds(finite[0] - finite[-1], "=") else context.opaque(term)
    )


@test("diverges")
def diverges(context: Context, statement: Op) -> Formula:
    term, direction = statement.args
    sign = context.normal(direction).integer
    holds = isinstance(term, Op) and all(_limit_from(context, term, side) == sign for side in _sides(term))
    return TRUE if holds else undecided(statement)


def tendency(context: Context, term: Op) -> Poly | int | None:
    """A limit from one side, ±1 for an infinite one, and None if it is not found."""
    try:
        return _limit_from(context, term, _sides(term)[0])
    except Undecided as stuck:
        raise Stuck(stuck.question) from None
    except GiveUp:
        return None


def _sides(term: Op) -> tuple[int, ...]:
    if term.args[2] in (INFINITY, MINUS_INFINITY):
        return (1 if term.args[2] == INFINITY else -1,)
    return {"limit": (1, -1), "limit_above": (1,), "limit_below": (-1,)}[term.head]


def _limit_from(context: Context, term: Op, side: int) -> Poly | int:
    """The limit, or ±1 for an infinite one."""
    body, variable, point = term.args
    for order in _ORDERS:
        expander = Expander(context, order)
        if point in (INFINITY, MINUS_INFINITY):
            x = expander.series([(RECIPROCAL, Poly.of(side))])
        else:
            x = expander.series([(CONSTANT, context.normal(point)), (-RECIPROCAL, Poly.of(side))])
        try:
            return expander.limit(Reader(expander, variable, x).expand(body))
        except Undecided:
            raise
        except GiveUp:
            continue  # the leading terms cancelled, so more are needed
    raise GiveUp("the limit was not found")
