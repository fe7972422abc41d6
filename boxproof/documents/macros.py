"""The macros that a note defines, and guesses at those that it does not."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..latex.opaque import is_unknown
from ..latex.tokens import MAX_BRACES, Macro

MAX_BODY = 5_000
MAX_LENT = 5_000

DEFINES = (
    r"\\(?:(?:re)?newcommand|providecommand|Declare(?:MathOperator|RobustCommand|PairedDelimiter)|[gex]?def|let)"
    r"(?![a-zA-Z])"
)
_NAMED = re.compile(r"\\([a-zA-Z]+)\*?\s*(?:\{\s*(\\[a-zA-Z]+)\s*\}|(\\[a-zA-Z]+)(?![a-zA-Z@]))\s*")
_PARAMETERS = re.compile(r"(?:\[(\d)\]|((?:#\d)*))\s*(?:\[([^\]]{0,200})\])?\s*(?=\{)")
_ALIAS = re.compile(r"=?\s*(\\[a-zA-Z]+)(?![a-zA-Z@])")
_DELIMITERS = re.compile(r"\{?\s*(\\[a-zA-Z]+|\\.|[^{}\s])\s*\}?\s*\{?\s*(\\[a-zA-Z]+|\\.|[^{}\s])(?:\s*\})?")
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)

# What these names nearly always mean, by a package or by a header that is not at hand.
_SPELLINGS = {
    r"\mathbb{E}": r"\E \Ex \EE \Expect", r"\Pr": r"\P \PP \Prob \prob", r"\Var": r"\var \VAR", r"\Cov": r"\cov \COV",
    r"\mathbb{R}": r"\R \RR \Reals", r"\mathbb{N}": r"\N \NN", r"\mathbb{Z}": r"\Z \ZZ", r"\mathbb{Q}": r"\Q",
    r"\mathbb{C}": r"\C", r"\varepsilon": r"\eps", r"\,d": r"\dd \dif", r"^\circ": r"\degree",
    r"\arg\max": r"\argmax", r"\arg\min": r"\argmin", r"\tr": r"\Tr \trace", r"\ ": r"\$ € £ \euro \pounds",
    r"\lvert#1\rvert": r"\abs", r"\|#1\|": r"\norm", r"\mathbf{#1}": r"\mat \vect", r"\mathbb{#1}": r"\mathds \mathbbm",
    r"\lfloor#1\rfloor": r"\floor", r"\lceil#1\rceil": r"\ceil", "#1": r"\num \numprint \nombre",
    **{rf"\operatorname{{{name}}}": rf"\{name}" for name in ("diag", "rank", "sgn", "sign", "logit", "Cor", "Corr")},
}  # fmt: skip
_USUAL = {name: Macro(body.count("#"), body) for body, names in _SPELLINGS.items() for name in names.split()}


class Definition(NamedTuple):
    name: str
    macro: Macro
    end: int


def macro_at(text: str, offset: int) -> Definition | None:
    named = _NAMED.match(text, offset)
    if named is None:
        return None
    command, name = named[1], named[2] or named[3]
    if command == "let":
        alias = _ALIAS.match(text, named.end())
        return Definition(name, Macro(0, alias[1], is_alias=True), alias.end()) if alias else None
    if command == "DeclarePairedDelimiter":
        pair = _DELIMITERS.match(text, named.end())
        return Definition(name, Macro(2, rf"\left{pair[1]} #2\right{pair[2]} ", ""), pair.end()) if pair else None
    head = _PARAMETERS.match(text, named.end())
    end = head and _body_end(text, head.end())
    if not head or not end:
        return None
    body = text[head.end() + 1 : end - 1]
    body = rf"\operatorname{{{body}}}" if command == "DeclareMathOperator" else body
    return Definition(name, Macro(int(head[1] or len(head[2]) // 2), body, head[3]), end)


def _body_end(text: str, start: int) -> int | None:
    depth = 0
    for brace in _BRACES.finditer(text, start, start + MAX_BODY):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not 0 < depth <= MAX_BRACES:
            return None if depth else brace.end()
    return None


def definitions(text: str) -> Iterator[tuple[re.Match[str], Definition]]:
    end = 0
    for match in re.finditer(DEFINES, text):
        if match.start() >= end and (found := macro_at(text, match.start())):
            end = found.end
            yield match, found


def as_condition(name: str, body: str) -> str:
    return rf"{name} \text{{ means }} {body}" if body.strip("\\ ") else rf"{name} \text{{ is left out}}"


def guesses(texts: Iterable[str]) -> dict[str, Macro]:
    """A book defines its macros in one chapter or header. Those that it defines in just one way serve the others."""
    meanings: dict[str, set[Macro]] = defaultdict(set)
    for text in texts:
        for _, found in islice(definitions(text), MAX_LENT):
            meanings[found.name].add(found.macro._replace(is_alias=False))
    return _USUAL | {name: found.pop() for name, found in meanings.items() if len(found) == 1 and is_unknown(name)}
