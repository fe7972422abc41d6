"""What each link of an ordinary note claims, and when a false one counts as a slip.

This chooses what to ask. Only the kernel says what is true. docs/checking.md gives the rules in prose.
"""

from dataclasses import replace
from itertools import islice

from ..latex import LatexError, spelling
from ..latex.tokens import source
from ..terms import Num, Op, latex
from ..terms.tree import MOMENTS, ZERO, heads, is_op, opaque_parts, plain, power, symbols, walk
from . import cues, rounding
from .arithmetic import judge_arithmetic
from .asking import Asker
from .findings import Judgement
from .identities import Identities
from .normal import judge_tabled
from .note import Link
from .premises import is_name
from .provisos import provisos
from .repairs import repairs
from .steps import Steps

_DECLARING = ("sim", "in", r"\coloneqq", r"\equiv", r"\notin", r"\subset", r"\subseteq", r"\perp")


class Policy:
    def __init__(self, asker: Asker) -> None:
        self.asker, self.reader = asker, asker.reader
        self.steps = Steps(asker)
        self.identities = Identities(asker, self.steps)
        self._judged: dict[Link, Judgement] = {}

    def judge(self, link: Link) -> Judgement:
        if link not in self._judged:
            reading = self.reader.reading(link)
            if link.relation in _DECLARING:
                judgement = Judgement("given")
            elif link.is_lone and link.formula.segment.kind == "inline" and not all(link.sides):
                judgement = Judgement("given", "the other side is in the prose")
            elif any(source(side) == r"\dots" for side in link.sides):
                judgement = Judgement("given", "a side is left out")
            elif isinstance(reading, LatexError):
                judgement = Judgement("unread", str(reading))
            else:
                found = self._judge(link, reading.statement)
                if found.is_established or found.verdict == "refuted":
                    found = found.provided(provisos(self.reader, link, reading.statement, found.conditions))
                judgement = replace(found, reading=f" {link.sign.text} ".join(map(latex, reading.statement.args)))
            self._judged[link] = judgement
        return self._judged[link]

    def previous(self, link: Link) -> Link | None:
        """The link before, in the same chain."""
        before = self.reader.note.links[link.number - 1]
        return before if link.index and before.chain is link.chain and before.index == link.index - 1 else None

    def _judge(self, link: Link, statement: Op) -> Judgement:
        left, right = statement.args
        defines = link.index == 0 and is_name(left)
        if link.sign.text not in spelling.RELATION_SIGNS:
            found = Judgement("unproved", f"the relation {link.sign.text} is not decided")
        elif all(rounding.is_arithmetic(rounding.without_units(side)) for side in statement.args):
            found = judge_arithmetic(self.asker, link, self.reader.readings(link))
        elif tabled := judge_tabled(self.asker, link):
            found = tabled
        elif statement.head == "approx" or (defines and not is_op(left, "diff", "log") and not heads(left) & MOMENTS):
            found = self.steps.judge(link) or Judgement("unproved", "an approximation between formulas")
        elif statement.head == "=":
            found = self.identities.judge(link, statement)
        else:
            found = self._inequality(link, statement)
        if found.verdict == "refuted" and (excuse := self._excuse(link, statement)):
            verdict = "given" if link.is_lone else "unproved"
            return Judgement(verdict, excuse, differs_at=found.counterexample, sides=found.sides)
        if found.verdict != "unproved" or not symbols(statement):
            return found
        is_about_a_name = defines or (statement.head != "=" and (is_name(left) or is_name(right)))
        if is_about_a_name and not (opaque_parts(left) and opaque_parts(right)):
            return Judgement("given")
        if unknown := opaque_parts(statement):  # it was not tried in full, so it may be an identity
            return Judgement("unproved", f"{latex(unknown[0])} is not computed with")
        return Judgement("given") if link.is_lone else found

    def _excuse(self, link: Link, statement: Op) -> str:
        """Why a link that is false is not reported."""
        previous = self.previous(link)
        numerals = [side for side in statement.args if isinstance(side, Num)]
        rounds_a_result = previous and previous.relation in ("=", "approx") and any(n.places for n in numerals)
        if len(numerals) == 2 and not rounds_a_result:
            return "two bare numerals are compared on purpose"
        if power(ZERO, ZERO) in walk(statement):
            return "the value of 0^0 is a convention"
        if previous and self._bridges(previous, link) and self.judge(previous).verdict == "refuted":
            return "this undoes the slip in the link before"
        return cues.not_meant(link.formula, self.reader.note.source)

    def _bridges(self, first: Link, second: Link) -> bool:
        """Whether the chain is right if the side between two links is left out."""
        before, after = self.reader.statement(first), self.reader.statement(second)
        if not before or not after:
            return False
        left, right = (rounding.without_units(side) for side in (before.args[0], after.args[1]))
        is_numerical = rounding.is_arithmetic(left) and rounding.is_arithmetic(right)
        rounded = is_numerical and rounding.is_rounded(left, right, loosely=False)
        return rounded or bool(self.asker.seems_true(first, Op("=", (left, right))))

    def _inequality(self, link: Link, statement: Op) -> Judgement:
        if (
            all(is_name(side) or rounding.is_arithmetic(side) for side in statement.args)
            and not heads(statement) & MOMENTS
        ):
            return Judgement("unproved", "a bound on a name")
        if stepped := self.steps.judge(link):
            return stepped
        if heads(statement) & {"call", "Pr", "transpose"} or self.reader.matrices(statement):
            return Judgement("unproved", "it needs more than algebra and the note's equations")
        found = (
            self.asker.in_general(link, statement, "proof") if link.is_lone else self.asker.establish(link, statement)
        )
        if found.is_established or link.is_lone:
            return found
        wrong, previous = self.asker.counterexample(link, statement), self.previous(link)
        # A bound that ends a proved calculation is a claim, if it would be true with one of that calculation's numbers.
        concludes = previous and previous.relation == "=" and len(symbols(statement)) == 1
        if wrong.verdict == "refuted" and previous and concludes and self.judge(previous).verdict == "proved":
            parts = set(walk(plain(statement.args[0])))
            for repair in islice(repairs(statement, lambda edited: plain(edited.args[1]) in parts), 5):
                if self.asker.in_general(link, repair.statement, "proof").verdict == "proved":
                    return replace(wrong, reason=f"{repair.kind} is wrong", repair=latex(repair.statement))
        return Judgement(
            "unproved", "it was not shown to hold in general", differs_at=wrong.counterexample, sides=wrong.sides
        )
