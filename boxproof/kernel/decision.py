"""Decide a claim: try to refute it, prove it, prove it defined, and find a witness for its hypotheses."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Literal

from mpmath import libmp

from ..terms import Op, Term, latex
from ..terms.tree import COMPARISONS, LIMITS, conjuncts, heads, is_op, is_statement, op, symbols
from .algebra.context import Context
from .algebra.solver import TRUE
from .budget import GiveUp, OutOfTime, seconds_left, time_limit
from .definedness import conditions
from .model import Model, Schema
from .points.evaluation import Evaluator
from .points.intervals import Undefined, Unknown, Value
from .points.point import Point, written
from .points.search import Search
from .problem import Problem, prepare
from .tactics import Prover

SECONDS = 5.0
BRIEF_SECONDS = 0.4

Verdict = Literal["proved", "conditional", "refuted", "unproved", "contradictory"]
_CALCULUS = frozenset({"integral", "infinity", *LIMITS})
_RULES_NAMED = {
    "sum": "sums", "prod": "products", "integral": "integrals", "limit": "limits", "limit_above": "limits",
    "limit_below": "limits", "diff": "derivatives", "E": "moments", "Var": "moments", "Cov": "moments",
    "Pr": "probability", "sim": "probability", "transpose": "matrices",
}  # fmt: skip


@dataclass(frozen=True)
class Counterexample:
    """A point, and the value there of each side of the relation that fails."""

    point: dict[str, str]
    sides: tuple[str, ...] = ()

    def __str__(self) -> str:
        where = ", ".join(f"{letter} = {value}" for letter, value in self.point.items())
        values = "the left side is {} and the right side is {}".format(*self.sides) if self.sides else ""
        return ", ".join(filter(None, (where and f"at {where}", values)))


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    method: str = ""
    """How it was decided, or why it was not."""
    conditions: tuple[str, ...] = ()
    counterexample: Counterexample | None = None
    undefined_at: Counterexample | None = None
    """A point that the hypotheses allow, at which a condition fails."""
    axioms: frozenset[str] = frozenset()


def decide(
    claim: Term, hypotheses: Iterable[Term] = (), seconds: float = SECONDS, patient: bool = True, hopeful: bool = False
) -> Decision:
    """Without `patient`, only the methods that take milliseconds are tried. With `hopeful`, proofs come before points."""
    if not is_statement(claim):
        return Decision("unproved", "a quantity is neither true nor false")
    try:
        with time_limit(seconds):
            decision = _Attempt(prepare(claim, tuple(hypotheses)), patient).run(hopeful)
    except OutOfTime:
        return Decision("unproved", f"out of time after {seconds:g} s")
    except GiveUp as reason:
        return Decision("unproved", str(reason))
    except (RecursionError, MemoryError):
        return Decision("unproved", "the formula is too large")
    topics = dict.fromkeys(topic for head, topic in _RULES_NAMED.items() if head in heads(claim))
    if topics and decision.verdict in ("proved", "conditional"):
        return replace(decision, method=f"{decision.method}, with the rules for {' and '.join(topics)}")
    return decision


@lru_cache(maxsize=64)
def _root(model: Model, schemas: tuple[Schema, ...]) -> Context:
    return Context(model, schemas)


def _closed_form(model: Model, term: Op) -> Term | bool | None:
    """What evaluation cannot do by itself, done by proof. `under` carries the values of a law's parameters."""
    context = _root(model, ())
    subject: Term = term
    try:
        if term.head == "under":
            subject, context = term.args[0], context.assuming(*term.args[1:])
        if not Prover().establish(context, *conditions(subject)):
            return None
        if is_op(subject, *COMPARISONS, "for_reals", "for_integers", "exists", "diverges"):
            if Prover(patient=False).prove(context, subject):
                return True
            return (
                False
                if is_op(subject, *COMPARISONS) and Prover(patient=False).prove(context, op("not", subject))
                else None
            )
        value = context.normal(subject)
    except GiveUp:
        return None
    unfinished = heads(value.term) & {*_CALCULUS, "E", "Pr"}
    return None if unfinished else value.term


