"""Factorials, binomial coefficients and the gamma function.

All become Γ at positive arguments, where Γ(x + 1) = x Γ(x) holds. A step down is taken only if the
new argument is proved positive.
"""

from fractions import Fraction
from math import factorial

from ...terms import Op
from ...terms.tree import PI, op
from ..algebra.context import Context, rule
from ..algebra.polynomial import NOTHING, UNIT, Poly, falling
from ..budget import GiveUp
from .powers import magnitude, sign_question

MAX_STEPS = 60
MAX_FACTORIAL = 5_000


@rule("Gamma", "factorial")
def gamma_rule(context: Context, term: Op) -> Poly:
    return gamma(context, context.normal(term.args[0]) + int(term.head == "factorial"))


def gamma(context: Context, value: Poly) -> Poly:
    """Γ(value), in terms of Γ(x + c) with 0 < c ≤ 1 where that is possible."""
    if (whole := value.integer) is not None:
        if not 0 < whole <= MAX_FACTORIAL:
            raise GiveUp("the factorial is out of range")
        return Poly.of(factorial(whole - 1))
    factor = UNIT
    for _ in range(MAX_STEPS):
        offset = value.terms.get((), 0)
        if offset <= 0:
            factor, value = factor / value, value + 1
        elif offset > 1 and context.holds(value - 1, ">"):
            factor, value = factor * (value - 1), value - 1
        else:
            break
    if value.constant == Fraction(1, 2):
        return factor * magnitude(context, context.normal(PI), Fraction(1, 2))
    stuck = sign_question(value - 1, ">") if offset > 1 else None
    return factor * context.opaque(op("Gamma", value.term), value, kind="gamma", question=stuck)


@rule("binom")
def binomial(context: Context, term: Op) -> Poly:
    """n (n-1) ... (n-k+1) / k!, for any real n and a whole k ≥ 0."""
    n, k = map(context.normal, term.args)
    if (count := k.integer) is not None and count <= MAX_STEPS:
        return falling(n, count) / factorial(max(count, 0))
    if context.holds(n - k + 1, ">"):
        return gamma(context, n + 1) / gamma(context, k + 1) / gamma(context, n - k + 1)
    if context.is_integer(n) and context.holds(n, ">=") and context.holds(k - n, ">"):
        return NOTHING
    return context.atom("binom", n, k, question=sign_question(n - k + 1, ">"))
