"""Rewrite a formula in the operations that a machine has.

A few shapes have a library routine of their own, which computes the same function without losing
digits. These patterns are all that `numeric` trusts beyond the proofs and the libraries.
"""

from functools import reduce

from boxproof.terms import Num, Op, Term
from boxproof.terms.tree import ONE, TWO, ZERO, E, add, div, is_op, mul, neg, op, power, rebuilt, sub, symbols

_OTHERWISE = op("otherwise")


def in_primitives(term: Term) -> Term:
    return rebuilt(rebuilt(rebuilt(term, _binomial), _routine), _in_pairs)


def _binomial(term: Term) -> Term:
    """A term of the binomial law, and its sums."""
    match term:
        case Op("mul", (Op("binom", (n, k)), Op("pow", (p, _)), _)) if term == mul(
            op("binom", n, k), power(p, k), power(sub(ONE, p), sub(n, k))
        ):
            return op("mass", k, n, p)
        case Op("sum", (Op("mass", (j, n, p)), index, low, high)) if j == index and j not in symbols(n, p):
            if low == ZERO:
                return op("cases", op("betaincc", add(high, ONE), sub(n, high), p), op("<", high, n), ONE, _OTHERWISE)
            if high == n:
                return op("cases", op("betainc", low, add(sub(n, low), ONE), p), op(">", low, ZERO), ONE, _OTHERWISE)
        case Op("sum", (Op("mul", (Op("binom", (n, j)), chance)), index, low, high)):
            if (j, low, chance) == (index, ZERO, power(TWO, neg(n))) and j not in symbols(n):
                return op("coin_tail", high, n)
    return term


def _routine(term: Term) -> Term:
    match term:
        case Num(digits, places) if places:
            return div(Num(digits), Num(10**places))
        case Op("pow", (base, exponent)) if base == E:
            return op("exp", exponent)
        case Op("pow", (base, Num() as exponent)):
            return op("whole_power", base, exponent)
        case Op("root", (x, Num(2, 0))):
            return op("sqrt", x)
        case Op("add", (Num(1, 0), Op("neg", (Op("exp", (x,)),)))):
            return neg(op("expm1", x))
        case Op("add", (Num(1, 0), Op("neg", (Op("erf", (x,)),)))):
            return op("erfc", x)
        case Op("log", (Op("add", (Num(1, 0), x)),)):
            return op("log1p", x)
        case Op("in", (x, Op("integers"))):
            return op("is_integer", x)
        case Op("in", (x, Op("reals"))):
            return op("=", sub(x, x), ZERO)  # false of infinity and of NaN
    return term


def _in_pairs(term: Term) -> Term:
    """Operators take two operands, from the left. A case distinction has one condition."""
    match term:
        case Op("add", parts):
            return reduce(lambda a, b: op("sub", a, *b.args) if is_op(b, "neg") else op("add", a, b), parts)
        case Op("mul" | "and" | "min" | "max" as head, parts):
            return reduce(lambda a, b: op(head, a, b), parts)
        case Op("cases", (value, Op("otherwise"))):
            return value
        case Op("cases", (value, condition, *others)) if others:
            return op("cases", value, condition, _in_pairs(op("cases", *others)))
    return term
