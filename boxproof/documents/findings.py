"""What the checker says of one link."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..kernel import Decision
from .note import Formula, Link
from .sources import Source

VERDICTS = ("proved", "conditional", "refuted", "unproved", "unread", "given")
_MAX_SHOWN = 160


@dataclass(frozen=True)
class Judgement:
    verdict: str
    reason: str = ""
    """The method of a proof, or why there is none."""
    conditions: tuple[str, ...] = ()
    counterexample: dict[str, str] | None = None
    differs_at: dict[str, str] | None = None
    """For an unproved link, a point at which the sides differ if nothing else is assumed."""
    sides: tuple[str, ...] = ()
    repair: str = ""
    reading: str = ""
    result: str = ""
    """The proved result that a boxed formula is paired with."""

    @property
    def is_established(self) -> bool:
        return self.verdict in ("proved", "conditional")

    def provided(self, conditions: Sequence[str]) -> "Judgement":
        """The same, where it rests on these too. A proof is then conditional."""
        if not conditions or self.verdict not in ("proved", "conditional", "refuted"):
            return self
        verdict = "conditional" if self.is_established else self.verdict
        return replace(self, verdict=verdict, conditions=tuple(dict.fromkeys((*self.conditions, *conditions))))


def judgement_of(decision: Decision, *assumed: str) -> Judgement:
    """The kernel's decision. Anything that was assumed beyond the directives makes a proof conditional."""
    if decision.verdict in ("proved", "conditional"):
        conditions = tuple(dict.fromkeys((*assumed, *decision.conditions)))
        return Judgement("conditional" if conditions else "proved", decision.method, conditions)
    if decision.counterexample:
        found = decision.counterexample
        return Judgement("refuted", decision.method, counterexample=found.point, sides=found.sides)
    return Judgement("unproved", decision.method)


@dataclass(frozen=True)
class Finding(Judgement):
    file: str = ""
    line: int = 0
    cell: int | None = None
    latex: str = ""
    boxed: bool = False
    fails: bool = False
    """Whether it fails a run that is not strict."""
    offset: int = field(default=0, repr=False)
    excerpt: tuple[str, int, int] = field(default=("", 0, 0), repr=False)
    """Its line of the source, and the columns of the link."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" + (f" (cell {self.cell})" if self.cell else "")


def finding_at(
    source: Source, formula: Formula, judgement: Judgement, latex: str, span: tuple[int, int, int]
) -> Finding:
    """`span` gives the start, the sign and the end, as offsets into the formula."""
    start, sign, end = (formula.segment.start + offset for offset in span)
    place, index = source.locate(sign), source.line_index(sign)
    line_start = source.line_starts[index]
    line_end = source.line_starts[index + 1] - 1 if index + 1 < len(source.line_starts) else len(source.text)
    left, right = max(line_start, sign - _MAX_SHOWN), min(line_end, sign + _MAX_SHOWN)
    excerpt = (source.text[left:right].replace("\t", " "), max(start, left) - left, min(end, right) - left)
    fails = judgement.verdict == "refuted"
    return Finding(
        **vars(judgement),
        file=place.file,
        line=place.line,
        cell=place.cell,
        latex=latex,
        fails=fails,
        offset=sign,
        excerpt=excerpt,
    )


def finding_of(source: Source, link: Link, judgement: Judgement) -> Finding:
    left, right = link.sides
    first, last = left[0] if left and not link.continues else link.sign, right[-1] if right else link.sign
    span = (first.start, link.sign.start, last.end)
    return replace(finding_at(source, link.formula, judgement, link.text, span), boxed=link.box >= 0)


def details(finding: Finding) -> list[str]:
    point = finding.counterexample or finding.differs_at or {}
    lines = [
        finding.result and f"paired with {finding.result}",
        finding.conditions and "given " + ";  ".join(finding.conditions),
        point and "at " + ", ".join(f"{letter} = {value}" for letter, value in point.items()),
        finding.sides and "the left side is {} and the right side is {}".format(*finding.sides),
        finding.repair and f"repair: {finding.repair}",
    ]
    return [line for line in lines if isinstance(line, str) and line]


def explanation(finding: Finding, verbose: bool = False) -> str:
    """A finding in the manner of a compiler's error."""
    line, start, end = finding.excerpt
    reading = [f"read as {finding.reading}"] if verbose and finding.reading else []
    headline = f"{finding.place}: {finding.verdict}" + (f": {finding.reason}" if finding.reason else "")
    marked = [f"    {line}", "    " + " " * start + "^" * max(end - start, 1)]
    return "\n".join([headline, *marked, *(f"  {text}" for text in (*reading, *details(finding)))])