class _Attempt:
    def __init__(self, problem: Problem, patient: bool) -> None:
        self.problem, self.patient = problem, patient
        self.claim = problem.claim
        self.interrupted = False
        self.calculus = partial(_closed_form, problem.model)
        self.context = _root(problem.model, problem.schemas).assuming(*problem.facts)

    def search(self, *more: Term) -> Search:
        return Search(self.problem, (*self.problem.facts, *more), self.context.assuming(*more), self.calculus)

    def run(self, hopeful: bool) -> Decision:
        if not self.problem.facts and not symbols(self.claim) and (decision := self.by_evaluation()):
            return decision
        search = self.search()
        # Points are cheap unless each needs calculus, and they spare the prover most false claims.
        dear = bool(heads(self.claim) & _CALCULUS or self.problem.model.laws)
        if not (dear or hopeful) and (decision := self.refute(search, search.random(2))):
            return decision
        if decision := self.prove(Prover(patient=False)):
            return decision
        if hopeful and (
            decision := self.briefly_prove() if self.patient else Decision("unproved", "no quick method applies")
        ):
            return decision
        if decision := self.refute(
            search, search.random(6, 2), search.suggested(self.claim), search.grid(8 if dear else 40)
        ):
            return decision
        if not self.patient:
            return Decision("unproved", "no quick method applies")
        if decision := self.refute_one_direction() or (not hopeful and self.briefly_prove()):
            return decision
        wider = (search.random(20 if dear else 300, 8), search.grid(8 if dear else 500))
        if decision := self.refute(search, *wider) or (not dear and self.refute(search, search.extremes(), bits=800)):
            return decision
        if self.interrupted and (decision := self.prove(Prover())):
            return decision
        return self.without_witness(self.context) or Decision("unproved", "no method applies")

    def briefly_prove(self) -> Decision | None:
        """A false claim can keep the prover busy for ever, so the wider search gets its turn early."""
        try:
            with time_limit(BRIEF_SECONDS):
                decision = self.prove(Prover())
                if not decision:
                    seconds_left()
                return decision
        except OutOfTime:
            seconds_left()
            self.interrupted = True
            return None

    def by_evaluation(self) -> Decision | None:
        """A claim without variables needs only arithmetic."""
        for bits in (120, 4000):
            evaluator = Evaluator(bits)
            try:
                if evaluator.holds(self.claim):
                    return Decision("proved", "exact arithmetic and enclosures")
                return Decision(
                    "refuted", "evaluation", counterexample=Counterexample({}, _sides(evaluator, self.claim))
                )
            except Undefined as reason:
                return Decision("unproved", f"undefined: {reason}", undefined_at=Counterexample({}))
            except Unknown:
                if bits == 120 and (decision := self.prove(Prover(patient=False))):
                    return decision
        return None

    def refute(self, search: Search, *proposals: Iterable[tuple[object, int]], bits: int = 120) -> Decision | None:
        if not self.problem.refutable:
            return None
        point = search.counterexample((proposal for source in proposals for proposal in source), bits)  # type: ignore[misc]
        return point and Decision("refuted", "evaluation", counterexample=self.described(point))

    def refute_one_direction(self) -> Decision | None:
        """Random points miss an equation, so solve the premise of an implication and look there."""
        if not is_op(self.claim, "implies", "iff"):
            return None
        for premise in self.claim.args[: 1 if self.claim.head == "implies" else 2]:
            search = self.search(premise)
            if decision := self.refute(search, search.random(30), search.suggested(self.claim)):
                return decision
        return None

    def described(self, point: Point) -> Counterexample:
        sides = _sides(point, self.claim)
        values = point.describe()
        for letter, value in self.problem.defined:
            try:
                values[latex(letter)] = display(point.value(value))
            except Exception:  # noqa: S112  (it is random, or has no value of its own)
                continue
        return Counterexample(values, sides)

    def prove(self, prover: Prover) -> Decision | None:
        needed = conditions(self.claim)
        if not prover.prove(self.context.assuming(*needed), self.claim):
            return None
        context, missing = self.context, []
        for condition in needed:
            if not Prover(self.patient).prove(context, condition):
                missing.append(condition)
            context = context.assuming(condition) if missing or not is_op(condition, *COMPARISONS) else context
        if (self.problem.facts or missing) and not self.has_witness(missing):
            return self.without_witness(context) or Decision(
                "unproved", "no point was found at which the hypotheses hold"
            )
        method = ", ".join(prover.methods) or "hypothesis"
        axioms = self.problem.model.axioms(self.claim, *self.problem.facts)
        if not missing:
            return Decision("proved", method, axioms=axioms)
        shown = tuple(dict.fromkeys(latex(written(condition)) for condition in self.essential(missing)))
        return Decision("conditional", method, shown, undefined_at=self.undefined_at(missing[0]), axioms=axioms)

    def has_witness(self, missing: list[Term]) -> bool:
        context = self.context.assuming(*missing)
        if not context.witnessed:
            context.witnessed = self.search(*missing).witness() is not None
        return context.witnessed

    def essential(self, missing: list[Term]) -> list[Term]:
        """Leave out a condition such as x ≥ 0 when another, x > 0, implies it."""
        kept = list(missing)
        for condition in missing if len(missing) < 8 else ():
            others = [other for other in kept if other != condition and condition not in conditions(other)]
            if len(others) == len(kept) - 1 and self.context.assuming(*others).entails(condition):
                kept = others
        return kept

    def undefined_at(self, condition: Term) -> Counterexample | None:
        problem = self.problem._replace(claim=condition)
        search = Search(problem, problem.facts, self.context, self.calculus)
        if heads(condition) & {*_CALCULUS, "for_reals"}:
            return None
        point = search.counterexample(p for source in (search.grid(16), search.suggested(condition)) for p in source)
        return point and Counterexample(point.describe())

    def without_witness(self, context: Context) -> Decision | None:
        if self.context.satisfy(TRUE, whole=bool(self.context.integers)).impossible:
            return Decision("contradictory", "the hypotheses contradict each other")
        if context.assuming(*conditions(self.claim)).satisfy(TRUE).impossible:
            witness = self.search().witness()
            return Decision(
                "unproved",
                "undefined wherever the hypotheses hold",
                undefined_at=witness and Counterexample(witness.describe()),
            )
        return None


def _sides(evaluator: Evaluator, claim: Term) -> tuple[str, ...]:
    """The values on either side of the relation that fails."""
    try:
        if is_op(claim, "and") and "untied" in heads(claim) and is_op(bound := conjuncts(claim)[0], "<="):
            return ()
        failing = next(part for part in conjuncts(claim) if not evaluator.holds(part))
        if is_op(failing, *COMPARISONS):
            return tuple(display(evaluator.value(side)) for side in failing.args)
        if is_op(failing, "iff", "implies"):
            return tuple(str(evaluator.holds(side)).lower() for side in failing.args)
    except Exception:  # a crash while explaining must not hide the refutation
        return ()
    return ()


def display(value: Value) -> str:
    if isinstance(value, Fraction):
        if value.numerator.bit_length() + value.denominator.bit_length() < 100:
            return str(value)
        return "about " + libmp.to_str(libmp.from_rational(value.numerator, value.denominator, 80), 12)
    return (
        "about " + libmp.to_str(value.low, 10)
        if abs(value.low[2]) < 10**9 and value.high != libmp.finf
        else "astronomical"
    )
