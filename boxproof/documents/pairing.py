"""Pair a boxed formula with an equivalent proved result."""

from collections.abc import Iterator
from dataclasses import replace

from .. import kernel
from ..authoring import Collection, Result
from ..latex import LatexError, Notation
from ..latex.parser import Parser, without_layout
from ..latex.tokens import Token
from ..terms import Op, Sym, Term, latex
from ..terms.tree import (
    MOMENTS,
    ORDERINGS,
    both_signs,
    conjuncts,
    heads,
    is_op,
    is_statement,
    op,
    plain,
    sub,
    substitute,
    symbols,
    walk,
)
from .chains import is_layout
from .estimate import Estimator
from .findings import Judgement


def boxed_terms(tokens: list[Token]) -> list[Term]:
    """The content of a box, with e and π as constants and as variables."""
    has_cases = any(token.text == r"\begin{cases}" for token in tokens)
    content = without_layout([token for token in tokens if has_cases or not is_layout(token)])
    found = []
    for variables in (frozenset[str](), frozenset({r"\pi"}), frozenset({"e"})):
        try:
            found.append(plain(Parser(content, Notation(variables)).whole()))
        except LatexError:
            continue
    return list(dict.fromkeys(found))


class Pairing:
    def __init__(self, collection: Collection, seconds: float) -> None:
        self.collection, self.seconds = collection, seconds
        self.statements = [(result, plain(result.statement)) for result in collection.results]

    def judge(self, boxes: list[Term], own: Judgement) -> Judgement:
        """A paired box is proved under its result's hypotheses. One that nothing establishes is unproved."""
        if own.verdict == "refuted":
            return own
        for result in self._equivalents(boxes):
            if result.proof.verdict == "proved":
                hypotheses = tuple(latex(premise.statement) for premise in result.proof.premises)
                return Judgement(
                    "proved", f"equivalent to {result.name}", hypotheses, reading=own.reading, result=result.name
                )
        if own.is_established:
            return own
        names = [box.args[0] for box in boxes if is_op(box, "=", "approx", "sim")]
        namesake = next(
            (
                result
                for result, statement in self.statements
                if isinstance(statement, Op) and statement.args[0] in names
            ),
            None,
        )
        hint = f"; {namesake.name} has {namesake.latex}" if namesake else ""
        return replace(
            own, verdict="unproved", reason=f"no proved result of {self.collection.label} is equivalent{hint}"
        )

    def _equivalents(self, boxes: list[Term]) -> Iterator[Result]:
        yield from (result for result, statement in self.statements if statement in boxes)
        for box in boxes:
            for result, statement in self.statements:
                if any(self._same(box, form, result) for form in _forms(statement, is_statement(box))):
                    yield result

    def _same(self, box: Term, form: Term, result: Result) -> bool:
        if box == form:
            return True
        if not set(symbols(box)) <= set(symbols(form, *(premise.statement for premise in result.topic.premises))):
            return False
        if is_op(box, "=", "approx", "sim") and is_op(form, "=", "approx", "sim"):
            # ≈ may stand for an exact formula, but not the other way round.
            fits = box.head == form.head or (box.head, form.head) == ("approx", "=") and bool(symbols(form.args[1]))
            return fits and box.args[0] == form.args[0] and self._equal(box.args[1], form.args[1], result)
        if is_op(box, *ORDERINGS) and is_op(form, *ORDERINGS):
            gaps = (sub(*(part.args if "<" in part.head else part.args[::-1])) for part in (box, form))
            return ("=" in box.head) == ("=" in form.head) and self._equal(next(gaps), next(gaps), result)
        return not is_statement(box) and not is_statement(form) and self._equal(box, form, result)

    def _equal(self, left: Term, right: Term, result: Result) -> bool:
        """Equal for all values that the result's bounds allow. An example's values play no part."""
        if left == right:
            return True
        if is_op(left, "Binomial", "interval") or is_op(right, "Binomial", "interval"):
            alike = isinstance(left, Op) and is_op(right, left.head)
            return alike and all(
                self._equal(*pair, result)
                for pair in zip(getattr(left, "args", ()), getattr(right, "args", ()), strict=True)
            )
        if len(both_signs(left)) != len(both_signs(right)):
            return False
        moments = dict.fromkeys(part for side in (left, right) for part in walk(side) if is_op(part, *MOMENTS))
        unknowns: dict[Term, Term] = {moment: Sym(latex(moment)) for moment in moments}
        definitions = {
            s.args[0]: plain(s.args[1])
            for p in result.topic.premises
            if p.kind == "definition" and is_op(s := p.statement, "=")
        }
        for values in ({}, definitions):
            a, b = (substitute(substitute(side, unknowns), values) for side in (left, right))
            if Estimator([a, b]).agree(a, b):
                bounds = [
                    s
                    for p in result.proof.premises
                    for s in conjuncts(p.statement)
                    if is_op(s, *ORDERINGS, "in") and not heads(s) & MOMENTS
                ]
                return kernel.decide(op("=", a, b), bounds, self.seconds).verdict == "proved"
        return False


def _forms(statement: Term, as_statement: bool) -> list[Term]:
    """What a box may show of a result: all of it, what it is rearranged to, or its formula alone."""
    if not isinstance(statement, Op):
        return []
    if as_statement:
        return [statement, *(statement.args[1:] if statement.head == "iff" else ())]
    return [statement.args[1]] if statement.head == "=" else []
