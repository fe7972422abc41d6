"""Rough values in floating point. They only choose what to ask the kernel, and never decide a verdict.

Each letter has a fixed value at each trial point, so two formulas can be compared without setting
anything up. An unknown function is a fixed scramble of its arguments.
"""

import math
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from statistics import NormalDist

from ..terms import Num, Op, Sym, Term
from ..terms.tree import INFINITY, is_op, symbols, walk

TRIALS = 6
_OUTCOMES = 3
_MAX_TERMS = 150
_MAX_WORK = 20_000
_NORMAL = NormalDist()
# The arguments whose letters count things: the small ones must not exceed the large ones.
_SMALL = {"sum": 2, "prod": 2, "binom": 1}
_LARGE = {"sum": 3, "prod": 3, "binom": 0, "factorial": 0}

_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "erf")},
    "floor": math.floor, "ceil": math.ceil,
    "add": lambda *parts: math.fsum(parts), "mul": lambda *parts: math.prod(parts), "neg": lambda x: -x,
    "div": lambda x, y: x / y, "pow": math.pow, "root": lambda x, n: math.pow(x, 1 / n), "abs": abs,
    "min": min, "max": max, "percent": lambda x: x / 100, "log_base": math.log, "Gamma": math.gamma,
    "arcsin": math.asin, "arccos": math.acos, "arctan": math.atan, "Phi": _NORMAL.cdf, "Phi_inverse": _NORMAL.inv_cdf,
    "factorial": lambda x: math.gamma(x + 1), "e": lambda: math.e, "pi": lambda: math.pi, "infinity": lambda: math.inf,
    "binom": lambda n, k: math.prod((n - j) / (j + 1) for j in range(min(round(k), 2000))),
    "transpose": lambda x: x, "pm": lambda x: x, "mp": lambda x: -x,
}  # fmt: skip
# Nodes and weights of the tanh-sinh rule on (0, 1), which copes with a singular end.
_NODES = [
    (
        1 / (1 + math.exp(-math.pi * math.sinh(t))),
        math.pi / 16 * math.cosh(t) / math.cosh(math.pi / 2 * math.sinh(t)) ** 2,
    )
    for t in (step / 4 for step in range(-12, 13))
]
# The same for (0, ∞), by the exp-sinh rule.
_TAIL_NODES = [
    (x := math.exp(math.sinh(t)), x * math.cosh(t) / 12) for t in (step / 12 for step in range(-46, 35))
]  # fmt: skip


@lru_cache(maxsize=65536)
def _scramble(*key: object) -> float:
    """A number between 0.15 and 0.85, so that p, 1 - p and their logarithms all make sense."""
    return 0.15 + 0.7 * (zlib.crc32(repr(key).encode()) * 2654435761 % 2**32) / 2**32


