"""The outcome of each proof as plain data, so that topics can be proved side by side in workers."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from typing import Any

from .. import workers
from ..terms import Op, latex
from .loading import Collection, load
from .proof import Failure
from .result import Result

PATIENCE_SECONDS = 300.0


@dataclass(frozen=True)
class Summary:
    name: str
    statement: str
    file: str
    line: int
    verdict: str = "unproved"
    hypotheses: tuple[str, ...] = ()
    """Everything that is assumed, definitions included."""
    conditions: tuple[str, ...] = ()
    """Those of them that restrict where the result applies."""
    adopted: tuple[str, ...] = ()
    """The conventions and approximations among them."""
    axioms: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    method: str = ""
    failure: str = ""
    counterexample: dict[str, str] | None = None

    @property
    def rests_on(self) -> list[str]:
        return [*self.uses, *self.adopted, *(f"axiom: {axiom}" for axiom in self.axioms)]


def _stated(result: Result) -> Summary:
    return Summary(result.name, result.latex, result.place.short_file, result.place.line)


def summary(result: Result) -> Summary:
    proof, outcome = result.proof, result.proof.outcome
    labelled = ((p.kind, p.statement) for p in proof.premises if p.kind in ("convention", "approximation"))
    found = replace(
        _stated(result),
        verdict=proof.verdict,
        hypotheses=tuple(latex(premise.statement) for premise in proof.premises),
        conditions=tuple(latex(p.statement) for p in proof.premises if not p.is_definition),
        adopted=tuple(f"{kind} for {latex(stated.args[0])}" for kind, stated in labelled if isinstance(stated, Op)),
        uses=tuple(used.name for used in proof.uses),
    )
    if isinstance(outcome, Failure):
        point = outcome.counterexample.point if outcome.counterexample else None
        return replace(found, failure=str(outcome), counterexample=point)
    return replace(found, axioms=tuple(sorted(outcome.axioms)), method=outcome.method)


class _Prover:
    """A forked worker inherits the topics. One that is spawned loads them again."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self.collection.label,)

    def __call__(self, topic: int, done: int, stuck: bool) -> Iterator[Summary]:
        for position, result in enumerate(self.collection.topics[topic].results[done:]):
            if stuck and position == 0:
                yield replace(_stated(result), failure=f"{result.place}: its worker died, or had to be stopped")
            else:
                with redirect_stdout(sys.stderr):  # a topic's own printing must not spoil a report
                    found = summary(result)
                yield found


def _loaded(source: str) -> _Prover:
    with redirect_stdout(sys.stderr):
        return _Prover(load(source))


def summaries(collection: Collection) -> list[Summary]:
    """Prove every result, on all cores."""
    by_topic: list[list[Summary]] = [[] for _ in collection.topics]
    # The largest first, so that no core is left with one of them at the end.
    order = sorted(range(len(by_topic)), key=lambda topic: -len(collection.topics[topic].results))
    for job, found in workers.run(_Prover(collection), order, PATIENCE_SECONDS):
        by_topic[order[job]] += [found] if found else []
    return [found for group in by_topic for found in group]
