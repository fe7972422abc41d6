"""What the prose round a formula says about it. The words are English ones."""

import re

from .note import Formula
from .sources import Source

_NOT_MEANT = re.compile(
    r"contradict|absurd|(?:is|are) impossible|nonsense|(?:is|are) false\b(?![ -](?:pos|neg))|(?:is|be|went|get it) wrong\b|"
    r"incorrect(?:ly)? (?:to|step|conclu|writ|calc)|is incorrect|mistake|fallacy|\bwould (?:give|mean|imply|get|force)|"
    r"no solution|not (?:true|hold)|tempt",
    re.IGNORECASE,
)
_OTHER_ARITHMETIC = re.compile(
    r"\bmodulo\b|\\[pb]?mod\b|\bmod\b|modular|\bin (?:base|binary)\b(?![ -](?:class|logi|outc))|Boolean (?:alg|arith)|"
    r"finite field|\\mathbb\s*\{?[FZ]\}?_|GF\(|tropical",
    re.IGNORECASE,
)
_PREMISE = re.compile(
    r"\b(?:solv\w+|equations?|set(?:ting)?|suppos\w+|assum\w+|hypothes\w+|if|when(?:ever)?|conditions?|requir\w+|let|"
    r"such that|satisf\w+|constraints?|want|need|find|must|whether|provided|equat\w+)\b[^.]*$",
    re.IGNORECASE,
)
_STEP = re.compile(
    r"\b(?:so|thus|hence|therefore|that is|equivalently|quadratic formula|solving|"
    r"(?:squar|rearrang|expand|simplif|collect|multiply|divid|cancel|factor)\w*)\b[^.]*$",
    re.IGNORECASE,
)
_INDEPENDENCE = re.compile(r"independen|uncorrelated|i\.i\.d|\biid\b", re.IGNORECASE)
_NEAR = 160


def not_meant(formula: Formula, source: Source) -> str:
    """Why a false formula may stand here on purpose, if it may."""
    if _NOT_MEANT.search(formula.before[-_NEAR:]) or _NOT_MEANT.search(formula.after[:_NEAR]):
        return "the prose says that this is not meant to hold"
    start, end = formula.segment.outer
    is_other = _OTHER_ARITHMETIC.search(source.text, max(start - 10 * _NEAR, 0), end + _NEAR)
    return "the prose speaks of another kind of arithmetic" if is_other else ""


def sets_a_premise(formula: Formula) -> bool:
    return bool(_PREMISE.search(formula.before))


def announces_a_step(formula: Formula) -> bool:
    return bool(_STEP.search(formula.before))


def mentions_independence(source: Source) -> bool:
    return bool(_INDEPENDENCE.search(source.text))
