"""Limits, by asymptotic expansion with an explicit error term.

The variable is written with h → 0+, and each part of the formula is expanded in turn. A division,
logarithm or power goes ahead only if the sign of the leading coefficient is proved, which also shows
that the formula is defined near the point.
"""

from fractions import Fraction
from functools import reduce
from math import factorial

from ...terms import Num, Op, Term
from ...terms.tree import INFINITY, LIMITS, PI, TWO, ZERO, add, div, heads, mul, neg, op, sub, substitute, symbols
from ..algebra.context import Context, rule, test
from ..algebra.polynomial import UNIT, Poly
from ..algebra.solver import TRUE, Formula
from ..budget import GiveUp
from ..definedness import MINUS_INFINITY, conditions, is_integer
from ..derivative import derivative
from .arithmetic import undecided
from .ranges import Stuck
from .series import CONSTANT, RECIPROCAL, Expander, Series, Undecided

_ORDERS = (2, 4, 7)
_SMOOTH = ("sin", "cos", "arctan", "arcsin", "arccos", "Phi", "Phi_inverse")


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
            return expander.limit(_Reader(expander, variable, x).expand(body))
        except Undecided:
            raise
        except GiveUp:
            continue  # the leading terms cancelled, so more are needed
    raise GiveUp("the limit was not found")


class _Reader:
    def __init__(self, expander: Expander, variable: Term, x: Series) -> None:
        self.algebra, self.context, self.variable, self.x = expander, expander.context, variable, x
        self.grows = x.terms == [(RECIPROCAL, UNIT)]

    def expand(self, term: Term) -> Series:
        algebra = self.algebra
        if term == self.variable:
            return self.x
        if not isinstance(term, Op) or self.variable not in symbols(term):
            if not self.context.entails(*conditions(term)):
                raise GiveUp("a constant may be undefined")
            return algebra.constant(self.context.normal(term))
        match term.head, term.args:
            case "add", parts:
                return reduce(algebra.add, map(self.expand, parts))
            case "neg", (inside,):
                return algebra.multiply(algebra.constant(-UNIT), self.expand(inside))
            case "mul", parts:
                return reduce(algebra.multiply, map(self.expand, parts))
            case "div", (top, bottom):
                return algebra.multiply(self.expand(top), algebra.inverse(self.expand(bottom)))
            case "pow", (base, exponent):
                return self.power(base, exponent)
            case "root", (radicand, degree) if self.variable not in symbols(degree) and self.context.entails(
                op(">", degree, ZERO)
            ):
                return self.expand(op("exp", div(op("log", radicand), degree)))
            case "exp", (inside,):
                return algebra.exp(self.expand(inside))
            case "log", (inside,):
                return algebra.log(self.expand(inside))
            case "abs", (inside,):
                value = self.expand(inside)
                return algebra.multiply(algebra.constant(Poly.of(algebra.sign(value))), value)
            case (("min" | "max"), (first, second)):
                gap = op("abs", sub(first, second))
                return self.expand(div(add(first, second, gap if term.head == "max" else neg(gap)), TWO))
            case "binom", (top, Num(count, 0)) if count <= 12:
                return self.expand(div(mul(*(sub(top, Num(step)) for step in range(count))), Num(factorial(count))))
            case "floor", (inside,):
                return algebra.add(self.expand(inside), Series([], CONSTANT))
            case (("sum" | "prod" | "integral"), _) if self.grows:
                return self.expand(self.closed_form(term))
            case head, (inside,) if head in _SMOOTH:
                return self.smooth(head, self.expand(inside))
        raise GiveUp("no expansion is known")

    def far_out(self, term: Term, whole: bool) -> tuple[Context, Term]:
        """The term at a large n. Only a formula that needs it makes n an integer."""
        n = self.context.fresh()
        inside = self.context.assuming(*[is_integer(n)][:whole], op(">=", n, Num(100)), deeper=1)
        return inside, substitute(term, {self.variable: n})

    def closed_form(self, term: Op) -> Term:
        ends = term.args[2:]
        counts = term.head != "integral" and self.variable in symbols(*ends) and "floor" not in heads(*ends)
        inside, renamed = self.far_out(term, whole=counts)
        found = inside.normal(renamed).term if inside.entails(*conditions(renamed)) else term
        if heads(found) & {"sum", "prod", "integral"}:
            raise GiveUp("there is no closed form")
        return substitute(found, {inside.innermost: self.variable})

    def power(self, base: Term, exponent: Term) -> Series:
        algebra, times = self.algebra, self.expand(exponent)
        whole = self.context.normal(exponent).integer if self.variable not in symbols(exponent) else None
        if self.grows and self.variable not in symbols(base) and self.context.entails(*conditions(base)):
            sign = algebra.sign_of(self.context.normal(base))
            if sign == 0 and algebra.limit(times) == 1:
                return Series([])
            inside, steps = self.far_out(exponent, whole=True)
            if sign < 0 and inside.entails(is_integer(steps)):
                return algebra.multiply(Series([], CONSTANT), self.power(neg(base), exponent))
        if whole is None or abs(whole) > 20:
            return algebra.exp(algebra.multiply(times, algebra.log(self.expand(base))))
        factor = self.expand(base) if whole >= 0 else algebra.inverse(self.expand(base))
        return reduce(algebra.multiply, [factor] * abs(whole), algebra.constant(UNIT))

    def smooth(self, head: str, argument: Series) -> Series:
        """Taylor's formula at a finite point, and a bound at infinity."""
        algebra, context = self.algebra, self.context
        centre = algebra.limit(argument)
        if isinstance(centre, int):
            if head in ("sin", "cos"):
                return Series([], CONSTANT)
            if head not in ("Phi", "arctan"):
                raise GiveUp("the argument leaves the domain")
            end = Poly.of(Fraction(1 + centre, 2)) if head == "Phi" else context.normal(PI) * centre / 2
            return algebra.series([(CONSTANT, end)], -argument.terms[0][0])
        u = context.fresh()
        function: Term = op(head, u)
        coefficients = []
        for order in range(algebra.order + 1):
            value = substitute(function, {u: centre.term})
            if not context.entails(*conditions(value)):
                raise GiveUp("the function may not be smooth there")
            coefficients.append(context.normal(value) / factorial(order))
            function = derivative(function, u) if order < algebra.order else function
        return algebra.compose(coefficients[:-1], algebra.add(argument, algebra.constant(-centre)))
