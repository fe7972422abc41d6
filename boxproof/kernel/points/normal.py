"""Enclosures of the normal distribution function and of its inverse."""

from fractions import Fraction
from statistics import NormalDist

from ..budget import seconds_left
from .intervals import Arithmetic, Undefined, Unknown, Value

_HALF = Fraction(1, 2)
_FAR = 9


def distribution(arithmetic: Arithmetic, x: Value) -> Value:
    if x == 0:
        return _HALF
    low, high = arithmetic.ends(x)
    return arithmetic.hull(_at(arithmetic, low), _at(arithmetic, high)) if low != high else _at(arithmetic, low)


def _density(a: Arithmetic, x: Fraction) -> Value:
    return a.divide(a.exp(-x * x / 2), a.power(a.multiply(Fraction(2), a.pi()), _HALF))


def _at(arithmetic: Arithmetic, x: Fraction) -> Value:
    a = Arithmetic(arithmetic.bits + 80)  # near the far tail, the series cancels against 1/2
    if abs(x) > _FAR:
        # Mills' ratio lies between x/(x²+1) and (x²+2)/(x³+3x).
        size = abs(x)
        tail = a.multiply(_density(a, x), a.hull(size / (size**2 + 1), (size**2 + 2) / (size**3 + 3 * size)))
        return tail if x < 0 else a.subtract(Fraction(1), tail)
    # Φ(x) = 1/2 + φ(x) Σ x^(2n+1)/(2n+1)!!. Once the terms halve, the rest is at most the last one.
    square = a.enclose(x * x)
    term: Value = a.enclose(abs(x))
    total, n = term, 0
    while 2 * n + 3 < 2 * x * x or a.ends(term)[1] > Fraction(1, 2**a.bits):
        n += 1
        term = a.divide(a.multiply(term, square), Fraction(2 * n + 1))
        total = a.add(total, term)
    area = a.multiply(_density(a, x), a.hull(total, a.add(total, term)))
    return a.add(_HALF, area if x > 0 else a.negate(area))


def quantile(arithmetic: Arithmetic, p: Value) -> Value:
    """A guess in floating point, widened until Φ at its two ends is seen to bracket p."""
    a = arithmetic
    if a.sign(p) <= 0 or a.sign(a.subtract(Fraction(1), p)) <= 0:
        raise Undefined("a quantile needs a probability strictly between 0 and 1")
    if p == _HALF:
        return Fraction(0)
    middle = a.ends(p)[0]
    tail = float(min(middle, 1 - middle))
    if not 0 < tail < 1:
        raise Unknown
    guess = Fraction(NormalDist().inv_cdf(tail)) * (1 if middle < _HALF else -1)
    for margin in (Fraction(1, 2**44), Fraction(1, 2**20), Fraction(1, 2**8)):
        seconds_left()
        below, above = (a.signs(a.subtract(_at(a, guess + side * margin), p)) for side in (-1, 1))
        if below == {-1} and above == {1}:
            return a.hull(guess - margin, guess + margin)
    raise Unknown
