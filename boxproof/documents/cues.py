"""What the prose round a formula says about it. The words are English ones."""

import re

from .note import Formula
from .sources import Source


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_NOT_MEANT = _words(
    r"contradict|absurd|(?:is|are) impossible|nonsense|(?:is|are|or) false\b(?![ -](?:pos|neg))|is incorrect|"
    r"(?:is|be|went|get it) wrong\b|incorrect(?:ly)? (?:to|step|conclu|writ|calc)|mistake|fallacy|misconception|"
    r"\bwould (?:give|mean|imply|get|force)|no solution|not (?:true|hold)|(?<!at)tempt|is it true|"
    r"(?:common|the|an|this) (?:error|slip|flaw)(?: is| in this|:|\.)|"
    r"(?:often|wrongly|might|may) (?:think|write|claim|guess|expect|hope)|\bwhether\W*$|^\W*(?:fails|does not)|"
    r"false (?:statement|equation|claim|inequality)|abuse of"
)
# A denial in the rest of the sentence, as in "…, which clearly fails" or "…, so the point is not on the line".
_DENIED = _words(
    r"\b(?:which|but|so|this|that)\b[^.$]*"
    r"\b(?:fails(?! to)|(?:is|does) not (?:on|in|a|equal|satisfy|lie|the case|possible))\b"
)
_OFFERED = _words(
    r"which (?:one )?of (?:the following|these)|true or false|multiple.choice|\\(?:correct|wrong)?choice\b"
)
_OTHER_ARITHMETIC = _words(
    r"\bmodulo\b|\\[pb]?mod\b|\bmod\b|modular|\bin (?:base|binary|octal|hex)\w*\b(?![ -](?:class|logi|outc))|"
    r"Boolean (?:alg|arith)|\bxor\b|o'clock|finite field|\\mathbb\s*\{?[FZ]\}?_|GF\(|tropical|floating.point|"
    r"characteristic (?:two|\$?[2p])|[QRZ]\}?\s*/\s*\w?\s*\\(?:mathbb\s*\{?)?Z"
)
_UNSTATED = _words(
    r"\bup to\b|proportional|\b(?:dropp|ignor|neglect|omitt|discard)ing|(?:first|second|leading)[ -]order|"
    r"\\(?:to|rightarrow) *(?:\\infty|0)|\b(?:large|small) \$|in the limit|\b0\$? or \$?1\b|zero or one|"
    r"indicator|idempotent|projection|involution|skew-|anti-?(?:comm|symm)|under the null|(?:is|are) negative|"
    r"(?:other|first|second|two|both) equations?|combin|together with|absorb"
)
_SOLVED_AFTERWARDS = _words(r"\W*(?:which |this )?(?:has|holds|is true|gives|implies|forces|only|if|when|for \$)")
_ROUNDED = _words(r"\bround(?:ed|ing)?\b|nearest|roughly|approximately|remainder|(?:integer|floor) division")
_UNIT = _words(
    r"[\s~]*(?:(?:[a-z]+ ){0,2}(?:per|(?:for|in) (?:every|each))\b|"
    r"(?:feet|foot|inch|inches|yards?|miles?|basis points?)\b|"
    r"hundred|thousand|[mb]illion|(?:second|minute|hour|day|week|month|year|cent|dollar)s?\b|"
    r"(?:kilo|centi|milli|micro)?(?:gram|met|lit)(?:re|er)?s?\b|(?:[kcm]?[gml]|min|hrs?|[kMG]i?B|[KM]|bn)\b|¢)"
)
_ESTIMATED = _words(r"\b(?:estimat(?:es|ing)|approximat(?:es|ing|ion)|Stirling|Taylor)\b")
_NORMAL_LAW = _words(r"standard normal|normal (?:table|curve|probability table)|\bz\W{1,3}(?:score|table)")
_THINGS = _words(r"[\s~]+(?:whole\b|people\b|[a-z]{3,}s\b)")
_PER_CENT = _words(r"[\s~]*(?:\\?%|per ?cent|points?\b)")
_PREMISE = _words(
    r"\b(?:solv\w+|equations?|set(?:ting)?|suppos\w+|assum\w+|hypothes\w+|if|when(?:ever)?|where|conditions?|"
    r"requir\w+|let|such that|satisf\w+|constraints?|want|need|find|must|whether|provided|equat\w+)\b[^.]*$"
)
_STEP = _words(
    r"\b(?:so|thus|hence|therefore|that is|equivalently|quadratic formula|solving|both sides|each side|"
    r"(?:squar|rearrang|expand|simplif|collect|multiply|divid|cancel|factor)\w*)\b[^.]*$"
)
_INDEPENDENCE = _words(r"independen|uncorrelated|i\.i\.d|\biid\b")
_NEAR = 160


