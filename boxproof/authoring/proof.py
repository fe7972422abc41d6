"""Run a result's body, and have the kernel check every step and then the statement."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import BoxproofError
from ..kernel import Counterexample, Decision, Theorem, prove
from ..terms import Op, Sym, Term, latex
from ..terms.tree import INTEGERS, ONE, RELATIONS, heads, is_op, is_statement, op, plain
from .definitions import require_only_names
from .derivation import Calculation, Derivation
from .place import Place, TopicError, origin
from .premises import INDICES, Premise, apart_from, names, sequence_of

if TYPE_CHECKING:
    from .result import Result

SECONDS = 20.0
_TOTAL = {"add", "neg", "mul", "abs", "min", "max"}


class ProofError(BoxproofError):
    """A result that is needed is not proved."""


@dataclass(frozen=True)
class Failure:
    verdict: str
    """refuted, undefined, unproved or contradictory."""
    place: Place
    step: Term
    reason: str
    counterexample: Counterexample | None = None

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.verdict}: {self.reason}", f"    {latex(self.step)}"]
        return "\n".join(
            [*lines, *([f"    {self.counterexample}"] if self.counterexample and str(self.counterexample) else [])]
        )


@dataclass(frozen=True)
class Plan:
    """What a result's body asks the kernel to check."""

    calculations: tuple[Calculation, ...]
    """The chains to show, in order."""
    premises: tuple[Premise, ...]
    uses: tuple[Result, ...]
    claims: tuple[tuple[Term, Place], ...]


@dataclass(frozen=True)
class Proof(Plan):
    outcome: Theorem | Failure

    @property
    def verdict(self) -> str:
        return "proved" if isinstance(self.outcome, Theorem) else self.outcome.verdict


def planned(result: Result) -> Plan:
    derivation = Derivation(result)
    final = _run_body(result, derivation)
    claims = list(_claims(result, derivation, final))
    premises = derivation.premises(*(claim for claim, _ in claims))
    _require_declared(result, claims, premises)
    if result.defines:
        premises.append(Premise(op("=", result.defines, final.start), "definition", "", result.place))
    require_only_names(premises, names(*(claim for claim, _ in claims), *(p.statement for p in premises)))
    return Plan(tuple(derivation.calculations), tuple(premises), tuple(derivation.used), tuple(claims))


def attempted(result: Result) -> Proof:
    return Proof(**vars(result.plan), outcome=_check(result, result.plan))


def _run_body(result: Result, derivation: Derivation) -> Calculation:
    try:
        final = result.body(derivation)
    except TopicError:
        raise
    except Exception as error:
        place = origin(error, Path(result.place.file).parent, result.place)
        raise TopicError(f"{place}: {result.name} raised {type(error).__name__}: {error}") from None
    if not isinstance(final, Calculation):
        raise TopicError(
            f"{result.place}: {result.name} must return a calculation, such as d.start(...) or d.directly()"
        )
    if result.defines and is_statement(final.start):
        raise TopicError(f"{result.place}: {latex(result.defines)} is not declared, and no quantity is computed for it")
    if result.defines and names(result.defines) & names(final.start):
        raise TopicError(f"{result.place}: {latex(result.defines)} is computed from itself")
    return final


def _claims(result: Result, derivation: Derivation, final: Calculation) -> Iterator[tuple[Term, Place]]:
    """The side claims, the steps, the comparison of what was computed with what was stated, and the statement."""
    yield from derivation.facts
    for calculation in dict.fromkeys([*derivation.calculations, final]):
        before = calculation.start
        for step in calculation.steps:
            yield op(step.relation, before, step.term), step.place
            before = step.term
    statement = result.statement
    same = "iff" if is_statement(final.last) else "="
    computes_a_side = statement.head in (("iff",) if same == "iff" else ("=", "approx"))
    if computes_a_side and final.start != statement and all(step.relation == same for step in final.steps):
        yield op(statement.head, final.last, result.rhs), result.place
    elif is_op(final.last, *RELATIONS) and final.last.head == statement.head == "sim":
        yield (
            op("=", *(op("tuple", *law.args) for law in (final.last.args[1], result.rhs) if is_op(law, "Binomial"))),
            result.place,
        )
    yield statement, result.place


def _require_declared(result: Result, claims: list[tuple[Term, Place]], premises: list[Premise]) -> None:
    declared = result.topic.declared() | names(*(premise.statement for premise in premises))
    for claim, place in reversed(claims):
        if undeclared := sorted(latex(name) for name in names(claim) - declared if sequence_of(name) not in declared):
            raise TopicError(
                f"{place}: {undeclared[0]} is not declared: give it a hypothesis, or list it in Topic(real=...)"
            )


def _check(result: Result, plan: Plan) -> Theorem | Failure:
    hypotheses = [premise.statement for premise in plan.premises]
    lemmas = []
    for used in plan.uses:
        if not isinstance(used.proof.outcome, Theorem):
            return Failure("unproved", result.place, result.statement, f"it rests on {used.name}, which is not proved")
        lemmas.append(used.proof.outcome)
    inherited = {premise for used in plan.uses for premise in used.plan.premises}
    for definition in (p for p in plan.premises if p.is_definition and p not in inherited):
        if decision := _gap_in(definition.statement, tuple(apart_from(definition, plan.premises))):
            return _failure(decision, definition.statement, definition.place)
    steps: dict[Term, Theorem] = {}
    for claim, place in plan.claims:
        if plain(claim) not in steps:
            outcome = prove(
                claim, hypotheses, [*lemmas, *(steps.values() if claim == result.statement else ())], SECONDS
            )
            if isinstance(outcome, Decision):
                return _failure(outcome, claim, place)
            steps[plain(claim)] = outcome
    return steps[plain(result.statement)]


@lru_cache(maxsize=1024)
def _gap_in(definition: Term, hypotheses: tuple[Term, ...]) -> Decision | None:
    """Assuming q = 1/x would assume x ≠ 0 in silence, so what a definition names must be shown to exist."""
    if not isinstance(definition, Op):
        return None
    name, value = definition.args
    if isinstance(name, Sym) and name.sub in INDICES:
        last = Sym(r"\text{the last index}")
        value, hypotheses = (
            op("sum", value, name.sub[0], ONE, last),
            (*hypotheses, op("in", last, INTEGERS), op(">=", last, ONE)),
        )
    outcome = prove(op("=", value, value), hypotheses, (), SECONDS) if heads(value) - _TOTAL else None
    return outcome if isinstance(outcome, Decision) else None


def _failure(decision: Decision, step: Term, place: Place) -> Failure:
    if decision.verdict == "refuted":
        return Failure("refuted", place, step, "this is false", decision.counterexample)
    needs = "it needs " + " and ".join(decision.conditions) if decision.conditions else decision.method
    if decision.undefined_at:
        return Failure("undefined", place, step, needs, decision.undefined_at)
    return Failure("contradictory" if decision.verdict == "contradictory" else "unproved", place, step, needs)
