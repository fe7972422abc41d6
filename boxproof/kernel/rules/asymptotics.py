"""The asymptotic expansion of a formula, part by part.

A division, logarithm or power goes ahead only if the sign of the leading coefficient is proved, which
also shows that the formula is defined near the point.
"""

from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import factorial

from ...terms import Num, Op, Term
from ...terms.tree import ONE, PI, TWO, ZERO, add, div, heads, is_op, mul, neg, op, power, sub, substitute, symbols
from ..algebra.context import Context
from ..algebra.polynomial import UNIT, Poly
from ..budget import GiveUp
from ..definedness import conditions, is_integer
from ..derivative import density, derivative, extremum_by_abs
from .series import CONSTANT, RECIPROCAL, Expander, Series

_MULTIPLICATIVE = ("mul", "div", "pow", "factorial", "Gamma", "binom")
_SMOOTH = ("sin", "cos", "arctan", "arcsin", "arccos", "Phi", "Phi_inverse")


class Reader:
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
        if term.head in _MULTIPLICATIVE and self.grows and self.has_factorial(term):
            return algebra.exp(self.logarithm(term))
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
                return self.expand(extremum_by_abs(term.head, first, second))
            case "binom", (top, Num(count, 0)) if count <= 12:
                return self.expand(div(mul(*(sub(top, Num(step)) for step in range(count))), Num(factorial(count))))
            case "floor", (inside,):
                return algebra.add(self.expand(inside), Series([], CONSTANT))
            case (("sum" | "prod" | "integral"), _) if self.grows:
                return self.expand(self.closed_form(term))
            case head, (inside,) if head in _SMOOTH:
                return self.smooth(head, inside)
        raise GiveUp("no expansion is known")

    def has_factorial(self, term: Term) -> bool:
        match term:
            case Op("binom", (_, Num())):
                return False
            case Op("factorial" | "Gamma" | "binom"):
                return self.variable in symbols(term)
        return is_op(term, *_MULTIPLICATIVE) and any(map(self.has_factorial, term.args))

    def logarithm(self, term: Term) -> Series:
        """Of a product of positive factors. Stirling's formula gives those that are too large for any scale."""
        algebra = self.algebra
        match term:
            case Op("mul", parts):
                return reduce(algebra.add, map(self.logarithm, parts))
            case Op("div", (top, bottom)):
                return self.logarithm(mul(top, power(bottom, neg(ONE))))
            case Op("pow", (base, exponent)):
                return algebra.multiply(self.expand(exponent), self.logarithm(base))
            case Op("binom", (n, k)):
                return self.logarithm(div(op("factorial", n), mul(op("factorial", k), op("factorial", sub(n, k)))))
            case Op("factorial" | "Gamma", (z,)) if self.variable in symbols(z):
                inside, count = self.far_out(z, whole=True)
                if term.head == "factorial" and not inside.entails(is_integer(count)):
                    raise GiveUp("the factorial is undefined")
                size, half = self.expand(z), div(ONE if term.head == "factorial" else neg(ONE), TWO)
                if algebra.limit(size) != 1:
                    raise GiveUp("the argument does not grow")
                stirling = add(mul(add(z, half), op("log", z)), neg(z), div(op("log", mul(TWO, PI)), TWO))
                return algebra.add(self.expand(stirling), Series([], -size.terms[0][0]))
        return algebra.log(self.expand(term))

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

    def smooth(self, head: str, inside: Term) -> Series:
        """Taylor's formula at a finite point, and a bound at infinity. There Φ has Mills' ratio."""
        algebra, context, argument = self.algebra, self.context, self.expand(inside)
        centre = algebra.limit(argument)
        if isinstance(centre, int):
            if head in ("sin", "cos"):
                return Series([], CONSTANT)
            if head not in ("Phi", "arctan"):
                raise GiveUp("the argument leaves the domain")
            end = Poly.of(Fraction(1 + centre, 2)) if head == "Phi" else context.normal(PI) * centre / 2
            size = argument.terms[0][0]
            if head == "Phi":
                with suppress(GiveUp):
                    tail = self.expand(neg(div(density(inside), inside)))
                    tail = algebra.multiply(tail, Series([(CONSTANT, UNIT)], -size * 2))
                    return algebra.add(algebra.constant(end), tail)
            return algebra.series([(CONSTANT, end)], -size)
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
