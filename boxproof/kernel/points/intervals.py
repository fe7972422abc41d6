"""Real numbers that are either exact rationals or enclosed between two floats, rounded outwards."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from mpmath import libmp
from mpmath.libmp import libmpi

MAX_EXACT_BITS = 40_000
# mpmath rounds a transcendental function in the right direction from a few guard bits. We trust it to fewer.
_GUARD_BITS = 12
_MAX_EXPONENT_BITS = 256


class Unknown(Exception):
    """The value, or the answer to a comparison, could not be found at this precision."""


class Undefined(Exception):
    """The term certainly has no value at this point."""


class Enclosure(NamedTuple):
    low: Any
    high: Any


Value: TypeAlias = Fraction | Enclosure


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _integer_root(value: int, degree: int) -> int | None:
    if value < 2 or degree > value.bit_length():
        return value if value < 2 else None
    root = 1 << -(-value.bit_length() // degree)
    while (better := ((degree - 1) * root + value // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == value else None


class Arithmetic:
    """The precision is passed to every call, so no shared setting of mpmath is touched."""

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def enclose(self, value: Value) -> Enclosure:
        if isinstance(value, Enclosure):
            return value
        return Enclosure(*(libmp.from_rational(value.numerator, value.denominator, self.bits, way) for way in "fc"))

    def _apply(self, function: Callable[..., Any], *values: Value) -> Enclosure:
        found = Enclosure(*function(*map(self.enclose, values), self.bits))
        if libmp.fnan in found:
            raise Unknown
        return found

    def _widened(self, function: Callable[..., Any], *values: Value) -> Enclosure:
        slack = Fraction(1, 2 ** (self.bits - _GUARD_BITS))
        return self._apply(libmpi.mpi_mul, self._apply(function, *values), self.hull(1 - slack, 1 + slack))

    def hull(self, low: Value, high: Value) -> Enclosure:
        return Enclosure(self.enclose(low).low, self.enclose(high).high)

    def add(self, a: Value, b: Value) -> Value:
        if isinstance(a, Fraction) and isinstance(b, Fraction) and _bits(a) + _bits(b) < MAX_EXACT_BITS:
            return a + b
        return self._apply(libmpi.mpi_add, a, b)

    def multiply(self, a: Value, b: Value) -> Value:
        if isinstance(a, Fraction) and isinstance(b, Fraction) and _bits(a) + _bits(b) < MAX_EXACT_BITS:
            return a * b
        return Fraction(0) if 0 in (a, b) else self._apply(libmpi.mpi_mul, a, b)

    def negate(self, a: Value) -> Value:
        return -a if isinstance(a, Fraction) else self._apply(libmpi.mpi_neg, a)

    def subtract(self, a: Value, b: Value) -> Value:
        return self.add(a, self.negate(b))

    def divide(self, a: Value, b: Value) -> Value:
        if self.sign(b) == 0:
            raise Undefined("division by zero")
        return (
            self.multiply(a, 1 / b)
            if isinstance(b, Fraction)
            else self.multiply(a, self._apply(libmpi.mpi_div, Fraction(1), b))
        )

    def signs(self, a: Value) -> set[int]:
        """The signs that the value might have."""
        if isinstance(a, Fraction):
            return {(a.numerator > 0) - (a.numerator < 0)}
        return set(range(libmp.mpf_sign(a.low), libmp.mpf_sign(a.high) + 1))

    def sign(self, a: Value) -> int:
        found = self.signs(a)
        if len(found) > 1:
            raise Unknown
        return found.pop()

    def absolute(self, a: Value) -> Value:
        return abs(a) if isinstance(a, Fraction) else self._apply(libmpi.mpi_abs, a)

    def maximum(self, a: Value, b: Value) -> Value:
        signs = self.signs(self.subtract(a, b))
        if -1 not in signs or 1 not in signs:
            return b if -1 in signs else a
        first, second = self.enclose(a), self.enclose(b)
        return Enclosure(*(x if libmp.mpf_ge(x, y) else y for x, y in zip(first, second, strict=True)))

    def floor(self, a: Value) -> Fraction:
        low, high = (end // 1 for end in self.ends(a))
        if low != high:
            raise Unknown
        return Fraction(low)

    def integer(self, a: Value) -> int | None:
        """The value if it is an integer, and None if it is certainly not."""
        low, high = self.ends(a)
        if low != high and high // 1 >= low:
            raise Unknown
        return low.numerator if low == high and low.denominator == 1 else None

    def ends(self, a: Value) -> tuple[Fraction, Fraction]:
        if isinstance(a, Fraction):
            return a, a
        if any(end in (libmp.finf, libmp.fninf) or abs(end[2]) > MAX_EXACT_BITS for end in a):
            raise Unknown
        return Fraction(*map(int, libmp.to_rational(a.low))), Fraction(*map(int, libmp.to_rational(a.high)))

    def power(self, base: Value, exponent: Value) -> Value:
        whole = exponent.numerator if isinstance(exponent, Fraction) and exponent.denominator == 1 else None
        if whole is not None and whole < 0:
            return self.divide(Fraction(1), self.power(base, Fraction(-whole)))
        if (
            whole is not None
            and isinstance(base, Fraction)
            and (base in (-1, 0, 1) or _bits(base) * whole < MAX_EXACT_BITS)
        ):
            return base ** (whole if abs(base) != 1 else whole % 2) if base else Fraction(whole == 0)
        if whole is not None and whole < 1000:
            return self._widened(lambda x, bits: libmpi.mpi_pow_int(x, whole, bits), base)
        sign = self.sign(base)
        if sign < 0:
            if (whole := self.integer(exponent)) is None:
                raise Undefined("a negative base has a fractional exponent")
            return self.multiply(Fraction((-1) ** (whole % 2)), self.power(self.negate(base), exponent))
        if sign == 0:
            if self.sign(exponent) < 0:
                raise Undefined("zero has a negative exponent")
            return Fraction(self.sign(exponent) == 0)
        if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator > 1:
            top, bottom = (_integer_root(part, exponent.denominator) for part in (base.numerator, base.denominator))
            if top and bottom:
                return self.power(Fraction(top, bottom), Fraction(exponent.numerator))
        if exponent == Fraction(1, 2):
            return self._widened(libmpi.mpi_sqrt, base)
        return self.exp(self.multiply(exponent, self.log(base)))

    def exp(self, a: Value) -> Value:
        """Beyond ±2^256 the exponent is only bounded on one side, so a power tower costs nothing."""
        if a == 0:
            return Fraction(1)
        low, high = self.enclose(a)
        cap = libmp.from_man_exp(1, _MAX_EXPONENT_BITS)
        floor = libmp.mpf_neg(cap)
        clamped = (cap if libmp.mpf_gt(end, cap) else floor if libmp.mpf_lt(end, floor) else end for end in (low, high))
        found = self._widened(libmpi.mpi_exp, Enclosure(*clamped))
        return Enclosure(
            libmp.fzero if libmp.mpf_lt(low, floor) else found.low,
            libmp.finf if libmp.mpf_gt(high, cap) else found.high,
        )

    def log(self, a: Value) -> Value:
        if 1 not in self.signs(a):
            raise Undefined("the logarithm of a number that is not positive")
        self.sign(a)
        return Fraction(0) if a == 1 else self._widened(libmpi.mpi_log, a)

    def pi(self) -> Value:
        return self._widened(libmpi.mpi_pi)

    def circular(self, name: str, a: Value) -> Value:
        if a == 0:
            return Fraction(name == "cos")
        if max(map(abs, self.ends(a))) > 10**30:
            raise Unknown
        return self._widened({"sin": libmpi.mpi_sin, "cos": libmpi.mpi_cos, "arctan": libmpi.mpi_atan}[name], a)

    def gamma(self, a: Value) -> Value:
        if self.sign(a) <= 0:
            raise Undefined("Γ is taken only of positive numbers")
        if self.ends(a)[1] > 10**30:
            raise Unknown
        return self._widened(libmpi.mpi_gamma, a)
