"""Find the formulas, directives, headings and macro definitions of a note, in order. Code is passed over."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..latex.spelling import DISPLAYS
from ..latex.tokens import INLINE_CODE
from .macros import DEFINES, macro_at
from .sources import Source

MAX_FORMULA = 100_000
_REACH = 5_000
"""How far to look for the end of a code span or a brace group."""

_VERBATIM = r"\w*[vV]erbatim\w*|\w*[cC]ode|Code(?:In|Out)put|S(?:in|out)put|alltt|lstlisting|minted|comment|tikzpicture"
_COMMON = rf"(?P<macro>{DEFINES})|(?P<open>\$\$|\$|\\\\?[(\[]|\\begin\{{(?P<environment>(?:{DISPLAYS})\*?)\}})"
_MARKDOWN = re.compile(
    r"(?P<comment><!--)|<(?P<tag>pre|code|script|style)\b|(?P<span>`+)|\]\([^()\s$]{0,2000}\)"
    rf"|(?P<heading>^ {{0,3}}#{{1,6}}(?= |$)|^(?:={{3,}}|-{{3,}}) *$)|{_COMMON}|\\[$`\\]",
    re.MULTILINE,
)
_LATEX = re.compile(
    rf"(?P<comment>%)|\\begin\{{(?P<tag>{_VERBATIM})\*?\}}"
    r"|\\(?:verb\*?|lstinline)(?P<span>[^a-zA-Z{\[])|(?P<heading>\\(?:part|chapter|(?:sub)*section)\b)"
    rf"|\\\\|\\(?:url|href)\{{[^}}]{{0,2000}}\}}|{_COMMON}|\\[$%]"
)
_CLOSING = {"$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\\(": r"\\)", r"\\[": r"\\]"}
_FRONT_MATTER = re.compile(r"\s*---\n(?=[\w\"'#-]).*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)", re.DOTALL)
_DIRECTIVE = re.compile(r"[%\s]*boxproof\s*:(.*)", re.DOTALL | re.IGNORECASE)
_INLINE_END = re.compile(rf"\\.|{INLINE_CODE}|[{{}}$]|\n[ \t]*\n", re.DOTALL)
_WORDS = re.compile(r"\\(?:text|mbox)")
_PRICE = re.compile(r"[\d.,]+[kKmM]?(?:\s*[-–/,;:(]?\s*$|[-\s,.;:)/]+[a-zA-Z]{2,}\b)")


class Segment(NamedTuple):
    kind: str
    """inline, display, directive, heading, macro or unclosed."""
    start: int
    text: str
    outer: tuple[int, int]
    """The offsets of the whole, with its delimiters."""


def scan(source: Source) -> Iterator[Segment]:
    """Each cell of a notebook is scanned by itself, so that one left open cannot swallow the next."""
    starts = [piece.offset for piece in source.pieces if piece.cell] or [0]
    for start, end in pairwise([*starts, len(source.text)]):
        for kind, offset, text, outer in _Scanner(source.text[start:end], source.kind).segments():
            yield Segment(kind, start + offset, text, (start + outer[0], start + outer[1]))


Step = tuple[Segment | None, int]
"""What was found, and where to go on."""


class _Scanner:
    def __init__(self, text: str, kind: str) -> None:
        self.text, self.kind, self.is_latex = text, kind, kind == "latex"
        self.closings: dict[str, int] = {}

    def segments(self) -> Iterator[Segment]:
        pattern = _LATEX if self.is_latex else _MARKDOWN
        front = None if self.is_latex else _FRONT_MATTER.match(self.text)
        position = front.end() if front else 0
        blocks = [] if self.is_latex else list(self.code_blocks())[::-1]
        match = pattern.search(self.text, position)
        while True:
            if match and match.start() < position:
                match = pattern.search(self.text, position)
            while blocks and blocks[-1].outer[0] < position:
                blocks.pop()  # it lay inside a formula
            if blocks and (match is None or blocks[-1].outer[0] <= match.start()):
                block = blocks.pop()
                segment, position = block if block.kind == "display" else None, block.outer[1]
            elif match:
                segment, position = self.step(match)
            else:
                return
            if segment:
                yield segment

    def code_blocks(self) -> Iterator[Segment]:
        """Code blocks, and math fences, which are displays."""
        text = self.text
        may_be_indented = self.kind == "markdown" and re.search(r"(?:^|\n\n)(?: {4}|\t)", text)
        if not (may_be_indented or re.search("```|~~~", text)):  # the import takes longer than a short note
            return
        from markdown_it import MarkdownIt

        starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text)]
        for token in MarkdownIt("commonmark").disable(["inline", "html_block"]).parse(text):
            if token.map and (token.type == "fence" or (token.type == "code_block" and self.kind == "markdown")):
                first, last = token.map
                outer, start = (starts[first], starts[last]), starts[first + 1]
                if token.info.strip().lower() in ("math", "{math}"):
                    end = starts[first + 1 + len(token.content.removesuffix("\n").split("\n")) * bool(token.content)]
                    yield Segment("display", start, _unquoted(text[start:end], token.level > 0), outer)
                else:
                    yield Segment("code", start, "", outer)

    def find(self, closing: str, start: int) -> int:
        """Where it next stands, or -1. The answer is kept, or a file of unclosed marks would take quadratic time."""
        if closing not in self.closings or 0 <= self.closings[closing] < start:
            self.closings[closing] = self.text.find(closing, start)
        return self.closings[closing]

    def step(self, match: re.Match[str]) -> Step:
        text, (start, end) = self.text, match.span()
        if match["comment"]:
            return self.comment(start, end)
        if tag := match["tag"]:
            return None, max(end, self.find(rf"\end{{{tag}" if self.is_latex else f"</{tag}>", end))
        if mark := match["span"]:
            ending = re.escape(mark) if self.is_latex else rf"(?<!`)`{{{len(mark)}}}(?!`)|\n[ \t]*\n"
            closing = re.compile(ending).search(text, end, end + _REACH)
            return None, closing.end() if closing and closing[0].strip() else end
        if match["heading"]:
            is_rule = match["heading"][0] in "-=" and not text[max(start - 2, 0) : start].strip()
            return None if is_rule else Segment("heading", start, "", (start, end)), end
        if match["macro"] and (found := macro_at(text, start)):
            return Segment("macro", start, text[start : found.end], (start, found.end)), found.end
        if match["open"]:
            return self.inline(start) if match["open"] == "$" else self.delimited(match)
        return None, end

    def comment(self, start: int, end: int) -> Step:
        closing = "\n" if self.is_latex else "-->"
        last = self.find(closing, end)
        if last < 0 and not self.is_latex:
            return None, end
        last, stop = (last, last + len(closing)) if last >= 0 else (len(self.text), len(self.text))
        directive = _DIRECTIVE.fullmatch(self.text, end, last)
        return Segment("directive", directive.start(1), directive[1], (start, stop)) if directive else None, stop

    def delimited(self, match: re.Match[str]) -> Step:
        text, (start, end), environment = self.text, match.span(), match["environment"]
        closing = rf"\end{{{environment}}}" if environment else _CLOSING[match["open"]]
        last = self.find(closing, end)
        crosses_a_heading = not self.is_latex and 0 <= self.find("\n\n#", end) < last
        if last < 0 or crosses_a_heading:
            return Segment("unclosed", start, match["open"], (start, end)), end
        stop = last + len(closing)
        first, body = (start, text[start:stop]) if environment else (end, text[end:last])
        line = text[max(start - 200, 0) : start].rpartition("\n")[2]
        body = _without_comments(body) if self.is_latex else _unquoted(body, line.lstrip().startswith(">"))
        return Segment("inline" if "(" in match["open"] else "display", first, body, (start, stop)), stop

    def inline(self, start: int) -> Step:
        """It ends with its paragraph at the latest. A dollar sign inside \\text{...} does not end it."""
        text, depth = self.text, 0
        for mark in _INLINE_END.finditer(text, start + 1):
            depth += (mark[0] == "{") - (mark[0] == "}")
            if mark[0][0] == "\n" or (mark[0] == "$" and depth > 0 and (depth > 9 or mark.start() > start + _REACH)):
                break
            if mark[0] == "$" and (depth <= 0 or not _WORDS.search(text, start, mark.start())):
                body = text[start + 1 : mark.start()]
                is_price = text[mark.end() : mark.end() + 1].isdigit() or (_PRICE.match(body) and body[-1] in " (")
                if is_price and not self.is_latex:
                    break
                body = _without_comments(body) if self.is_latex else re.sub(r"^`([^`]*)`$", r" \1 ", body)
                return Segment("inline", start + 1, body, (start, mark.end())), mark.end()
        return Segment("unclosed", start, "$", (start, start + 1)) if self.is_latex else None, start + 1


def _without_comments(body: str) -> str:
    return re.sub(r"\\.|%.*", lambda found: found[0] if found[0][0] == "\\" else " " * len(found[0]), body)


def _unquoted(body: str, in_quote: bool) -> str:
    """Blank out the marks of a block quote, keeping every offset."""
    return re.sub(r"(?m)(?:^|(?<=\n))[ \t]*(?:> ?)+", lambda marks: " " * len(marks[0]), body) if in_quote else body
