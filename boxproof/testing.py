"""Test a Python function against a proved formula. This needs Hypothesis: install `boxproof[testing]`."""

import inspect
import math
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice, product
from random import Random
from typing import Any

try:
    import hypothesis
    from hypothesis import strategies as st
    from hypothesis.errors import NoSuchExample, Unsatisfiable
except ModuleNotFoundError as error:
    error.add_note("boxproof.testing needs Hypothesis; install boxproof with its extra `testing`")
    raise

from .authoring import Result, load
from .errors import BoxproofError
from .kernel.budget import GiveUp
from .kernel.definedness import is_integer
from .kernel.points.evaluation import Evaluator
from .kernel.points.intervals import Undefined, Unknown
from .kernel.problem import prepare
from .terms import Sym, Term, latex
from .terms.tree import COMPARISONS, ZERO, both_signs, conjuncts, heads, is_op, op, sub, substitute, symbols

Point = dict[Term, Fraction]

_ABOUT_THE_MODEL = frozenset({"defined", "call", "Pr", "E", "Cov"})
_BITS = (200, 2400)
_MAX_TERMS = 300
_NEGLIGIBLE = Fraction(sys.float_info.min)
_SMALL_POINTS = 2000
_NEAR = 20
"""Integers this close to a bound are drawn more often than the others."""


def assert_implements(
    function: Callable[..., Any],
    result: Result | str,
    *,
    letters: Mapping[str, str] | None = None,
    given: str = "",
    rel_tol: float = 1e-9,
    abs_tol: float = 0.0,
    exact_at: Collection[int] = (0, 1),
    largest: int = 10**6,
    examples: int = 300,
) -> None:
    r"""Raise AssertionError, with the simplest arguments found, if the function differs from the result's right side.

    A parameter is matched with the letter that it spells, such as `alpha` or `p_hat`, unless `letters` says
    otherwise: `letters={"nobs": "n"}`. Arguments satisfy the result's hypotheses and the LaTeX in `given`, and
    apart from 0 lie between 1/`largest` and `largest` in size. For an interval or a formula with ±, the function
    returns the lower and the upper value. A true value in `exact_at` must be hit exactly, or within `abs_tol`.
    """
    __tracebackhide__ = True
    result = load()[result] if isinstance(result, str) else result
    formula = _Formula(result, given)
    parameters = _parameters(function, formula, {name: formula.letter(text) for name, text in (letters or {}).items()})

    def disagreement(point: Point) -> str | None:
        """What is wrong at the point: empty if nothing is, and None if no comparison can be made there."""
        if not (expected := formula.values(point)):
            return None
        arguments = {name: formula.argument(letter, point[letter]) for name, letter in parameters.items()}
        call = f"{getattr(function, '__name__', 'function')}({', '.join(f'{k}={v!r}' for k, v in arguments.items())})"
        try:
            returned = _called(function, arguments)
            got = [float(value) for value in (returned if len(expected) > 1 else [returned])]
        except Exception as error:
            return f"{call} raised {type(error).__name__}: {error}"
        if len(got) != len(expected):
            return f"{call} gave {len(got)} values, and the formula has {len(expected)}"
        for value, (low, high) in zip(got, expected, strict=True):
            exact = low == high and low in exact_at
            slack = Fraction(abs_tol) + (0 if exact else Fraction(rel_tol) * abs(high) + _NEGLIGIBLE)
            if not (math.isfinite(value) and low - slack <= Fraction(value) <= high + slack):
                return f"{call}\n    returned {_shown(got)}\n    should be {_shown(high for _, high in expected)}"
        return ""

    def fails(point: Point) -> bool:
        hypothesis.assume((found := disagreement(point)) is not None)
        return bool(found)

    options = hypothesis.settings(max_examples=examples, database=None, deadline=None)
    points = _points(formula, list(parameters.values()), Fraction(largest))
    try:
        shrunk = hypothesis.find(points, fails, settings=options, random=Random(0))
    except NoSuchExample:
        return
    except Unsatisfiable:
        raise BoxproofError(
            f"{result.place}: no arguments were found at which the hypotheses hold and {result.name} can be evaluated"
        ) from None
    simplest = next(filter(None, map(disagreement, _with_smaller_counts(formula, shrunk))), None)
    raise AssertionError(f"{simplest or disagreement(shrunk)}\n    by {result.name}: {result.latex}")


