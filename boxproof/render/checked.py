"""Checked notes as one page: each note as it reads, with every relation sign coloured by its verdict."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from ..documents import VERDICTS, Finding
from ..documents.chains import SIGNS
from ..documents.checker import shared_macros
from ..documents.findings import details
from ..documents.macros import macro_at
from ..documents.scanner import Segment, scan
from ..documents.sources import Source
from ..files import MARK
from ..latex import spelling
from ..latex.tokens import Macro
from ..settings import settings
from .bundled_katex import katex_head
from .prose import prose_html
from .templates import templates

MARKS = {"proved": "✓", "conditional": "(✓)", "refuted": "✗", "unproved": "?", "unread": "–", "given": "≔"}

_SIGN = re.compile(r"\\[a-zA-Z]+(?![a-zA-Z{])|:?[=<>≤≥≠≈]")
_NOT_FOR_KATEX = re.compile(r"\\(?:label|index)\{[^{}]*\}|\\(?:begin|end)\{(?:equation|displaymath|math)\*?\}")
_ROWS = re.compile(r"(?<=\\begin\{|..\\end\{)(?:align|flalign|eqnarray|split|multline)\*?(?=\})")
# Characters of Unicode's private area hold a formula's place while the prose is rendered.
_DOLLAR = "\ue002"
_PLACE = re.compile("\ue000(\\d+)\ue001")


class Page(NamedTuple):
    name: str
    body: Markup
    findings: list[Finding]
    macros: dict[str, str]


def checked_page(sources: Sequence[Source], findings: Sequence[Finding]) -> str:
    by_file: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_file[finding.file].append(finding)
    macros = shared_macros(settings())
    pages = [_page(source, by_file, macros) for source in sources]
    template = templates(__package__).get_template("checked.html.jinja")
    counts = Counter(finding.verdict for finding in findings)
    summary = [(verdict, MARKS[verdict], counts[verdict]) for verdict in VERDICTS]
    return template.render(mark=MARK, katex=Markup(katex_head()), pages=pages, summary=summary)


def _page(source: Source, by_file: Mapping[str, list[Finding]], shared: Mapping[str, Macro]) -> Page:
    own = [
        finding for file in dict.fromkeys(piece.file for piece in source.pieces) for finding in by_file.get(file, [])
    ]
    pending = sorted(own, key=lambda finding: -finding.offset)
    macros = {name: macro.body for name, macro in shared.items()}
    texts, formulas, position = list[str](), list[str](), 0
    for segment in scan(source):
        start, end = segment.outer
        if segment.kind == "heading":
            continue
        texts.append(_prose(source.text[position:start]))
        position = end
        if segment.kind == "macro" and (found := macro_at(segment.text, 0)):
            macros[found.name] = found.macro.body
        here = []
        while pending and pending[-1].offset < end:
            here.append(pending.pop())
        if segment.kind not in ("macro", "directive"):
            texts.append(f"\ue000{len(formulas)}\ue001")
            formulas.append(_formula(segment, here))
    text = "".join(texts) + _prose(source.text[position:])
    prose = prose_html(text) if source.kind == "markdown" else f'<div class="source">{escape(text)}</div>'
    # A place inside a tag, such as a link's title, must not receive markup.
    prose = re.sub(r"<[^>]*>", lambda tag: _PLACE.sub("", tag[0]), prose).replace(_DOLLAR, "$")
    return Page(source.name, Markup(_PLACE.sub(lambda match: formulas[int(match[1])], prose)), own, macros)


def _prose(text: str) -> str:
    """Dollars that the scanner passed over are prices, and must not be taken for mathematics again."""
    return re.sub("[\ue000-\ue002]", "\ufffd", text).replace("$", _DOLLAR)


def _formula(segment: Segment, findings: list[Finding]) -> str:
    tex = segment.text
    for finding in reversed(findings):
        sign = _SIGN.match(tex, finding.offset - segment.start) if finding.offset >= segment.start else None
        if sign and spelling.CANONICAL.get(sign[0], sign[0]) in (*SIGNS, *spelling.IMPLICATIONS):
            tex = rf"{tex[: sign.start()]}\mathrel{{\htmlClass{{{finding.verdict}}}{{{sign[0]}}}}}{tex[sign.end() :]}"
    tex = _ROWS.sub("aligned", _NOT_FOR_KATEX.sub("", tex))
    maths = Markup('<span class="maths {}">{}</span>').format(segment.kind, tex)
    shown = findings if segment.kind == "display" else [f for f in findings if f.verdict != "given"]
    return maths + Markup('<span class="verdicts {}">{}</span>').format(segment.kind, Markup("").join(_labels(shown)))


def _labels(findings: list[Finding]) -> Iterator[Markup]:
    """A mark beside the colour, so that colour is never the only signal. What fails is spelt out."""
    for finding in findings:
        lines = [
            f"line {finding.line}: {finding.verdict}" + f": {finding.reason}" * bool(finding.reason),
            *details(finding),
        ]
        label = Markup('<span class="label {}{}" id="{}" tabindex="0">{}<span class="why">{}</span></span>')
        yield label.format(
            finding.verdict, " fails" * finding.fails, finding.place, MARKS[finding.verdict], "\n".join(lines)
        )
