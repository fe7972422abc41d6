"""The value of a tree at a point, computed from the tree as it stands, with no algebra."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import pairwise
from math import comb, factorial, prod
from typing import TypeVar

from ...terms import Num, Op, Sym, Term
from ...terms.tree import COMPARISONS, INFINITY, LIMITS, op
from ..algebra.solver import SIGNS
from ..budget import seconds_left
from ..definedness import MINUS_INFINITY, guards
from . import normal
from .intervals import Arithmetic, Undefined, Unknown, Value

BITS = 120
MAX_FACTORIAL = 3_000
MAX_BLOCKS, BLOCK_GROWTH = 1_000, 32
_HALF = Fraction(1, 2)
_Result = TypeVar("_Result")


class Evaluator:
    """Evaluates closed terms. A subclass supplies the values of variables and of what needs calculus."""

    def __init__(self, bits: int = BITS, max_terms: int = 200_000) -> None:
        self.arithmetic = Arithmetic(bits)
        self.terms_left = max_terms
        self.bound: dict[Term, Value] = {}

    def variable(self, symbol: Sym) -> Value:
        raise Unknown

    def special(self, term: Op) -> Value:
        """A function, a moment, an integral, a limit or a series."""
        raise Unknown

    def settle(self, statement: Op) -> bool:
        """A statement that enclosures cannot decide, such as √2 √2 = 2."""
        raise Unknown

    def value(self, term: Term) -> Value:
        if isinstance(term, Num):
            return term.value
        if isinstance(term, Sym):
            return self.bound[term] if term in self.bound else self.variable(term)
        a, head = self.arithmetic, term.head
        if (
            head in ("call", "E", "Cov", "Pr", "integral", *LIMITS)
            or INFINITY in term.args
            or MINUS_INFINITY in term.args
        ):
            return self.special(term)
        if head in ("sum", "prod"):
            combine, empty = (a.add, 0) if head == "sum" else (a.multiply, 1)
            start: Value = Fraction(empty)
            indices = self.indices(term)
            if head == "sum" and indices[self.terms_left :]:
                return self.long_sum(term, indices)
            return reduce(combine, self.over_range(term, self.value, indices), start)
        if head == "cases":
            return self.value(self.chosen(term))
        if head == "provided":
            # Outside its provisos a derivative may still exist, so nothing is known of it there.
            if not all(map(self.holds, term.args[1:])):
                raise Undefined("the function is not smooth there")
            return self.value(term.args[0])
        return self.apply(head, [self.value(argument) for argument in term.args])

    def apply(self, head: str, values: list[Value]) -> Value:
        a = self.arithmetic
        match head, values:
            case "add", _:
                return reduce(a.add, values)
            case "mul", _:
                return reduce(a.multiply, values)
            case "neg", [x]:
                return a.negate(x)
            case "div", [x, y]:
                return a.divide(x, y)
            case "pow", [x, y]:
                return a.power(x, y)
            case "root", [x, degree]:
                if a.sign(degree) <= 0:
                    raise Undefined("a root needs a positive degree")
                if a.sign(x) < 0 and (a.integer(degree) or 0) % 2 == 0:
                    raise Undefined("an even root of a negative number")
                return a.multiply(Fraction(a.sign(x)), a.power(a.absolute(x), a.divide(Fraction(1), degree)))
            case "abs", [x]:
                return a.absolute(x)
            case "max", _:
                return reduce(a.maximum, values)
            case "min", _:
                return a.negate(reduce(a.maximum, map(a.negate, values)))
            case "floor", [x]:
                return a.floor(x)
            case "delta", [x]:
                return Fraction(a.sign(x) == 0)
            case "factorial", [x]:
                return self.apply("Gamma", [Fraction(self.count(x) + 1)])
            case "Gamma", [x]:
                small = isinstance(x, Fraction) and x.denominator == 1 and 0 < x <= MAX_FACTORIAL
                return Fraction(factorial(self.count(x) - 1)) if small else a.gamma(x)
            case "binom", [n, k]:
                return self.binomial(n, self.count(k))
        return self.transcendental(head, values)

    def transcendental(self, head: str, values: list[Value]) -> Value:
        a = self.arithmetic
        match head, values:
            case "pi", []:
                return a.pi()
            case "exp", [x]:
                return a.exp(x)
            case "log", [x]:
                return a.log(x)
            case (("sin" | "cos" | "arctan"), [x]):
                return a.circular(head, x)
            case "arcsin", [x]:
                cosine = self.apply("root", [a.subtract(Fraction(1), a.multiply(x, x)), Fraction(2)])
                return a.multiply(Fraction(2), a.circular("arctan", a.divide(x, a.add(Fraction(1), cosine))))
            case "arccos", [x]:
                return a.subtract(a.multiply(_HALF, a.pi()), self.transcendental("arcsin", [x]))
            case "Phi", [x]:
                return normal.distribution(a, x)
            case "Phi_inverse", [x]:
                return normal.quantile(a, x)
        raise Unknown

    def count(self, value: Value) -> int:
        whole = self.arithmetic.integer(value)
        if whole is None or whole < 0:
            raise Undefined("a factorial or binomial coefficient needs a whole number")
        return whole

    def binomial(self, n: Value, k: int) -> Value:
        a = self.arithmetic
        if isinstance(n, Fraction) and n.denominator == 1 and n >= 0:
            if min(k, n.numerator - k) * n.numerator.bit_length() < 40_000:
                return Fraction(comb(n.numerator, k))
            return a.divide(a.gamma(n + 1), a.multiply(a.gamma(Fraction(k + 1)), a.gamma(n - k + 1)))
        if k > 200:
            raise Unknown
        start: Value = Fraction(1, prod(range(1, k + 1)))
        return reduce(a.multiply, (a.subtract(n, Fraction(step)) for step in range(k)), start)

    def chosen(self, cases: Op) -> Term:
        for value, guard in list(guards(cases)):
            if self.holds(guard):
                return value
        raise Undefined("no case applies")

    def indices(self, binder: Op) -> range:
        low, high = (self.arithmetic.integer(self.value(end)) for end in binder.args[2:])
        if low is None or high is None:
            raise Undefined("the ends of a range must be integers")
        return range(low, high + 1)

    def long_sum(self, term: Op, indices: range) -> Value:
        """Each block of terms is enclosed at once, with an interval for the index. The blocks grow slowly."""
        a, starts = self.arithmetic, [indices.start]
        while starts[-1] < indices.stop:
            if len(starts) > min(self.terms_left, MAX_BLOCKS):
                raise Unknown
            starts.append(min(starts[-1] + 1 + (starts[-1] - indices.start) // BLOCK_GROWTH, indices.stop))
        sizes = [Fraction(after - first) for first, after in pairwise(starts)]
        blocks = [a.hull(Fraction(first), Fraction(after - 1)) for first, after in pairwise(starts)]
        return reduce(a.add, map(a.multiply, sizes, list(self.over_range(term, self.value, blocks))))

    def over_range(
        self, binder: Op, evaluate: Callable[[Term], _Result], indices: Sequence[Value | int]
    ) -> Iterator[_Result]:
        if indices[self.terms_left :]:
            raise Unknown
        self.terms_left -= len(indices)
        outer = dict(self.bound)
        try:
            for index in indices:
                seconds_left()
                self.bound[binder.args[1]] = Fraction(index) if isinstance(index, int) else index
                yield evaluate(binder.args[0])
        finally:
            self.bound = outer

    def holds(self, statement: Term) -> bool:
        """Every part is evaluated, since a statement with an undefined part is undefined."""
        if not isinstance(statement, Op):
            raise Unknown
        a, head, args = self.arithmetic, statement.head, statement.args
        if head in COMPARISONS:
            signs = a.signs(a.subtract(*map(self.value, args)))
            return signs <= SIGNS[head] if signs <= SIGNS[head] or not signs & SIGNS[head] else self.settle(statement)
        if head in ("and", "or", "not", "implies", "iff"):
            return self.combine(statement)
        match head, args:
            case "in", (x, _):
                return a.integer(self.value(x)) is not None
            case "when", (guard, body):
                return not self.holds(guard) or self.holds(body)
            case "for_integers", _ if INFINITY not in args and MINUS_INFINITY not in args:
                return all(list(self.over_range(statement, self.holds, self.indices(statement))))
            case "defined", (Op("Multinomial"),):
                return True  # its conditions are facts of their own
            case "defined", (x,):
                self.value(x)
                return True
            case (("untied" | "maybe_zero"), (x, *tie)):  # conventions differ at that one value
                if not self.holds(op("!=", x, tie[0] if tie else Num(0))):
                    raise Unknown
                return True
            case (("finite" | "invertible"), _):
                return True  # on finitely many outcomes every mean exists
        return self.settle(statement)

    def combine(self, statement: Op) -> bool:
        parts = [self.holds(part) for part in statement.args]
        match statement.head:
            case "and":
                return all(parts)
            case "or":
                return any(parts)
            case "not":
                return not parts[0]
            case "implies":
                return parts[1] or not parts[0]
        return parts[0] == parts[1]


@lru_cache(maxsize=1024)
def enclosure(term: Term, bits: int = 70) -> tuple[Fraction, Fraction] | None:
    """Rational bounds for a closed term."""
    evaluator = Evaluator(bits, max_terms=5_000)
    try:
        return evaluator.arithmetic.ends(evaluator.value(term))
    except (Unknown, Undefined):
        return None
