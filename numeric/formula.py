"""From proved results to formulas in a function's arguments, with the hypotheses to check."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

import boxproof
from boxproof import BoxproofError, Result
from boxproof.kernel.definedness import is_integer
from boxproof.terms import Sym, Term, latex
from boxproof.terms.tree import COMPARISONS, both_signs, conjunction, conjuncts, heads, is_op, op, plain, substitute
from boxproof.terms.tree import symbols as letters_of

from .errors import ArgumentError
from .sources import Source

_proving = Lock()  # a result that two threads prove at once would look like a cycle


class Check(NamedTuple):
    written: str
    """The hypothesis in LaTeX, as its topic states it."""
    condition: Term


@dataclass(frozen=True)
class Formula:
    """Every term here has only the arguments for letters."""

    arguments: dict[str, Term]
    checks: tuple[Check, ...]
    stable: tuple[Term, ...]
    """The answers, to be computed exactly as they are written."""
    textbook: tuple[Term, ...]
    """The same answers in their plainest form, for arithmetic that does not round."""

    def require(self, values: Sequence[object], holds: Iterable[object], where: str = "") -> None:
        """Raise for the first check that does not hold at these values."""
        for check, passed in zip(self.checks, holds, strict=True):
            if not passed:
                used = letters_of(check.condition)
                named = zip(self.arguments.items(), values, strict=True)
                found = ", ".join(f"{name} = {value}" for (name, letter), value in named if letter in used)
                raise ArgumentError(f"the hypothesis {check.written} fails for {found}{where}")


def proved(name: str) -> Result:
    """A shipped result. Raises ProofError unless it is proved."""
    with _proving:
        result = boxproof.load("statistics")[name]
        _ = result.theorem
    return result


def formula(source: Source) -> Formula:
    """Raises ProofError unless every result of the source is proved."""
    results, helpers = (list(map(proved, names)) for names in (source.results, source.using))
    arguments = {name: results[0].topic.read(letter) for name, letter in source.arguments.items()}
    letters = set(arguments.values())
    definitions = {name: value for name, value in _definitions([*results, *helpers]) if name not in letters}
    rewrites = definitions | {old: new for helper in helpers for old, new in _equations(helper.statement)}

    def checks(hypotheses: Iterable[Term]) -> Iterator[Check]:
        """A hypothesis on other letters, such as a random variable, describes the model and not the arguments."""
        for hypothesis in hypotheses:
            condition = _unfolded(hypothesis, definitions)
            if set(letters_of(condition)) <= letters and is_op(conjuncts(condition)[0], "in", *COMPARISONS):
                yield Check(latex(hypothesis), condition)

    def answers(result: Result, side: Term, meanings: Mapping[Term, Term]) -> Iterator[Term]:
        provisos = [check.condition for check in checks(_given(result))] if source.partial else []
        for part in _parts(side):
            answer = _unfolded(part, meanings)
            if strays := set(letters_of(answer)) - letters:
                raise BoxproofError(f"{result.place}: {result.name} depends on {latex(strays.pop())}, not an argument")
            yield op("provided", answer, conjunction(provisos)) if provisos else answer

    waived = {hypothesis for result in results for hypothesis in _given(result)} if source.partial else set()
    premises = (premise for result in (*helpers, *results) for premise in result.proof.premises)
    hypotheses = [p.statement for p in premises if p.kind == "hypothesis" and p.statement not in waived]
    reals = [op("in", letter, op("reals")) for letter in arguments.values() if is_integer(letter) not in hypotheses]
    return Formula(
        arguments,
        # The simplest first, so that a message blames k and n before it blames their ratio.
        tuple(sorted(checks(dict.fromkeys([*hypotheses, *reals])), key=lambda check: "div" in heads(check.condition))),
        tuple(answer for result in results for answer in answers(result, result.rhs, rewrites)),
        tuple(answer for result in results for answer in answers(result, _textbook_side(result), definitions)),
    )


def _textbook_side(result: Result) -> Term:
    return result.lhs if result.topic.name == "stable" else result.rhs


def _with_lemmas(result: Result) -> Iterator[Result]:
    yield result
    for lemma in result.proof.uses:
        yield from _with_lemmas(lemma)


def _given(result: Result) -> list[Term]:
    return list(dict.fromkeys(hypothesis for part in _with_lemmas(result) for hypothesis in part.given))


def _definitions(results: Sequence[Result]) -> Iterator[tuple[Term, Term]]:
    """What each letter stands for. A result's stated formula comes last, to replace what it was derived from."""
    premises = [p.statement for result in results for p in result.proof.premises if p.kind != "hypothesis"]
    stated = [part.statement for result in results for part in _with_lemmas(result) if part.defines]
    for statement in (*premises, *stated):
        yield from ((name, value) for name, value in _equations(statement) if isinstance(name, Sym))


def _equations(statement: Term) -> Iterable[tuple[Term, Term]]:
    return zip(*map(_parts, statement.args), strict=True) if is_op(statement, "=") else ()


def _parts(side: Term) -> list[Term]:
    """The two ends of an interval or of a formula with ±, or else the formula alone."""
    return [plain(part) for part in (side.args if is_op(side, "interval") else both_signs(side))]


def _unfolded(term: Term, meanings: Mapping[Term, Term]) -> Term:
    changed = substitute(term := plain(term), meanings)
    return term if changed == term else _unfolded(changed, meanings)
