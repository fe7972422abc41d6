"""A point: values for the variables, tables for the sequences, and a small law for what is random."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from random import Random
from typing import TypeVar

from ...terms import Op, Sym, Term
from ...terms.tree import heads, is_op, mul, number, op, substitute, walk
from ..model import name, row
from ..problem import Problem
from .evaluation import BITS, Evaluator
from .intervals import Undefined, Unknown, Value

MAX_SOURCES = 5
OUTCOMES = 3
_ENTRIES = tuple(map(Fraction, ("1", "2", "3", "0", "-1", "1/2", "1/4", "3/4", "5", "-2")))
_DRAWS = (_ENTRIES[:5], _ENTRIES[:4], _ENTRIES[:5], _ENTRIES[:4], _ENTRIES[5:8])  # the last suits 0 < X < 1
_Result = TypeVar("_Result")

Calculus = Callable[[Op], Term | bool | None]
"""Gives a proved closed form of a term without variables, or the truth of such a statement."""


class _Unchosen(Exception):
    """The value depends on a source of randomness whose outcome is not fixed yet."""


class _NoEntry(Unknown):
    """No value was found that the hypotheses allow for an element of a sequence."""


class Point(Evaluator):
    def __init__(
        self, problem: Problem, values: Mapping[Term, Term], seed: int, calculus: Calculus, bits: int = BITS
    ) -> None:
        super().__init__(bits, max_terms=200_000 if not values else 3_000)
        self.problem, self.values, self.seed, self.calculus = problem, dict(values), seed, calculus
        self.model = problem.model
        self.entries: dict[Term, Fraction] = {}
        self.laws: dict[tuple[object, Term], dict[int, Fraction]] = {}
        self.outcome: dict[object, int] = {}
        self.exact = True
        """Whether to call on algebra where enclosures overlap."""
        self._known: dict[Term, Value] = {}
        self._counts = {count for law in self.model.laws for count in law.counts}

    def variable(self, symbol: Sym) -> Value:
        if symbol in self.model.random and symbol not in self._counts:
            return self._random(symbol)
        if symbol not in self._known:
            if symbol not in self.values:
                raise Unknown
            self._known[symbol] = self.value(self.values[symbol])
        return self._known[symbol]

    def special(self, term: Op) -> Value:
        if term.head == "call":
            indices = [self.value(index) for index in row(term)]
            if not all(isinstance(index, Fraction) for index in indices):
                raise Unknown
            element = op("call", name(term), *(number(index) for index in indices if isinstance(index, Fraction)))
            is_random = name(term) in self.model.random and name(term) not in self._counts
            return self._random(element) if is_random else self._entry(element)
        if term.head in ("E", "Cov", "Pr") and not self._counts & set(walk(term)):
            return self._moment(term)
        form = self.calculus(self._closed(term))
        if form is None or isinstance(form, bool):
            raise Unknown
        return self.value(form)

    def settle(self, statement: Op) -> bool:
        truth = self.calculus(self._closed(statement)) if self.exact else None
        if not isinstance(truth, bool):
            raise Unknown
        return truth

    def _closed(self, term: Op) -> Op:
        values = {symbol: value for symbol, value in self.values.items() if symbol not in self.model.random}
        indices = {letter: number(value) for letter, value in self.bound.items() if isinstance(value, Fraction)}
        if len(indices) < len(self.bound):
            raise Unknown
        found = substitute(term, values | indices)
        if self.model.laws:
            return op("under", found, *(op("=", *pair) for pair in values.items()))
        return found if isinstance(found, Op) else term

    def surely(self, statement: Term) -> bool:
        """Whether the statement holds for every outcome."""
        return all(truth for _, truth in self._outcomes(lambda: self.holds(statement)))

    def _entry(self, element: Op) -> Fraction:
        """An element of a sequence, chosen when it is first needed so that its hypotheses hold."""
        if element not in self.entries:
            instances = [found for schema in self.problem.schemas for found in schema.instances(element)]
            pool = list(_ENTRIES[: 3 if self.seed % 2 else None])
            Random(f"{self.seed}{element}").shuffle(pool)
            before = dict(self.entries)
            for candidate in (*pool, *_ENTRIES):
                self.entries = before | {element: candidate}
                try:
                    if all(self.surely(instance) for instance in instances):
                        return candidate
                except (Undefined, RecursionError):
                    continue
            self.entries = before
            raise _NoEntry
        return self.entries[element]

    def _random(self, variable: Term) -> Fraction:
        """Each independent variable or row has a source of its own, and the others share one."""
        family, model = name(variable), self.model
        rows = [group for group in (*model.independent_rows, *model.exchangeable_rows) if family in group]
        alone = any(family in group for group in model.independent)
        # A variable that is not declared independent may depend on one that is.
        partner = min(model.independent[0], key=repr) if model.independent and self.seed % 3 else None
        source = (family if alone else partner, row(variable) if rows else None)
        if source not in self.outcome:
            raise _Unchosen(source)
        law_of = family if any(family in group for group in model.exchangeable_rows) else variable
        value = Random(f"{self.seed}{law_of}{self.outcome[source]}").choice(_DRAWS[self.seed % len(_DRAWS)])
        self.laws.setdefault((source, variable), {})[self.outcome[source]] = value
        return value

    def _outcomes(self, compute: Callable[[], _Result]) -> Iterator[tuple[Fraction, _Result]]:
        """The result for every outcome of the sources that it turns out to depend on, with its chance."""
        outer, bound = self.outcome, dict(self.bound)
        pending: list[dict[object, int]] = [{}]
        found = []
        try:
            while pending:
                self.outcome, self.bound = pending.pop(), dict(bound)
                try:
                    found.append((Fraction(1, OUTCOMES ** len(self.outcome)), compute()))
                except _Unchosen as unchosen:
                    if len(self.outcome) >= MAX_SOURCES:
                        raise Unknown from None
                    pending += [self.outcome | {unchosen.args[0]: choice} for choice in range(OUTCOMES)]
        finally:
            self.outcome, self.bound = outer, bound
        return iter(found)

    def _moment(self, term: Op) -> Value:
        a = self.arithmetic
        match term.head, term.args:
            case "Cov", (x, y):
                return a.subtract(
                    self.value(op("E", mul(x, y))), a.multiply(self.value(op("E", x)), self.value(op("E", y)))
                )
            case "Pr", (Op("given", (event, condition)),):
                return a.divide(self.value(op("Pr", op("and", event, condition))), self.value(op("Pr", condition)))
            case "Pr", (event,) if self.model.is_random(event) and "union" not in heads(event):
                return sum(
                    (chance for chance, truth in self._outcomes(lambda: self.holds(event)) if truth), Fraction(0)
                )
            case "E", (x,):
                return reduce(
                    a.add, (a.multiply(chance, value) for chance, value in self._outcomes(lambda: self.value(x)))
                )
        raise Unknown

    def has_room_for(self, claim: Term) -> bool:
        """Hypotheses on every index must be possible at the indices that the claim uses."""
        try:
            if self.problem.schemas:
                self.exact = False
                self.surely(claim)
        except (Unknown, Undefined) as reason:
            return not isinstance(reason, _NoEntry)
        return True

    def satisfies_schemas(self) -> bool:
        """Hypotheses on every row also bind the random rows that were looked at."""
        elements = [variable for _, variable in self.laws if is_op(variable, "call")]
        return all(
            self.surely(found) for e in elements for schema in self.problem.schemas for found in schema.instances(e)
        )