class _Formula:
    """A result's right side with its definitions put in, and the hypotheses on the letters that are left."""

    def __init__(self, result: Result, given: str) -> None:
        self.result = result
        if not is_op(result.theorem.statement, "="):
            raise BoxproofError(f"{result.place}: {result.name} is not an equation, so no function can implement it")
        sides = result.rhs.args if is_op(result.rhs, "interval", "tuple") else both_signs(result.rhs)
        # The kernel substitutes any `letter = value`. That suits a definition, unless it is in terms of the answer.
        premises = [
            _as_constraint(premise.statement)
            if premise.kind == "hypothesis" or self._is_in_terms_of_answer(premise.statement)
            else premise.statement
            for premise in result.proof.premises
        ]
        extra = [_as_constraint(statement) for statement in result.topic.statements(given or [])]
        try:
            problem = prepare(op("tuple", *sides), (*premises, *extra))
        except GiveUp as reason:
            raise BoxproofError(f"{result.place}: {result.name} cannot be evaluated: {reason}") from None
        self.answers = problem.claim.args if is_op(problem.claim, "tuple") else ()
        self.letters: list[Term] = [*symbols(*self.answers)]
        # A count that the formula leaves out may be 0, so a + b + c <= n still says that b + c <= n.
        unseen = {count: ZERO for law in problem.model.laws for count in law.counts if count not in self.letters}
        facts = (substitute(fact, unseen) for fact in problem.facts if not heads(fact) & _ABOUT_THE_MODEL)
        self.facts = [fact for fact in facts if set(symbols(fact)) <= set(self.letters)]
        known = {*self.letters, *(letter for letter, _ in problem.defined)}
        if strays := [latex(letter) for letter in symbols(*extra) if Sym(latex(letter)) not in known]:
            raise BoxproofError(f"`given` mentions {strays[0]}, which is not a letter of {result.name}")

    def _is_in_terms_of_answer(self, statement: Term) -> bool:
        return is_op(statement, "=") and self.result.lhs in symbols(statement.args[1])

    def letter(self, text: str) -> Term:
        return Sym(latex(self.result.topic.read(text)))

    def is_whole(self, letter: Term) -> bool:
        return is_integer(letter) in self.facts

    def argument(self, letter: Term, value: Fraction) -> float:
        return int(value) if self.is_whole(letter) else float(value)

    def values(self, point: Point) -> list[tuple[Fraction, Fraction]]:
        """Tight bounds on each answer, or none if the point breaks a hypothesis or is too hard to evaluate."""
        for bits in _BITS:
            evaluator = _evaluator(point, bits)
            try:
                if not all(map(evaluator.holds, self.facts)):
                    return []
                bounds = [evaluator.arithmetic.ends(evaluator.value(answer)) for answer in self.answers]
            except (Undefined, Unknown):
                continue
            if all(high - low <= abs(high) / 10**12 + _NEGLIGIBLE for low, high in bounds):
                return bounds if all(abs(high) < sys.float_info.max for _, high in bounds) else []
        return []


def _as_constraint(statement: Term) -> Term:
    parts = (op("=", sub(*part.args), ZERO) if is_op(part, "=") else part for part in conjuncts(statement))
    return op("and", *parts)


def _evaluator(point: Point, bits: int = _BITS[0]) -> Evaluator:
    evaluator = Evaluator(bits, _MAX_TERMS)
    evaluator.bound = dict(point)
    return evaluator


def _spelling(letter: Term) -> str:
    r"""A letter as a Python name: \hat{p} is p_hat, and \mathrm{TP} is TP."""
    text = re.sub(r"\\(?:mathrm|text|operatorname)", "", latex(letter))
    text = re.sub(r"\\(hat|bar|tilde)\{\\?(\w+)\}", r"\2_\1", text)
    return re.sub(r"\W", "", text.replace("+", "plus").replace("-", "minus"))


