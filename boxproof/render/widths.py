"""Break formulas so that they fit the page. Widths are estimates, in ems."""

import re
import textwrap
from itertools import zip_longest

from ..authoring.typeset import Chain, Row, aligned, formula_of, with_maths

PAGE = 42.0
_WIDEST_LEFT, _NARROWEST_REASON, _GAPS, _LETTER_OF_TEXT = 15.0, 13.0, 3.5, 0.47

_TOKEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\.|\S")
_RELATIONS = ("=", "<", ">", r"\le", r"\ge", r"\ne", r"\approx", r"\sim", r"\in")
_SIGNS = ("+", "-", r"\pm", r"\mp")
_BREAKS = ((r"\iff", r"\implies"), (r"\lor", r"\land"), _RELATIONS, _SIGNS)
_OPENERS = ("{", "(", "[", r"\{", r"\lvert", r"\lfloor", r"\lceil", r"\begin")
_CLOSERS = ("}", ")", "]", r"\}", r"\rvert", r"\rfloor", r"\rceil", r"\end")
_EMS = {
    **dict.fromkeys((r"\mathrm", r"\mathbb", r"\operatorname", r"\text", r"\hat", r"\bar", r"\boxed"), 0.0),
    **dict.fromkeys(("(", ")", "[", "]", ",", ".", r"\,", r"\left", r"\right"), 0.38),
    **dict.fromkeys((*_RELATIONS, *_SIGNS, r"\times", r"\sqrt", r"\land", r"\lor", "&", r"\quad"), 1.25),
    **dict.fromkeys((r"\sum", r"\prod", r"\bigcup", r"\int", r"\min", r"\max", r"\log", r"\exp", r"\lim"), 1.7),
    **dict.fromkeys((r"\iff", r"\implies", r"\qquad"), 3.0),
}


def width(formula: str) -> float:
    tokens = _TOKEN.findall(formula)[::-1]

    def until(*ends: str) -> float:
        lines = [0.0]
        while tokens and not tokens[-1].startswith(ends):
            if tokens[-1] == "\\\\":
                tokens.pop()
                lines.append(0.0)
            lines[-1] += item()
        del tokens[-1:]
        return max(lines)

    def item() -> float:
        token = tokens.pop() if tokens else ""
        if token == "{" or token.startswith(r"\begin"):
            return until("}", r"\end")
        if token in (r"\frac", r"\binom"):
            return max(item(), item()) + (0.3 if token == r"\frac" else 1.5)
        if token in ("^", "_"):
            return 0.75 * item()
        return _EMS.get(token, 0.8 if token.isupper() or token in "mw" else 0.55)

    return until(r"\end")


def reason_width(reason: str) -> float:
    letters = with_maths(reason, str, lambda match: "x" * round(width(formula_of(match)) / _LETTER_OF_TEXT))
    return len(letters) * _LETTER_OF_TEXT


def broken(formula: str, room: float, level: int = 0) -> list[str]:
    """Lines that each open with a sign. The loosest signs break first, and brackets never do."""
    if width(formula) <= room or level == len(_BREAKS):
        return [formula]
    lines: list[str] = []
    can_grow = False
    for piece in _split(formula, _BREAKS[level]):
        if can_grow and width(f"{lines[-1]} {piece}") <= room:
            lines[-1] += f" {piece}"
        else:
            lines += (parts := broken(piece, room, level + 1))
            can_grow = len(parts) == 1
    return lines


def _split(formula: str, signs: tuple[str, ...]) -> list[str]:
    depth, starts = 0, [0]
    for match in _TOKEN.finditer(formula):
        depth += match[0].startswith(_OPENERS) - match[0].startswith(_CLOSERS)
        if not depth and match[0] in signs and formula[: match.start()].endswith(" "):
            starts.append(match.start())
    return [formula[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def stacked(formula: str) -> str:
    """One formula, on as many lines as it needs."""
    lines = broken(formula, PAGE - _GAPS)
    return formula if len(lines) == 1 else aligned(Chain("", [Row("", line, "") for line in lines]))


def chain_width(chain: Chain) -> float:
    formulas = max(width(f"{row.sign} {row.formula}") for row in chain.rows)
    return width(chain.left) + formulas + max(reason_width(row.reason) for row in chain.rows) + _GAPS


def _fits(chain: Chain) -> bool:
    return chain_width(chain) <= PAGE and width(chain.left) <= _WIDEST_LEFT


def fitted(chain: Chain) -> tuple[str, Chain]:
    """A chain that fits, and the first row's reason if there was no room for it beside the row."""
    if _fits(chain):
        return "", chain
    first, *rest = chain.rows
    bare = chain._replace(rows=[first._replace(reason=""), *rest])
    if first.reason and (not chain.left or _fits(bare)):
        return first.reason, fitted(bare)[1]
    if chain.left:
        return fitted(Chain("", [Row("", chain.left, ""), first, *rest]))
    for_reasons = min(max(reason_width(row.reason) for row in chain.rows), _NARROWEST_REASON)
    formulas = [broken(row.formula, PAGE - _GAPS - for_reasons - width(row.sign)) for row in chain.rows]
    left_over = PAGE - _GAPS - max(width(line) for lines in formulas for line in lines)
    rows = []
    for row, (opening, *others) in zip(chain.rows, formulas, strict=True):
        lines = [opening, *(rf"\quad {line}" for line in others)]
        reasons = _wrapped(row.reason, max(left_over, for_reasons))
        rows += [Row(*cells) for cells in zip_longest([row.sign], lines, reasons, fillvalue="")]
    return "", Chain("", rows)


def _wrapped(reason: str, room: float) -> list[str]:
    if reason_width(reason) <= room:
        return [reason]
    glued = with_maths(reason, str, lambda match: match[0].replace(" ", "\0"))
    lines = textwrap.wrap(glued, round(room / _LETTER_OF_TEXT), break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]
