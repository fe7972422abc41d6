"""Decide a claim: try to refute it, prove it, prove it defined, and find a witness for its hypotheses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain
from typing import Literal

from ..terms import Op, Term
from ..terms.tree import COMPARISONS, LIMITS, heads, is_op, is_statement, op, symbols
from .algebra.context import Context
from .algebra.solver import TRUE
from .budget import GiveUp, OutOfTime, seconds_left, time_limit
from .definedness import conditions
from .explanation import Counterexample, coordinates, readable, sides
from .model import Model, Schema
from .points.evaluation import BITS, Evaluator
from .points.intervals import Undefined, Unknown
from .points.search import Proposal, Search
from .problem import Problem, prepare
from .tactics import Prover

SECONDS = 5.0
BRIEF_SECONDS = 0.4
INTERNAL_ERROR = "internal error"

Verdict = Literal["proved", "conditional", "refuted", "unproved", "contradictory"]
Effort = Literal["quick proof", "proof", "counterexample", "full"]

_CALCULUS = frozenset({"integral", "infinity", *LIMITS})
_RULES_NAMED = {
    "sum": "sums", "prod": "products", "integral": "integrals", "diff": "derivatives", "transpose": "matrices",
    "E": "moments", "Var": "moments", "Cov": "moments", "Pr": "probability", "sim": "probability",
    **dict.fromkeys(sorted(LIMITS), "limits"),
}  # fmt: skip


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


def decide(claim: Term, hypotheses: Iterable[Term] = (), seconds: float = SECONDS, effort: Effort = "full") -> Decision:
    """The effort says what to look for. Less of it can only turn a verdict into "unproved" or "conditional"."""
    if not is_statement(claim):
        return Decision("unproved", "a quantity is neither true nor false")
    try:
        with time_limit(seconds):
            attempt = _Attempt(prepare(claim, tuple(hypotheses)))
            decision = next(filter(None, attempt.stages(effort)), Decision("unproved", "no method applies"))
    except OutOfTime:
        return Decision("unproved", f"out of time after {seconds:g} s")
    except GiveUp as reason:
        return Decision("unproved", str(reason))
    except (RecursionError, MemoryError, OverflowError):
        return Decision("unproved", "the formula is too large")
    except Exception as error:  # one claim must not end a run, and doubt means "unproved"
        return Decision("unproved", f"{INTERNAL_ERROR}: {error!r}")
    topics = dict.fromkeys(topic for head, topic in _RULES_NAMED.items() if head in heads(claim))
    if topics and decision.verdict in ("proved", "conditional"):
        return replace(decision, method=f"{decision.method}, with the rules for {' and '.join(topics)}")
    return decision


@lru_cache(maxsize=64)
def _root(model: Model, schemas: tuple[Schema, ...]) -> Context:
    return Context(model, schemas)


@lru_cache(maxsize=1024)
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
            is_false = is_op(subject, *COMPARISONS) and Prover(patient=False).prove(context, op("not", subject))
            return False if is_false else None
        value = context.normal(subject)
    except GiveUp:
        return None
    return None if heads(value.term) & {*_CALCULUS, "E", "Pr"} else value.term


class _Attempt:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.claim = problem, problem.claim
        self.calculus = partial(_closed_form, problem.model)
        self.context = _root(problem.model, problem.schemas).assuming(*problem.facts)
        self.was_interrupted = False

    def stages(self, effort: Effort) -> Iterator[Decision | None]:
        """The cheapest first. The first decision stands."""
        if not self.problem.facts and not symbols(self.claim):
            yield from self.by_evaluation()
        if effort in ("quick proof", "proof"):
            yield self.prove(Prover(patient=effort == "proof"))
            return
        search, proving = self.search(), effort == "full"
        # Points are cheap unless each needs calculus, and they spare the prover most false claims.
        dear = bool(heads(self.claim) & _CALCULUS or self.problem.model.laws)
        yield None if dear else self.refute(search, search.random(1))
        yield self.prove(Prover(patient=False)) if proving else None
        yield self.refute(search, search.random(7, 1), search.suggested(self.claim), search.grid(8 if dear else 40))
        yield self.refute_one_direction()
        yield self.briefly_prove() if proving else None
        yield self.refute(search, search.random(20 if dear or not proving else 300, 8), search.grid(8 if dear else 500))
        if proving:
            yield None if dear else self.refute(search, search.extremes(), bits=800)
            yield self.prove(Prover()) if self.was_interrupted else None
            yield self.without_witness()

    def by_evaluation(self) -> Iterator[Decision | None]:
        """A claim without variables needs only arithmetic, unless two irrational sides are equal."""
        for bits in (BITS, 4000):
            evaluator = Evaluator(bits)
            try:
                if evaluator.holds(self.claim):
                    yield Decision("proved", "exact arithmetic and enclosures")
                else:
                    yield Decision("refuted", "evaluation", (), Counterexample({}, sides(evaluator, self.claim)))
            except Undefined as reason:
                yield Decision("unproved", f"undefined: {reason}", undefined_at=Counterexample({}))
            except Unknown:
                yield self.prove(Prover(patient=False)) if bits == BITS else None

    # Refuting

    def search(self, *more: Term) -> Search:
        return Search(self.problem, (*self.problem.facts, *more), self.context.assuming(*more), self.calculus)

    def refute(self, search: Search, *proposals: Iterable[Proposal], bits: int = BITS) -> Decision | None:
        point = search.counterexample(chain(*proposals), bits) if self.problem.refutable else None
        if point is None:
            return None
        values = sides(point, self.claim)
        return Decision("refuted", "evaluation", counterexample=Counterexample(coordinates(point), values))

    def refute_one_direction(self) -> Decision | None:
        """Random points miss an equation, so solve the premise of an implication and look there."""
        premises = self.claim.args[: 1 + (self.claim.head == "iff")] if is_op(self.claim, "implies", "iff") else ()
        found = (self.refute(s, s.random(30), s.suggested(self.claim)) for s in map(self.search, premises))
        return next(filter(None, found), None)

    # Proving

    def briefly_prove(self) -> Decision | None:
        """A false claim can keep the prover busy for ever, so the wider search gets its turn early."""
        try:
            with time_limit(BRIEF_SECONDS):
                decision = self.prove(Prover())
                if decision is None:
                    seconds_left()
                return decision
        except OutOfTime:
            seconds_left()
            self.was_interrupted = True
            return None

    def prove(self, prover: Prover) -> Decision | None:
        """First that the claim is true wherever it is defined, and then each condition, given the earlier ones."""
        needed = conditions(self.claim)
        if not prover.prove(self.context.assuming(*needed), self.claim):
            return None
        context, missing = self.context, list[Term]()
        for condition in needed:
            # What the direct methods cannot show, and no point refutes, may still yield to the others.
            if not Prover(prover.patient).prove(context, condition) and (
                prover.patient or self.undefined_at(condition, missing) or not Prover().prove(context, condition)
            ):
                missing.append(condition)
            context = context.assuming(condition) if missing or not is_op(condition, *COMPARISONS) else context
        domain = self.problem.domain
        if missing and domain is not None and not Prover().establish(self.context.assuming(*domain), *missing):
            return None  # a derivative may exist where the rules of calculus do not apply, as that of x|x| does at 0
        if (self.problem.facts or missing) and not self.has_witness(missing):
            return self.without_witness() or Decision("unproved", "no point was found at which the hypotheses hold")
        method = ", ".join(prover.methods) or "hypothesis"
        axioms = self.problem.model.axioms(self.claim, *self.problem.facts)
        if not missing:
            return Decision("proved", method, axioms=axioms)
        shown = dict.fromkeys(text for needs in self.essential(missing) for text in readable(needs, self.claim))
        return Decision("conditional", method, tuple(shown), None, self.undefined_at(missing[0], []), axioms)

    def has_witness(self, missing: list[Term]) -> bool:
        context = self.context.assuming(*missing)
        context.witnessed = context.witnessed or self.search(*missing).witness() is not None
        return context.witnessed

    def without_witness(self) -> Decision | None:
        if self.context.satisfy(TRUE, whole=bool(self.context.integers)).impossible:
            return Decision("contradictory", "the hypotheses contradict each other")
        if self.context.assuming(*conditions(self.claim)).satisfy(TRUE).impossible:
            witness = self.search().witness()
            where = Counterexample(coordinates(witness)) if witness else None
            return Decision("unproved", "undefined wherever the hypotheses hold", undefined_at=where)
        return None

    def essential(self, missing: list[Term]) -> list[Term]:
        """Leave out a condition such as x ≥ 0 when the others imply it."""
        kept = list(missing)
        for condition in missing if 1 < len(missing) < 8 else ():
            others = [other for other in kept if other != condition]
            needed_by_others = any(condition in conditions(other) for other in others)
            if not needed_by_others and self.context.assuming(*others).entails(condition):
                kept = others
        return kept

    def undefined_at(self, condition: Term, given: list[Term]) -> Counterexample | None:
        if heads(condition) & {*_CALCULUS, "for_reals", "finite", "invertible"}:
            return None
        problem = self.problem._replace(claim=condition)
        search = Search(problem, (*problem.facts, *given), self.context.assuming(*given), self.calculus)
        point = search.counterexample(chain(search.grid(16), search.suggested(condition)))
        return Counterexample(coordinates(point)) if point else None
