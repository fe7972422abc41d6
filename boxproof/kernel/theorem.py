"""Theorems. Python's privacy stops only accidents, but no public call makes one without a proof."""

from collections.abc import Iterable, Sequence
from dataclasses import InitVar, dataclass

from ..terms import Sym, Term, latex
from ..terms.tree import MOMENTS, heads, is_op, op, substitute, symbols, walk
from .algebra.context import Context
from .budget import GiveUp, OutOfTime, time_limit
from .decision import SECONDS, Decision, decide
from .definedness import conditions
from .explanation import written
from .problem import prepare

HOPEFUL_SECONDS = 2.0
_SEAL = object()


@dataclass(frozen=True)
class Theorem:
    """The statement is defined and true wherever the hypotheses hold, and they hold somewhere."""

    statement: Term
    hypotheses: tuple[Term, ...]
    axioms: frozenset[str]
    method: str
    uses: tuple["Theorem", ...]
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only the kernel makes a Theorem")


def prove(
    statement: Term, hypotheses: Iterable[Term], using: Iterable[Theorem] = (), seconds: float = SECONDS
) -> Theorem | Decision:
    """A theorem, or the reason that there is none. It inherits the hypotheses of the theorems that it uses."""
    lemmas = tuple(using)
    assumed = tuple(dict.fromkeys((*hypotheses, *(h for lemma in lemmas for h in lemma.hypotheses))))
    known = [lemma.statement for lemma in lemmas if _keeps_its_meaning(lemma, assumed)]
    decision = decide(statement, assumed, seconds, "quick proof")
    if decision.verdict != "proved":
        decision = decide(statement, (*assumed, *known), min(seconds, HOPEFUL_SECONDS), "proof")
    if decision.verdict != "proved":
        decision = decide(statement, assumed, seconds)
    if decision.verdict != "proved":
        return decision
    axioms = decision.axioms.union(*(lemma.axioms for lemma in lemmas))
    return Theorem(statement, assumed, axioms, decision.method, lemmas, _SEAL)


def _keeps_its_meaning(lemma: Theorem, hypotheses: tuple[Term, ...]) -> bool:
    """More hypotheses can make a constant of the lemma random, or a function of a derivative's variable."""
    if is_op(lemma.statement, "sim"):
        return False
    if not heads(lemma.statement) & {*MOMENTS, "Pr", "diff"}:
        return True
    try:
        before, after = (prepare(lemma.statement, given) for given in (lemma.hypotheses, hypotheses))
    except GiveUp:
        return False
    parts = set(walk(before.claim))
    return before.claim == after.claim and parts & before.model.random == parts & after.model.random


def computed(term: Term, hypotheses: Sequence[Term], seconds: float = SECONDS) -> Term | None:
    """The term with its moments, probabilities, sums and calculus worked out. It is only a proposal."""
    try:
        with time_limit(seconds):
            problem = prepare(op("defined", term), tuple(hypotheses))
            context = Context(problem.model, problem.schemas).assuming(*problem.facts, *conditions(problem.claim))
            value = written(context.normal(op("provided", *getattr(problem.claim, "args", ()))).term)
            return substitute(value, {Sym(latex(letter)): letter for letter in symbols(term, *hypotheses)})
    except (GiveUp, OutOfTime):
        return None