def _ends_its_sentence(formula: Formula) -> bool:
    return formula.segment.text.rstrip().endswith(".")


def _sentence(formula: Formula) -> str:
    """The rest of the sentence in which the formula stands."""
    after = "" if _ends_its_sentence(formula) else re.split(r"\.\s|\S\n\n", formula.after[:_NEAR] + " ")[0]
    return re.split(r"\.\s+(?=\S)", formula.lead)[-1] + " " + after


def _is_said_nearby(words: re.Pattern[str], formula: Formula, source: Source) -> bool:
    start, end = formula.segment.outer
    return bool(words.search(source.text, max(start - 10 * _NEAR, 0), end + _NEAR))


def not_meant(formula: Formula, source: Source) -> str:
    """Why a false formula may stand here on purpose, if it may."""
    before, after = formula.before[-_NEAR:], formula.after[:_NEAR]
    start, _ = formula.segment.outer
    is_denied = after.startswith("?") or (not _ends_its_sentence(formula) and _DENIED.match(after.lstrip(", \n")))
    if is_denied or _NOT_MEANT.search(before) or _NOT_MEANT.search(after):
        return "the prose says that this is not meant to hold"
    if _OFFERED.search(source.text, max(start - 3 * _NEAR, 0), start):
        return "this is one of the answers that a question offers"
    if re.search(r"[\d$)] *[-+×/] *$", before) or re.match(r" *(?:[-+×/] *[\d$(]|(?:in|out of) \$?\d)", after):
        return "a side goes on in the prose"
    is_other = _is_said_nearby(_OTHER_ARITHMETIC, formula, source)
    return "the prose speaks of another kind of arithmetic" if is_other else ""


def leans_on_prose(formula: Formula) -> bool:
    """Whether its sentence gives a licence that algebra cannot see, such as "up to a constant"."""
    return bool(_UNSTATED.search(_sentence(formula)))


def mentions_rounding(formula: Formula) -> bool:
    return bool(_ROUNDED.search(_sentence(formula)))


def names_an_approximation(formula: Formula) -> bool:
    return bool(_ESTIMATED.search(_sentence(formula)))


def mentions_normal_law(formula: Formula, source: Source) -> bool:
    is_shifted = re.search("alternative|power", _sentence(formula))
    return not is_shifted and _is_said_nearby(_NORMAL_LAW, formula, source)


def counts_things(formula: Formula) -> bool:
    return bool(_THINGS.match(formula.after))


def unit_follows(formula: Formula) -> bool:
    return bool(_UNIT.match(formula.after))


def per_cent_follows(formula: Formula) -> bool:
    return bool(_PER_CENT.match(formula.after))


def sets_a_premise(formula: Formula) -> bool:
    return bool(_PREMISE.search(formula.before) or _SOLVED_AFTERWARDS.match(formula.after))


def announces_a_step(formula: Formula) -> bool:
    return bool(_STEP.search(formula.before))


def mentions_independence(text: str) -> bool:
    return bool(_INDEPENDENCE.search(text))