def _parameters(function: Callable[..., Any], formula: _Formula, chosen: Mapping[str, Term]) -> dict[str, Term]:
    """The letter that each parameter stands for, in the function's order. Case counts only where it must."""
    found = dict(chosen)
    declared = inspect.signature(function).parameters
    for fold in (str, str.lower):
        for letter in formula.letters:
            names = [name for name in declared if name not in found and fold(name) == fold(_spelling(letter))]
            if names and letter not in found.values():
                found[names[0]] = letter
    optional = (
        p.name for p in declared.values() if p.default is not p.empty or p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    )
    required = set(declared) - set(optional)
    if sorted(map(latex, found.values())) != sorted(map(latex, formula.letters)) or not required <= set(found) <= set(
        declared
    ):
        raise BoxproofError(
            f"{formula.result.name} is a formula in ({', '.join(map(_spelling, formula.letters))}), but the function"
            f" takes ({', '.join(declared)}); rename its parameters, or match them with letters={{NAME: LATEX}}"
        )
    return {name: found[name] for name in declared if name in found}


def _called(function: Callable[..., Any], arguments: Mapping[str, float]) -> Any:
    call = inspect.signature(function).bind_partial()
    call.arguments.update(arguments)
    call.apply_defaults()
    return function(*call.args, **call.kwargs)


def _shown(values: Iterable[float | Fraction]) -> str:
    return ", ".join(repr(float(value)) for value in values)


@st.composite
def _points(draw: st.DrawFn, formula: _Formula, letters: list[Term], largest: Fraction) -> Point:
    """Each letter is drawn between the bounds that the earlier ones leave it, and often on them."""
    point: Point = {}
    for letter in letters:
        lows, highs = _bounds(formula.facts, letter, point)
        low, high = max(lows, default=-largest), min(highs, default=largest)
        hypothesis.assume(low <= high)
        if low == high:
            point[letter] = low
        elif formula.is_whole(letter):
            point[letter] = Fraction(draw(_integers(math.ceil(low), math.floor(high), bool(highs))))
        else:
            point[letter] = Fraction(draw(_reals(float(low), float(high), float(1 / largest))))
    return point


def _with_smaller_counts(formula: _Formula, point: Point) -> Iterator[Point]:
    """Rounding goes wrong at scattered counts, which shrinking steps over. So try the small ones in order."""
    counts = [letter for letter in point if formula.is_whole(letter)]
    sizes = range(1 + int(max((point[letter] for letter in counts), default=0)))
    rows = (row for size in sizes for row in product(range(size + 1), repeat=len(counts)) if size in row)
    return (point | dict(zip(counts, map(Fraction, row), strict=True)) for row in islice(rows, _SMALL_POINTS))


def _bounds(facts: Iterable[Term], letter: Term, point: Point) -> tuple[list[Fraction], list[Fraction]]:
    """Lower and upper bounds, from the hypotheses that are linear in the letter. The others only filter."""
    lows, highs = [], []
    for fact in facts:
        if not is_op(fact, *COMPARISONS - {"!="}) or set(symbols(fact)) - set(point) != {letter}:
            continue
        try:
            gaps = [_evaluator({**point, letter: Fraction(x)}).value(sub(*fact.args)) for x in (-1, 0, 1, 7)]
        except (Undefined, Unknown):
            continue
        if not isinstance(gaps[1], Fraction) or not isinstance(gaps[2], Fraction):
            continue
        start, slope = gaps[1], gaps[2] - gaps[1]
        if slope and (gaps[0], gaps[3]) == (start - slope, start + 7 * slope):
            from_below = (">" in fact.head) == (slope > 0)
            lows += [-start / slope] if from_below or fact.head == "=" else []
            highs += [-start / slope] if not from_below or fact.head == "=" else []
    return lows, highs


def _integers(low: int, high: int, is_capped: bool) -> st.SearchStrategy[int]:
    hypothesis.assume(low <= high)
    centre = min(max(low, 0), high)
    ranges = [(centre - _NEAR, centre + _NEAR), (low, high), *[(high - _NEAR, high)] * is_capped]
    inside = (st.integers(max(start, low), min(end, high)) for start, end in ranges)
    return st.one_of(*inside, st.sampled_from([centre, high] if is_capped else [centre]))


def _reals(low: float, high: float, smallest: float) -> st.SearchStrategy[float]:
    simple = [x for x in (0.0, 1.0, 2.0, -1.0, 0.5, 0.25, 0.75, 3.0, 0.1, 0.05) if low <= x <= high]
    spread = st.integers(1, 999).map(lambda step: low + (high - low) * step / 1000)
    ranges = ((max(low, smallest), min(high, 10)), (max(low, smallest), high), (low, min(high, -smallest)))
    inside = (st.floats(start, end) for start, end in ranges if start < end)
    return st.one_of(st.sampled_from([*simple, low, high]), *inside, spread)
