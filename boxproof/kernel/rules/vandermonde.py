"""Vandermonde's identity with a polynomial weight, which gives the moments of a hypergeometric law.

For real m and n, Σ_{k=0}^r k(k-1)...(k-i+1) C(m, k) C(n, r-k) is m(m-1)...(m-i+1) C(m+n-i, r-i) if
i ≤ r, and 0 otherwise. It is an identity of polynomials in m and n.
"""

from ...terms import Num, Op, Term
from ...terms.tree import ONE, ZERO, div, is_op, mul, op, symbols
from ..algebra.context import Context
from ..algebra.polynomial import NOTHING, UNIT, Poly, falling, total, unknown
from .summation import MAX_DEGREE, Range, differences


def vandermonde(context: Context, inside: Context, body: Term, span: Range) -> Poly | None:
    factors, r, k = _factors(body), span.high, Poly.of(unknown(span.k))
    binomials = [part for part in factors if is_op(part, "binom") and span.k in symbols(part)]
    if len(binomials) != 2 or r is None or span.low not in (NOTHING, UNIT):
        return None
    if span.k in symbols(*(part.args[0] for part in binomials)):
        return None
    weight = inside.normal(mul(*(part for part in factors if part not in binomials)))
    if not weight.in_terms_of(span.k).keys() <= {next(iter((k**i).terms)) for i in range(MAX_DEGREE)}:
        return None
    first, second = ([inside.normal(side) for side in part.args] for part in binomials)
    for (m, chosen), (n, rest) in ((first, second), (second, first)):
        if chosen == k and (rest == r - k or (rest == k and n == r)):  # C(r, k) is C(r, r-k)
            weights = differences(weight, span.k, NOTHING)
            whole = total(c * falling(m, i) * _choose(context, m + n - i, r - i) for i, c in enumerate(weights))
            return whole - weights[0] * _choose(context, n, r) * span.low
    return None


def _factors(term: Term) -> list[Term]:
    match term:
        case Op("mul", parts):
            return [factor for part in parts for factor in _factors(part)]
        case Op("div", (top, bottom)):
            return [*_factors(top), div(ONE, bottom)]
        case Op("pow", (inside, Num(2, 0))):
            return _factors(inside) * 2
    return [term]


def _choose(context: Context, n: Poly, k: Poly) -> Poly:
    return context.normal(op("cases", op("binom", n.term, k.term), op(">=", k.term, ZERO), ZERO, op("otherwise")))
