"""Significant is not the same as important: what an interval for a difference says beside a margin."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    useful = "clinically useful"
    merely_detectable = "merely detectable"
    detectable = "detectable"
    equivalent = "equivalent"
    non_inferior = "non-inferior"
    inconclusive = "inconclusive"


class Judgement(NamedTuple):
    verdict: Verdict
    favours: str | None
    conclusion: str


def judge(a: str, b: str, lower: float, upper: float, margin: float) -> Judgement:
    """The strongest statement that holds all over the interval for a minus b."""
    if lower + upper < 0:
        a, b, lower, upper = b, a, -upper, -lower
    if lower > margin:
        return Judgement(Verdict.useful, a, f"{a} is better by more than the margin")
    if lower > 0 and upper < margin:
        return Judgement(Verdict.merely_detectable, a, f"{a} is better, but by less than the margin")
    if lower > 0:
        return Judgement(Verdict.detectable, a, f"{a} is better, perhaps by less than the margin")
    if lower > -margin and upper < margin:
        return Judgement(Verdict.equivalent, None, "they differ by less than the margin")
    if lower > -margin:
        return Judgement(Verdict.non_inferior, a, f"{a} is not worse by as much as the margin")
    return Judgement(Verdict.inconclusive, None, "either may be better by more than the margin")
