"""What each link of an ordinary note claims, and when a false one counts as a slip.

This chooses what to ask. Only the kernel says what is true. docs/checking.md gives the rules in prose.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ..latex import LatexError, spelling
from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import COMPARISONS, MOMENTS, ORDERINGS, heads, is_op, op, plain, symbols, walk
from . import rounding
from .asking import Asker
from .findings import Judgement
from .note import Link
from .premises import Equation, is_name
from .reading import Reading
from .repairs import Repair, repairs
from .steps import Steps

MAX_REWRITINGS = 60
MAX_REWRITINGS_FOR_REPAIR = 6

_DECLARING = ("sim", "in", r"\coloneqq", r"\equiv", r"\notin", r"\subset", r"\subseteq", r"\perp")
_NOT_MEANT = re.compile(
    r"contradict|absurd|(?:is|are) impossible|nonsense|\bfalse(?![ -](?:pos|neg|rej|disc|alarm|\W))|\bwrong\b|incorrect|mistake|fallacy|"
    r"\bwould (?:give|mean|imply|have|get|force)|no solution|not (?:true|hold|equal)|tempt",
    re.IGNORECASE,
)
_OTHER_ARITHMETIC = re.compile(r"\bmodulo\b|\\[pb]?mod\b|\bmod\b|modular|\bin (?:base|binary)\b|Boolean|finite field|\\mathbb\s*\{?[FZ]\}?_|GF\(|tropical", re.IGNORECASE)
_PREMISE = re.compile(
    r"\b(?:solv\w+|equations?|set(?:ting)?|suppos\w+|assum\w+|hypothes\w+|if|when(?:ever)?|conditions?|requir\w+|let|"
    r"such that|satisf\w+|constraints?|want|need|find|must|whether|provided)\b[^.]*$",
    re.IGNORECASE,
)


class Policy:
    def __init__(self, asker: Asker) -> None:
        self.asker, self.reader, self.premises = asker, asker.reader, asker.premises
        self.links = self.reader.note.links
        self.steps = Steps(asker)
        self._judged: dict[Link, Judgement] = {}

    def judge(self, link: Link) -> Judgement:
        if link not in self._judged:
            reading = self.reader.reading(link)
            if link.relation in _DECLARING or (link.index == 0 and not link.sides[0]):
                judgement = Judgement("given")
            elif link.sign.text not in spelling.RELATION_SIGNS:
                judgement = Judgement("unread", f"{link.sign.text} is not understood")
            elif isinstance(reading, LatexError):
                judgement = Judgement("unread", str(reading))
            else:
                judgement = replace(self._judge(link, reading.statement), reading=latex(reading.statement))
            self._judged[link] = judgement
        return self._judged[link]

    def _judge(self, link: Link, statement: Op) -> Judgement:
        left, right = statement.args
        defines = link.index == 0 and is_name(left)
        if all(rounding.is_arithmetic(rounding.without_units(side)) for side in statement.args):
            found = self._arithmetic(link, statement)
        elif defines and not is_op(left, "diff", "log", *MOMENTS):
            found = self.steps.establish(link) or self.steps.refute(link) or Judgement("given")
        else:
            found = self._algebra(link, statement)
        if found.verdict == "refuted" and (excuse := self._excuse(link)):
            return Judgement("given" if link.is_lone else "unproved", excuse, differs_at=found.counterexample, sides=found.sides)
        states_a_premise = link.is_lone or defines or (statement.head != "=" and (is_name(left) or is_name(right)))
        if found.verdict == "unproved" and states_a_premise and symbols(statement) and not found.reason.startswith("out of time"):
            return Judgement("given")
        return found

    def _excuse(self, link: Link) -> str:
        """Why a link that is false is not reported."""
        formula = link.formula
        if _NOT_MEANT.search(formula.before[-160:].rpartition("\n\n")[2] or formula.before[-160:]) or _NOT_MEANT.search(formula.after[:160]):
            return "the prose says that this is not meant to hold"
        start = formula.segment.start
        if _OTHER_ARITHMETIC.search(self.reader.note.source.text, max(start - 1500, 0), start + len(formula.segment.text) + 200):
            return "the prose speaks of another kind of arithmetic"
        previous = self.links[link.number - 1]
        if link.index and previous.chain is link.chain and self._judge_shallowly(previous) and self._bridges(previous, link):
            return "this undoes the slip in the link before"
        return ""

    def _judge_shallowly(self, link: Link) -> bool:
        return self.judge(link).verdict == "refuted"

    def _bridges(self, first: Link, second: Link) -> bool:
        """Whether the chain is right if the side between two links is left out."""
        before, after = self.reader.statement(first), self.reader.statement(second)
        if not before or not after:
            return False
        left, right = (rounding.without_units(side) for side in (before.args[0], after.args[1]))
        if rounding.is_arithmetic(left) and rounding.is_arithmetic(right) and rounding.is_rounded(left, right, loosely=False):
            return True
        bridge = self.asker.without_identities(op("=", left, right))[0]
        return bool(self.asker.estimator(first, bridge).agree(*bridge.args))

    # Numbers

    def _arithmetic(self, link: Link, statement: Op) -> Judgement:
        units = [[part for part in symbols(side)] for side in statement.args]
        if all(units) and set(units[0]) != set(units[1]):
            return Judgement("unproved", "the units differ")
        first: Judgement | None = None
        for reading in self.reader.readings(link):
            bare = op(statement.head, *map(rounding.without_units, reading.statement.args))
            ignored = [r"\text{units are ignored}"] if any(units) else []
            found = self.asker.establish(link, bare, shown=[*reading.assumed, *ignored])
            if not found.is_established and statement.head in ("=", "approx"):
                found = self._rounded(link, bare, reading, any(units) and not all(units)) or found
            if found.is_established:
                return found
            first = first or found
        assert first
        if first.verdict != "refuted":
            return first
        if all(isinstance(side, Num) for side in statement.args) and link.is_lone:
            return Judgement("given", "two different numerals are set equal on purpose")
        values = [rounding.value(rounding.without_units(side)) for side in statement.args]
        if not all(map(math.isfinite, values)):
            return replace(first, reason="this is false")
        sides = first.sides or tuple(f"about {value:.10g}" for value in values)
        return replace(first, reason="the arithmetic is wrong", sides=sides, repair=_corrected(statement, values[0], sides[0]))

    def _rounded(self, link: Link, statement: Op, reading: Reading, has_units: bool) -> Judgement | None:
        has_percent = "percent" in heads(statement) or bool(re.match(r"\s*(?:\\?%|per ?cent)", link.formula.after))
        earlier = (self.reader.statement(other) for other in self.links[link.number - min(link.index, 4) : link.number])
        exact = [found.args[0] for found in earlier if found and rounding.is_arithmetic(found.args[0])]
        # The last figure of a chain is often computed from the unrounded values further back.
        for source in (statement.args[0], *(exact if exact and self.judge(self.links[link.number - 1]).is_established else ())):
            for left, meaning in rounding.rescalings(source, has_percent, has_units):
                pairs = rounding.pairs(left, statement.args[1])
                if pairs and all(rounding.is_rounded(*pair, statement.head == "approx" or bool(meaning)) for pair in pairs):
                    values = ", ".join(f"{rounding.value(computed):.8g}" for computed, _ in pairs)
                    shown = rf"\text{{rounding{meaning and ', ' + meaning}: the value is {values}}}"
                    return Judgement("conditional", "rounding", (*reading.assumed, shown))
        return None

    # Letters

    def _algebra(self, link: Link, statement: Op) -> Judgement:
        if statement.head == "approx":
            return self.steps.establish(link) or Judgement("unproved", "an approximation between formulas")
        if statement.head != "=":
            return self._inequality(link, statement)
        first, plausible = None, False
        for reading in self.reader.readings(link):
            agreement = self._agrees(link, reading.statement)
            if agreement is not False or (self._is_about_moments(reading.statement) and not reading.assumed):
                found = self.asker.establish(link, reading.statement, shown=reading.assumed)
                if found.is_established:
                    return found
                first, plausible = first or found, plausible or agreement is not False
        for rewritten, used in self.premises.rewritings(statement, link, MAX_REWRITINGS):
            if self._agrees(link, rewritten) and not self._only_restates(link, used):
                plausible = True
                found = self.asker.establish(link, rewritten, shown=[latex(equation.stated) for equation in used])
                if found.is_established:
                    outranked = any(equation.is_special for equation in used) and self._slip(link, statement, with_context=False)
                    return outranked or found
                break
        if stepped := self.steps.establish(link):
            return stepped
        if plausible:
            return Judgement("unproved", first.reason if first and first.verdict == "unproved" else "no method applies")
        return self._slip(link, statement) or self.steps.refute(link) or self._difference(link, statement)

    def _only_restates(self, link: Link, used: tuple[Equation, ...]) -> bool:
        """A statement that is announced first and derived later proves nothing by being quoted."""
        statement = self.reader.statement(link)
        sides = set(map(plain, statement.args)) if statement else set()
        return any({equation.name, equation.value} == sides for equation in used) and link.index == 0

    def _is_about_moments(self, statement: Op) -> bool:
        return self.asker.mentions_independence and all(heads(side) & MOMENTS for side in statement.args)

    def _agrees(self, link: Link, statement: Op) -> bool | None:
        statement = self.asker.without_identities(statement)[0]
        return self.asker.estimator(link, statement).agree(*statement.args)

    def _difference(self, link: Link, statement: Op) -> Judgement:
        """No slip explains it, so it probably rests on something that the checker cannot see."""
        if link.is_lone or heads(statement) & {"call", "Pr", "integral", "transpose", *MOMENTS}:
            return Judgement("unproved", "it needs more than algebra and the note's equations")
        found = self.asker.counterexample(link, statement, patient=False)
        return Judgement("unproved", "the sides differ in general, and no small repair joins them", differs_at=found.counterexample, sides=found.sides)

    def _inequality(self, link: Link, statement: Op) -> Judgement:
        if any(map(is_name, statement.args)) and any(is_name(side) or rounding.is_arithmetic(side) for side in statement.args if not is_name(side) or all(map(is_name, statement.args))):
            return Judgement("unproved", "a bound on a name")
        if stepped := self.steps.establish(link) or self.steps.refute(link):
            return stepped
        if heads(statement) & {"call", "Pr", "transpose"}:
            return Judgement("unproved", "it needs more than algebra and the note's equations")
        found = self.asker.establish(link, statement, patient=not link.is_lone, plainly=link.is_lone)
        if found.verdict != "refuted":
            return found
        # A bound that ends a proved calculation is a claim, if it would be true with another of its numbers.
        concludes = link.index > 0 and self.judge(previous := self.links[link.number - 1]).verdict == "proved" and previous.relation == "="
        if concludes and len(symbols(statement)) == 1 and (wrong := self.asker.counterexample(link, statement)).verdict == "refuted":
            for repair in islice(repairs(statement, lambda edited: plain(edited.args[1]) in walk(plain(statement.args[0]))), 5):
                if self.asker.establish(link, repair.statement, plainly=True).verdict == "proved":
                    return replace(wrong, reason=f"{repair.kind} is wrong", repair=latex(repair.statement))
        return Judgement("unproved", "it does not hold in general", differs_at=found.counterexample, sides=found.sides)

    def _slip(self, link: Link, statement: Op, with_context: bool = True) -> Judgement | None:
        """A refutation, if the kernel proves a small repair and finds a counterexample to the link as it is."""
        if not self._asserts_an_identity(link, statement):
            return None
        contexts = self.premises.rewritings(statement, link, MAX_REWRITINGS_FOR_REPAIR) if with_context else ()
        general = [used for _, used in contexts if all(symbols(equation.value) for equation in used)]
        for used in [(), *general]:
            for repair in islice(self._repairs(link, statement, used), 3):
                if not with_context and repair.kind not in ("a sign", "an exponent"):
                    continue
                if self.asker.establish(link, _rewritten(repair.statement, used), commuting=True).is_established:
                    found = self.asker.counterexample(link, _rewritten(statement, used))
                    if found.verdict == "refuted":
                        given = tuple(latex(equation.stated) for equation in used)
                        return replace(found, reason=f"{repair.kind} is wrong", conditions=given, repair=latex(repair.statement))
        return None

    def _repairs(self, link: Link, statement: Op, used: tuple[Equation, ...]) -> Iterator[Repair]:
        def prepared(edited: Op) -> Op:
            return self.asker.without_identities(_rewritten(edited, used))[0] if used or has_identity else edited

        has_identity = bool(self.asker.without_identities(statement)[1])
        estimator = self.asker.estimator(link, statement, prepared(statement))

        def ratio(top: Term, bottom: Term) -> float:
            return estimator.at(prepared(op("div", top, bottom)), 0)

        return repairs(statement, lambda edited: bool(estimator.agree(*prepared(edited).args)), ratio)

    def _asserts_an_identity(self, link: Link, statement: Op) -> bool:
        letters = symbols(statement)
        imaginary = Sym("i") in letters and not any(is_op(part, "sum", "prod") for part in walk(statement))
        if imaginary or self.reader.has_groups or any(map(is_name, statement.args)) and link.index == 0:
            return False
        if self.reader.matrices(statement) and any(is_op(part, "abs", "call") for part in walk(statement)):
            return False
        if not link.is_lone:
            return all(isinstance(side, Op) for side in statement.args) or link.index > 0
        both_worked = all(isinstance(side, Op) and symbols(side) for side in statement.args)
        to_be_solved = len(letters) == 1 and not heads(statement) & {"pow", "sum", "integral", "diff"}
        return both_worked and not to_be_solved and not _PREMISE.search(link.formula.before)


def _rewritten(statement: Op, used: tuple[Equation, ...]) -> Op:
    found = plain(statement) if used else statement
    for equation in used:
        found = equation.applied(found)
    return found if isinstance(found, Op) else statement


def _corrected(statement: Op, value: float, exact: str) -> str:
    """The right side as it would follow from the left, to the same number of digits."""
    right = rounding.without_units(statement.args[1])
    if statement.head in ORDERINGS:
        return "turn the sign round"
    if statement.head not in (*COMPARISONS, "approx") or statement.head == "!=":
        return ""
    shown = f"{value:.{right.places}f}" if isinstance(right, Num) and right.places else exact
    return f"the right side should be {shown}, or the left side has a slip"
