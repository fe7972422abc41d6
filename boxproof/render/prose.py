"""Prose is Markdown with $maths$. It holds no HTML and no images: such things stay text."""

import re
from collections.abc import Callable
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ..authoring.typeset import MATHS, formula_of, with_maths

MATHS_SCRIPT = """<script>
for (const span of document.querySelectorAll(".maths"))
  katex.render(span.textContent, span, {displayMode: span.classList.contains("display"), throwOnError: false});
</script>"""
"""For the end of a page whose head holds `katex_head()`. It typesets what `maths_html` marked."""


def _maths(state: StateInline, silent: bool) -> bool:
    match = MATHS.match(state.src, state.pos, state.posMax)
    if match:
        if not silent:
            state.push(f"maths_{match.lastgroup}", "", 0).content = formula_of(match)
        state.pos = match.end()
    return bool(match)


_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["image", "autolink"])
_PARSER.inline.ruler.before("escape", "maths", _maths)
_PARSER.add_render_rule("maths_inline", lambda _, tokens, at, *rest: maths_html(tokens[at].content))
_PARSER.add_render_rule("maths_display", lambda _, tokens, at, *rest: maths_html(tokens[at].content, display=True))


def prose_html(text: str, inline: bool = False) -> str:
    """HTML that is safe whatever the text holds. `inline` leaves out the paragraph round it."""
    return str((_PARSER.renderInline if inline else _PARSER.render)(_guarded(text)))


def maths_html(formula: str, display: bool = False) -> str:
    return f'<span class="maths{" display" * display}">{escape(formula)}</span>'


def tokens(text: str, inline: bool = False) -> list[Token]:
    return (_PARSER.parseInline if inline else _PARSER.parse)(_guarded(text))


def outside_code(text: str, words: Callable[[str], str], maths: Callable[[str, bool], str]) -> str:
    """Convert the words and the formulas of a text, and leave its code alone."""
    lines = text.split("\n")
    spans = (token.map for token in _PARSER.parse(text) if token.type in ("fence", "code_block") and token.map)
    blocks = [re.escape("\n".join(lines[start:end])) for start, end in spans]
    code = re.compile("|".join([*blocks, r"(?<![\\`])(`+)(?!`)(?:(?!\n\n).)+?(?<!`)\1(?!`)"]), re.DOTALL)

    def formula(match: re.Match[str]) -> str:
        one_line = " ".join(formula_of(match).split())
        return maths(re.sub(r"(?<!\\)%", r"\\%", one_line), match.lastgroup == "display")

    parts, position = [], 0
    for match in code.finditer(text):
        parts += [with_maths(text[position : match.start()], words, formula), match[0]]
        position = match.end()
    return "".join(parts) + with_maths(text[position:], words, formula)


def _guarded(text: str) -> str:
    """Each formula on one line and without bars, so that no part of it starts a list or a table's cell."""

    def guard(formula: str, display: bool) -> str:
        dollars = "$$" if display else "$"
        return dollars + formula.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}") + dollars

    return outside_code(text, str, guard)


def as_sentence(reason: str) -> str:
    """A step's reason, which is plain text, as Markdown that leads into a formula."""
    text = with_maths(reason, lambda words: re.sub(r"[\\*_`\[\]#&$]", r"\\\g<0>", words), lambda match: match[0])
    return f"{text[:1].upper()}{text[1:]}:"