class Estimator:
    def __init__(self, terms: Iterable[Term], random: Iterable[Term] = ()) -> None:
        parts = [part for term in terms for part in walk(term) if isinstance(part, Op)]
        self.small = set(symbols(*(part.args[_SMALL[part.head]] for part in parts if part.head in _SMALL)))
        self.large = set(symbols(*(part.args[_LARGE[part.head]] for part in parts if part.head in _LARGE)))
        self.random = {letter.name for letter in random if isinstance(letter, Sym)}
        self.trial, self.outcome, self.work = 0, 0, 0
        self.fixed: dict[Term, float] = {}

    def at(self, term: Term, trial: int, fixed: Mapping[Term, float] | None = None) -> float:
        """NaN where the term has no value."""
        self.trial, self.outcome, self.work, self.fixed = trial, 0, 0, dict(fixed or {})
        try:
            return self.value(term)
        except (ArithmeticError, ValueError, TypeError, KeyError, RecursionError):
            return math.nan

    def agree(self, left: Term, right: Term) -> bool | None:
        """None if too few points give both sides a value."""
        if is_op(left, "interval", "tuple") and is_op(right, left.head) and len(left.args) == len(right.args):
            found = {self.agree(*pair) for pair in zip(left.args, right.args, strict=True)}
            return False if False in found else None if None in found else True
        matches = 0
        for trial in range(TRIALS):
            a = self.at(left, trial)
            b = self.at(right, trial) if math.isfinite(a) else a
            if math.isfinite(a) and math.isfinite(b):
                if not close(a, b):
                    return False
                matches += 1
                if matches == 3:
                    break
        return True if matches > 1 else None

    def value(self, term: Term) -> float:
        self.work += 1
        if isinstance(term, Num):
            return float(term.digits / 10**term.places)
        if isinstance(term, Sym):
            return self.fixed[term] if term in self.fixed else self.letter(term)
        if term.head in _FUNCTIONS:
            return _FUNCTIONS[term.head](*map(self.value, term.args))
        if self.work > _MAX_WORK:
            raise OverflowError
        match term.head, term.args:
            case (("sum" | "prod"), (body, index, low, high)):
                return self.over_range(term.head, body, index, self.value(low), high)
            case "integral", (body, variable, low, high):
                return self.integral(body, variable, self.value(low), self.value(high))
            case "diff", (body, variable):
                x = self.value(variable)
                ends = [self.where(body, variable, x + step * 2e-3) for step in (-2, -1, 1, 2)]
                return (ends[0] - 8 * ends[1] + 8 * ends[2] - ends[3]) / 24e-3
            case "E", (inside,):
                return math.fsum(self.outcomes(inside)) / _OUTCOMES
            case (("Var" | "Cov"), (first, *second)):
                xs, ys = self.outcomes(first), self.outcomes(second[0] if second else first)
                return (
                    math.fsum(x * y for x, y in zip(xs, ys, strict=True)) / _OUTCOMES - sum(xs) * sum(ys) / _OUTCOMES**2
                )
            case "call", (Sym(r"\mathrm{array}"), *_):
                raise ValueError
            case "call", (Sym(r"\#" | r"\sup" | r"\inf" as end), *_):
                return {r"\#": 3.0, r"\sup": 0.8, r"\inf": 0.2}[end]
            case (("call" | "phrase"), (name, *arguments)):
                # Smooth in its arguments, so that it can be integrated and differentiated.
                mixed = sum(_scramble(name, place) * self.value(argument) for place, argument in enumerate(arguments))
                return 0.5 + 0.3 * math.sin(mixed + 9 * (self.letter(name) if isinstance(name, Sym) else 0))
            case "Pr", _:
                return _scramble(self.trial, term, *map(self.value, symbols(term)))
        raise ValueError

    def letter(self, letter: Sym) -> float:
        if letter in self.small:
            return 1.0 + self.trial % 2
        if letter in self.large:
            return 3.0 + int(4 * _scramble(self.trial, letter))
        indices = [self.index(index) for index in letter.sub]
        return _scramble(self.trial, letter.name, self.outcome if letter.name in self.random else 0, *indices)

    def index(self, index: Term) -> object:
        counted = isinstance(index, Num) or any(part in self.fixed for part in walk(index))
        return round(self.value(index), 6) if counted else index

    def where(self, body: Term, variable: Term, value: float) -> float:
        outer = self.fixed
        self.fixed = {**outer, variable: value}
        try:
            return self.value(body)
        finally:
            self.fixed = outer

    def outcomes(self, term: Term) -> list[float]:
        outer, values = self.outcome, []
        for outcome in range(1, _OUTCOMES + 1):
            self.outcome = outcome
            values.append(self.value(term))
        self.outcome = outer
        return values

    def over_range(self, head: str, body: Term, index: Term, low: float, high: Term) -> float:
        count = _MAX_TERMS if high == INFINITY else round(self.value(high) - low) + 1
        if count > _MAX_WORK:
            raise OverflowError
        terms = [self.where(body, index, low + step) for step in range(count)]
        if high == INFINITY and (head == "prod" or abs(terms[-1]) > 1e-9):
            raise OverflowError
        return math.fsum(terms) if head == "sum" else math.prod(terms)

    def integral(self, body: Term, variable: Term, low: float, high: float) -> float:
        if math.isfinite(low) and high == math.inf:
            terms = [weight * self.where(body, variable, low + x) for x, weight in _TAIL_NODES]
            if close(math.fsum(terms), 2 * math.fsum(terms[::2])) and close(terms[-1], 0) and close(terms[0], 0):
                return math.fsum(terms)
        if math.isinf(low) or math.isinf(high):
            raise OverflowError
        return (high - low) * math.fsum(
            weight * self.where(body, variable, low + (high - low) * x) for x, weight in _NODES
        )


def close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-9)
