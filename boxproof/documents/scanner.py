"""Find the formulas, directives, headings and macro definitions of a note, in order. Code is passed over."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .sources import Source

MAX_FORMULA = 100_000

_DISPLAYS = r"equation|align|aligned|alignat|flalign|split|gather|gathered|multline|eqnarray|displaymath|math"
_MATHS = rf"(?P<open>\$\$|\$|\\\\?[(\[]|\\begin\{{(?P<environment>(?:{_DISPLAYS})\*?)\}})"
_MACRO = r"(?P<macro>\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)(?![a-zA-Z]))"
_MARKDOWN = re.compile(
    r"(?P<comment><!--)|(?P<tag><(?:pre|code|script|style)\b)|(?P<span>`+)|(?P<heading>^ {0,3}#{1,6}(?= |$)|^(?:={3,}|-{3,}) *$)"
    rf"|{_MACRO}|\]\([^()\s]*\)|{_MATHS}|\\[$`\\]",
    re.MULTILINE,
)
_LATEX = re.compile(
    r"(?P<comment>%)|\\begin\{(?P<tag>verbatim|Verbatim|lstlisting|minted|comment|tikzpicture)\*?\}|\\(?:verb\*?|lstinline)(?P<span>[^a-zA-Z{\[])"
    rf"|(?P<heading>\\(?:chapter|(?:sub)*section)\b)|\\\\|\\(?:url|href)\{{[^}}]*\}}|{_MACRO}|{_MATHS}|\\[$%]"
)
_CLOSING = {"$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\\(": r"\\)", r"\\[": r"\\]"}
_FRONT_MATTER = re.compile(r"\s*---\n(?=[\w\"'#-]).*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)", re.DOTALL)
_DIRECTIVE = re.compile(r"[%\s]*boxproof\s*:(.*)", re.DOTALL | re.IGNORECASE)
_DEFINITION = re.compile(
    r"\\([a-zA-Z]+)(\*?)\s*\{?\s*(\\[a-zA-Z]+)\s*\}?\s*(?:\[(\d)\]|((?:#\d)*))\s*(\[[^\]]*\])?\s*(?=\{)"
)
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_INLINE_END = re.compile(r"\\.|[{}$]|\n[ \t]*\n", re.DOTALL)
_PRICE = re.compile(r"[\d.,]+[kKmM]?(?:\s*[-–/,;:(]?\s*$|[-\s,.;:)/]+[a-zA-Z]{2,}\b)")


class Segment(NamedTuple):
    kind: str
    """inline, display, directive, heading, macro or unclosed."""
    start: int
    text: str
    outer: tuple[int, int]
    """The offsets of the whole, with its delimiters."""


class Definition(NamedTuple):
    name: str
    arity: int
    body: str
    end: int


def macro_at(text: str, offset: int) -> Definition | None:
    """One with an optional argument gets a body that the reader rejects, so that its uses are unread."""
    match = _DEFINITION.match(text, offset)
    depth = 0
    for brace in _BRACES.finditer(text, match.end(), match.end() + MAX_FORMULA) if match else ():
        depth += (brace[0] == "{") - (brace[0] == "}")
        if match and depth == 0:
            body = text[match.end() + 1 : brace.start()]
            body = (
                rf"\operatorname{{{body}}}" if match[1] == "DeclareMathOperator" else r"\optional" if match[6] else body
            )
            return Definition(match[3], int(match[4] or len(match[5] or "") // 2), body, brace.end())
    return None


def scan(source: Source) -> Iterator[Segment]:
    text, is_latex = source.text, source.kind == "latex"
    pattern = _LATEX if is_latex else _MARKDOWN
    front = None if is_latex else _FRONT_MATTER.match(text)
    position = front.end() if front else 0
    blocks = [] if is_latex else _code_blocks(source)
    match = None
    while True:
        if match is None or match.start() < position:
            match = pattern.search(text, position)
        while blocks and blocks[-1].outer[0] < position:
            blocks.pop()  # it lay inside a formula
        if blocks and (match is None or blocks[-1].outer[0] <= match.start()):
            block = blocks.pop()
            position = block.outer[1]
            yield from [block] if block.kind == "display" else []
        elif match is None:
            return
        else:
            segment, position = _segment(text, match, is_latex)
            yield from [segment] if segment else []


def _code_blocks(source: Source) -> list[Segment]:
    """Code blocks and math fences, the last first."""
    if not re.search(r"```|~~~|\n\n(?: {4}|\t)|^(?: {4}|\t)", source.text):
        return []
    from markdown_it import MarkdownIt

    starts = [*source.line_starts, len(source.text)]
    found = []
    for token in MarkdownIt("commonmark").disable(["inline", "html_block"]).parse(source.text):
        if token.map and (token.type == "fence" or (token.type == "code_block" and source.kind == "markdown")):
            first, last = (min(line, len(starts) - 1) for line in token.map)
            lines = token.content.count("\n")
            is_maths = token.info.strip().lower() in ("math", "{math}")
            body = (
                _unquoted(source.text[starts[first + 1] : starts[first + 1 + lines]], token.level > 0)
                if is_maths
                else ""
            )
            found.append(
                Segment("display" if is_maths else "code", starts[first + 1], body, (starts[first], starts[last]))
            )
    return found[::-1]


def _segment(text: str, match: re.Match[str], is_latex: bool) -> tuple[Segment | None, int]:
    """What starts at the match, and where to go on."""
    start, end = match.span()

    def past(closing: str, limit: int = len(text)) -> int:
        found = text.find(closing, end, end + limit)
        return found + len(closing) if found >= 0 else -1

    if match["comment"]:
        closing = "\n" if is_latex else "-->"
        stop = past(closing, MAX_FORMULA)
        stop, size = (stop, len(closing)) if stop >= 0 else (len(text) if is_latex else end, 0)
        directive = _DIRECTIVE.fullmatch(text, end, stop - size)
        return directive and Segment("directive", directive.start(1), directive[1], (start, stop)), stop
    if match["tag"]:
        return None, max(end, past(rf"\end{{{match['tag']}" if is_latex else f"</{match['tag'][1:]}>", MAX_FORMULA))
    if match["span"]:
        closing = re.compile(
            re.escape(match["span"]) if is_latex else rf"(?<!`){match['span']}(?!`)|\n[ \t]*\n"
        ).search(text, end, end + 5000)
        return None, closing.end() if closing and closing[0].strip() else end
    if match["heading"]:
        is_rule = match["heading"][0] in "-=" and not text[max(start - 2, 0) : start].strip()
        return None if is_rule else Segment("heading", start, "", (start, end)), end
    if match["macro"]:
        definition = macro_at(text, start)
        return definition and Segment(
            "macro", start, text[start : definition.end], (start, definition.end)
        ), definition.end if definition else end
    if not match["open"]:
        return None, end
    if match["open"] == "$":
        return _inline(text, start, is_latex)
    closing = rf"\end{{{match['environment']}}}" if match["environment"] else _CLOSING[match["open"]]
    stop = past(closing, MAX_FORMULA)
    first, last = (start, stop) if match["environment"] else (end, stop - len(closing))
    if stop < 0 or (not is_latex and re.search(r"\n\n#{1,6} ", text[first:last])):
        return Segment("unclosed", start, match["open"], (start, end)), end
    body = text[first:last]
    line = text[max(text.rfind("\n", max(start - 200, 0), start) + 1, start - 200) : start]
    body = _without_comments(body) if is_latex else _unquoted(body, line.lstrip().startswith(">"))
    return Segment("inline" if "(" in match["open"] else "display", first, body, (start, stop)), stop


def _inline(text: str, start: int, is_latex: bool) -> tuple[Segment | None, int]:
    depth = 0
    for mark in _INLINE_END.finditer(text, start + 1, start + MAX_FORMULA):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark[0][0] == "\n":
            break
        if mark[0] == "$" and (depth <= 0 or not re.search(r"\\(?:text|mbox)", text[start : mark.start()])):
            body = text[start + 1 : mark.start()]
            if not is_latex and (
                text[mark.end() : mark.end() + 1].isdigit() or (_PRICE.match(body) and body[-1] in " (")
            ):
                break
            body = _without_comments(body) if is_latex else re.sub(r"^`|`$", " ", body)
            return Segment("inline", start + 1, body, (start, mark.end())), mark.end()
    return Segment("unclosed", start, "$", (start, start + 1)) if is_latex else None, start + 1


def _without_comments(body: str) -> str:
    return re.sub(r"\\.|%.*", lambda found: found[0] if found[0][0] == "\\" else " " * len(found[0]), body)


def _unquoted(body: str, in_quote: bool) -> str:
    """Blank out the marks of a block quote, keeping every offset."""
    return re.sub(r"(?m)(?:^|(?<=\n))[ \t]*(?:> ?)+", lambda marks: " " * len(marks[0]), body) if in_quote else body
