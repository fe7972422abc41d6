"""Look for points that satisfy the hypotheses, and among them for the simplest counterexample."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice, product
from random import Random

from ...terms import Sym, Term
from ...terms.tree import (
    COMPARISONS,
    ORDERINGS,
    TWO,
    add,
    conjuncts,
    div,
    is_op,
    neg,
    number,
    op,
    sub,
    substitute,
    symbols,
)
from ..algebra.context import Context
from ..algebra.polynomial import NOTHING, Poly, unknown
from ..budget import GiveUp
from ..definedness import conditions
from ..problem import Problem
from ..proposals import integer_solutions
from .evaluation import BITS, Evaluator, enclosure
from .intervals import Undefined, Unknown
from .point import Calculus, Point

# "Simpler" means earlier in this list: a reader checks 0, 1 and 2 by eye, and halves with little more work.
_ORDER = "1 2 0 -1 1/2 3 1/4 3/4 -2 4 1/3 2/3 -1/2 3/2 5 1/10 9/10 6 7 10 -3 1/20 19/20"
_SIMPLE = tuple(map(Fraction, _ORDER.split()))
_EXTREME = tuple(
    value
    for size in (20, 100, 1000, 2500, 10**5, 10**6, 10**9, 10**20, 10**40, 10**100)
    for value in (Fraction(size), Fraction(1, size), Fraction(-size), 1 - Fraction(1, size))
)
_SWEEP = (*map(Fraction, range(11, 100, 2)), *(Fraction(step, 31) for step in range(-62, 63)))
Values = Mapping[Term, Term]
Proposal = tuple[Values, int]
"""Values for the variables, and a seed for the sequences and the laws."""


class Search:
    """Proposes points for some facts. It trusts no proposal: each is confirmed by evaluation."""

    def __init__(self, problem: Problem, facts: Iterable[Term], context: Context, calculus: Calculus) -> None:
        self.problem, self.context, self.calculus = problem, context, calculus
        self.facts = list(dict.fromkeys(f for fact in facts for f in (*conditions(fact), fact)))
        counts = {count for law in problem.model.laws for count in law.counts}
        letters = symbols(problem.claim, *self.facts)
        self.variables = [letter for letter in letters if letter not in problem.model.random - counts]
        self.solved = self._solutions()
        self.free = [letter for letter in self.variables if letter not in self.solved]
        self._pools: dict[tuple[Sym, tuple[Fraction, ...]], list[Term]] = {}

    def _solutions(self) -> dict[Term, list[Term]]:
        """Random values miss an equation, so each is solved for a letter that the earlier ones do not fix."""
        equations = [part for fact in self.facts for part in conjuncts(fact) if is_op(part, "=")]
        solved: dict[Term, list[Term]] = {}
        if not equations:
            return solved
        context = Context(self.problem.model).assuming(*(fact for fact in self.facts if is_op(fact, "in", *ORDERINGS)))
        for equation in equations:
            for letter, (solution, *_) in solved.items():
                equation = op("=", *(substitute(side, {letter: solution}) for side in equation.args))
            try:
                zero = context.normal(sub(*equation.args)).fraction[0]
            except GiveUp:
                continue
            letters = [x for x in self.variables if x not in solved and not self.problem.model.is_random(zero.term)]
            options = ((x, roots) for x in letters if (roots := _roots(zero, x)))
            best = min(options, key=lambda found: (len(found[1]), unknown(found[0]) in context.integers), default=None)
            solved.update([best] if best else [])
        return solved

    def pool(self, letter: Sym, candidates: tuple[Fraction, ...] = _SIMPLE) -> list[Term]:
        """The candidates that the facts about this letter alone allow, then values at and near its bounds."""
        if (letter, candidates) not in self._pools:
            own = self._own_facts[letter]
            bounds = [
                ends[0]
                for fact in own
                if is_op(fact, *COMPARISONS)
                for side in fact.args
                if (ends := enclosure(side)) and ends[0] == ends[1]
            ]
            near = [value for a in bounds for value in (a, a + 1, a - 1, a + 2, *((a + b) / 2 for b in bounds))]
            allowed = _allowed(letter, tuple(own), tuple(dict.fromkeys((*candidates, *near))))
            self._pools[letter, candidates] = allowed
        return self._pools[letter, candidates]

    @cached_property
    def _own_facts(self) -> dict[Sym, list[Term]]:
        found: dict[Sym, list[Term]] = {letter: [] for letter in self.free}
        for fact in (*self.facts, *(c for c in conditions(self.problem.claim) if is_op(c, "in"))):
            letters = symbols(fact)
            if len(letters) == 1 and letters[0] in found and is_op(fact, *COMPARISONS, "in", "or", "maybe_zero"):
                found[letters[0]].append(fact)
        return found

    def random(self, count: int, start: int = 0) -> Iterator[Proposal]:
        for seed in range(start, start + count):
            generator = Random(seed)
            pools = [self.pool(letter)[: (6, 9, 30)[seed % 3]] for letter in self.free]
            if all(pools):
                yield dict(zip(self.free, map(generator.choice, pools), strict=True)), seed

    def grid(self, count: int) -> Iterator[Proposal]:
        """Every combination of the simplest values, which covers the boundaries."""
        width = max(2, int(count ** (1 / max(len(self.free), 1))))
        for seed, values in enumerate(islice(product(*(self.pool(letter)[:width] for letter in self.free)), count)):
            yield dict(zip(self.free, values, strict=True)), seed

    def extremes(self) -> Iterator[Proposal]:
        """One variable very large or very small, a lone one at many values, or two integers that solve an equation."""
        candidates = (*_EXTREME, *(_SWEEP if len(self.free) == 1 else ()))
        for values, seed in self.random(1 if len(self.free) == 1 else 3):
            for letter in self.free:
                yield from (({**values, letter: value}, seed) for value in self.pool(letter, candidates))
        claim = self.problem.claim
        if is_op(claim, "!=") and len(self.free) == 2 and all(unknown(x) in self.context.integers for x in self.free):
            for solution in integer_solutions(sub(*claim.args), tuple(self.free)):
                yield dict(zip(self.free, solution, strict=True)), 0

    def suggested(self, goal: Term | None = None, seconds: float = 0.25) -> Iterator[Proposal]:
        """z3's models of the facts and the denied goal. To z3 a function is only an unknown, so they may be wrong."""
        try:
            # Contexts are shared and remember what they normalise, so it must be defined in them.
            context = self.context.assuming(*conditions(goal)) if goal else self.context
            goals = [context.denial(goal)] if goal else []
        except GiveUp:
            return
        for whole in (False, True)[: 1 + bool(context.integers)]:
            model = context.satisfy(*goals, seconds=seconds, whole=whole, model=True).model
            if model is not None:
                found = {atom.term: number(value) for atom, value in model.items()}
                for seed in range(2):
                    yield (
                        {letter: found.get(letter) or (self.pool(letter) or [number(0)])[0] for letter in self.free},
                        seed,
                    )

    def point(self, values: Values, seed: int, bits: int = BITS) -> Point | None:
        """The point, if every fact certainly holds there."""
        point = Point(self.problem, values, seed, self.calculus, bits)
        try:
            for letter, solutions in reversed(self.solved.items()):
                solution = solutions[seed % len(solutions)]
                value = point.value(solution)
                point.values[letter] = (
                    number(value) if isinstance(value, Fraction) else substitute(solution, point.values)
                )
            return point if all(map(point.surely, self.facts)) else None
        except (Unknown, Undefined, GiveUp):
            return None

    def witness(self) -> Point | None:
        proposals = (p for source in (self.random(4), self.suggested(), self.random(200, 4)) for p in source)
        points = filter(None, (self.point(*proposal) for proposal in proposals))
        return next((point for point in points if point.has_room_for(self.problem.claim)), None)

    def falsifies(self, values: Values, seed: int, bits: int = BITS) -> Point | None:
        point = self.point(values, seed, bits)
        if point is None:
            return None
        claim = self.problem.claim
        point.exact = not self.variables or not all(is_op(part, "=") for part in conjuncts(claim))
        try:
            found = not point.surely(claim) and all(map(point.surely, self.problem.coincidences))
            return point if found and point.satisfies_schemas() else None
        except (Unknown, Undefined):
            return None

    def counterexample(self, proposals: Iterable[Proposal], bits: int = BITS) -> Point | None:
        """The first proposal that falsifies the claim, made simpler one variable at a time."""
        for values, seed in proposals:
            if point := self.falsifies(values, seed, bits):
                # A simpler value for one variable may allow a simpler one for an earlier variable.
                for letter in (*self.free, *self.free[:-1]):
                    pool = self.pool(letter)
                    simpler = pool[: pool.index(values[letter])] if values[letter] in pool else pool
                    for candidate in simpler[:8]:
                        if better := self.falsifies({**values, letter: candidate}, seed, bits):
                            point, values = better, {**values, letter: candidate}
                            break
                return point
        return None


def _roots(zero: Poly, letter: Sym) -> list[Term]:
    """The solutions of a linear or quadratic equation."""
    groups = zero.in_terms_of(letter)
    a, b, c = (groups.pop(((unknown(letter), degree),) if degree else (), NOTHING) for degree in (2, 1, 0))
    if groups or not (a.terms or b.terms):
        return []
    if not a.terms:
        return [div((-c).term, b.term)]
    radical = op("root", (b * b - a * c * 4).term, TWO)
    return [div(add((-b).term, part), (a * 2).term) for part in (radical, neg(radical))]


@lru_cache(maxsize=2048)
def _allowed(letter: Sym, facts: tuple[Term, ...], candidates: tuple[Fraction, ...]) -> list[Term]:
    def allows(value: Fraction) -> bool:
        evaluator = Evaluator(max_terms=500)
        evaluator.bound[letter] = value
        try:
            return all(map(evaluator.holds, facts))
        except Undefined:
            return False
        except Unknown:
            return not any(is_op(fact, "maybe_zero") for fact in facts)

    return [number(value) for value in candidates if allows(value)]
