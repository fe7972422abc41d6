"""Formulas that are asserted outright. No policy stands between them and the kernel."""

import atexit
from collections.abc import Iterable
from dataclasses import replace

from .. import kernel
from ..errors import BoxproofError
from ..latex import LatexError, read, spelling
from ..latex.parser import Parser, without_layout
from ..resident import Lost, Resident
from ..terms import Term, latex
from ..terms.tree import heads, is_statement, op
from .chains import is_layout
from .directives import hypotheses_of, notation_under
from .findings import Judgement, judgement_of
from .note import Formula, Link

STOPPED = "the worker was stopped: it ran out of time or memory"
_WORKER = Resident()
atexit.register(_WORKER.stop)


def decide(
    claim: str, assume: Iterable[str] = (), *, random: str = "", independent: str = "", seconds: float = 5.0
) -> kernel.Decision:
    """Decide a claim in LaTeX for all values that the assumptions allow. Raises BoxproofError if it cannot be read."""
    directives = [("assume", text) for text in ([assume] if isinstance(assume, str) else assume)]
    directives += [(word, letters) for word, letters in (("random", random), ("independent", independent)) if letters]
    hypotheses = [hypothesis for directive in directives for hypothesis in hypotheses_of(*directive)]
    statement = read(claim, notation_under(hypotheses))
    if not is_statement(statement):
        raise BoxproofError(f"{claim} is a quantity, so there is nothing to decide")
    try:
        return _WORKER.call(_decision, statement, hypotheses, seconds, patience=patience_for(seconds))
    except Lost:
        return kernel.Decision("unproved", STOPPED)


def patience_for(seconds: float) -> float:
    """The kernel keeps to its own limit, in processor time. A worker that is silent for this long is stuck."""
    return 4 * seconds + 2


def is_plain_chain(formula: Formula) -> bool:
    """Whether the formula is nothing but chains, one to a row, so that its links can be decided one by one."""
    kept = {token for chain in formula.chains for part in (chain.signs, *chain.sides) for token in part}
    parting = [token for token in formula.tokens if token not in kept and not is_layout(token)]
    only_rows = all(chain.signs and chain.after == "\\\\" for chain in formula.chains)
    has_logic = any(token.text not in (".", ",", ";", r"\quad") for token in parting) or any(
        t.text == r"\neg" for t in kept
    )
    return bool(formula.chains) and only_rows and not has_logic


def claimed_link(link: Link) -> Term:
    if link.sign.text not in spelling.RELATION_SIGNS:
        raise LatexError(f"{link.sign.text} is not understood")
    parser = Parser([link.sign], notation_under(link.formula.hypotheses))
    return op(link.relation, *(parser.part(side) for side in link.sides))


def claimed_formula(formula: Formula) -> Term:
    has_cases = any(token.text == r"\begin{cases}" for token in formula.tokens)
    tokens = [token for token in formula.tokens if has_cases or not is_layout(token)]
    statement = Parser(without_layout(tokens), notation_under(formula.hypotheses)).whole()
    if not is_statement(statement):
        raise LatexError("a claim must be a relation")
    return statement


def judge_claim(subject: Link | Formula, seconds: float) -> Judgement:
    formula = subject.formula if isinstance(subject, Link) else subject
    try:
        statement = claimed_link(subject) if isinstance(subject, Link) else claimed_formula(subject)
    except LatexError as error:
        return Judgement("unread", str(error))
    return replace(judgement_of(_decision(statement, formula.hypotheses, seconds)), reading=latex(statement))


def _decision(statement: Term, hypotheses: Iterable[Term], seconds: float) -> kernel.Decision:
    """det and Pr(A ∪ B) are read as unknown functions. That can prove a claim, but not refute one."""
    decision = kernel.decide(statement, hypotheses, seconds)
    if decision.verdict == "refuted" and "call" in heads(statement):
        return kernel.Decision("unproved", "it holds a function whose meaning is not known")
    return decision
