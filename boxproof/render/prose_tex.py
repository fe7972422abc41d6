"""Prose as LaTeX for pdflatex."""

import re
import unicodedata
from collections.abc import Iterator

from markdown_it.token import Token

from ..latex.spelling import CANONICAL, GREEK
from .prose import tokens
from .widths import stacked, width

NARROW_PAGE = 30.0
"""A fragment may be put in a document with lines as short as this, in ems."""

_ESCAPES = str.maketrans({
    **{character: "\\" + character for character in "%&#_{}$"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}", "[": "{[}", "]": "{]}",
})  # fmt: skip
_MARKUP = {
    "paragraph_close": "\n\n", "softbreak": "\n", "hardbreak": "\\newline\n", "hr": "\\medskip\n\n",
    "em_open": r"\emph{", "em_close": "}", "strong_open": r"\textbf{", "strong_close": "}",
    "heading_open": r"\subsubsection*{", "heading_close": "}\n\n", "list_item_open": r"\item ",
    "bullet_list_open": "\\begin{itemize}\n", "bullet_list_close": "\\end{itemize}\n\n",
    "ordered_list_open": "\\begin{enumerate}\n", "ordered_list_close": "\\end{enumerate}\n\n",
    "blockquote_open": "\\begin{quote}\n", "blockquote_close": "\\end{quote}\n\n",
    "th_open": r"\raggedright\bfseries ", "td_open": r"\raggedright ", "tr_close": "\\tabularnewline\n",
    "thead_close": "\\hline\n", "table_close": "\\hline\n\\end{tabular}\n\\end{center}\n\n",
}  # fmt: skip


def prose_tex(text: str, inline: bool = False) -> str:
    converted = "".join(_converted(tokens(text, inline)))
    return re.sub(r"\s*\0[\s\0]*", "\n", converted).strip()


def display_tex(formula: str, ems: float) -> str:
    """A formula that might be too wide is measured by TeX itself, which shrinks it only if it must."""
    if ems <= NARROW_PAGE:
        return f"\\[\n{formula}\n\\]"
    fit = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
    centred = f"{{\\centering{fit}{{\\(\\displaystyle\n{formula}\n\\)}}\\par}}"
    return rf"\par\nopagebreak\smallskip{centred}\penalty\postdisplaypenalty\smallskip"


def escaped(text: str) -> str:
    """Plain text. A very long word may break anywhere, since it could not otherwise fit a line."""

    def word(match: re.Match[str]) -> str:
        letters = [letter.translate(_ESCAPES) for letter in match[0]]
        return (r"\allowbreak{}" if len(letters) > 60 else "").join(letters)

    return with_symbols(re.sub(r"\S+", word, text))


def with_symbols(text: str) -> str:
    """Greek letters and mathematical signs as commands, since pdflatex knows them in no other way."""

    def symbol(match: re.Match[str]) -> str:
        greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(match[0], ""))
        name = "\\" + (greek[2].lower() if greek[1] == "SMALL" else greek[2].title()) if greek else ""
        is_sign = unicodedata.category(match[0]) == "Sm" or greek
        command = name if name in GREEK else {"√": r"\surd"}.get(match[0], is_sign and CANONICAL.get(match[0]))
        return rf"\ensuremath{{{command}}}" if command else match[0]

    return re.sub(r"[^\x00-\x7f]", symbol, text)


def _converted(stream: list[Token]) -> Iterator[str]:
    address = ""
    for position, token in enumerate(stream):
        match token.type:
            case "inline":
                yield from _converted(token.children or [])
            case "text":
                yield escaped(token.content)
            case "code_inline":
                yield rf"\texttt{{{escaped(token.content)}}}"
            case "maths_inline" if width(token.content) <= NARROW_PAGE:
                yield f"${with_symbols(token.content)}$"
            case "maths_inline" | "maths_display":
                yield f"\0{display_tex(with_symbols(stacked(token.content)), width(token.content))}\0"
            case "fence" | "code_block":
                lines = (escaped(line).replace(" ", "\\ ") for line in token.content.splitlines())
                body = "\\\\\n".join(rf"\mbox{{}}{line}" for line in lines)
                yield f"\\begin{{flushleft}}\\small\\ttfamily\n{body}\n\\end{{flushleft}}\n\n"
            case "link_open":
                address = str(token.attrs["href"])
            case "link_close":
                yield rf"~(\ref{{{label(address[1:])}}})" if re.fullmatch(r"#[\w.-]+", address) else _written(address)
            case "table_open":
                yield _tabular(stream[position:])
            case "th_close" | "td_close":
                yield " " if stream[position + 1].type == "tr_close" else " & "
            case other:
                yield _MARKUP.get(other, "")


def label(anchor: str) -> str:
    return f"boxproof:{anchor}"


def _written(address: str) -> str:
    return rf" (\texttt{{{escaped(address)}}})"


def _tabular(table: list[Token]) -> str:
    kinds = [token.type for token in table]
    columns = kinds[: kinds.index("tr_close")].count("th_open")
    column = rf"p{{\dimexpr{min(0.98 / columns, 0.25 if columns > 2 else 1):.3f}\linewidth-2\tabcolsep}}"
    return f"\\begin{{center}}\n\\begin{{tabular}}{{*{{{columns}}}{{{column}}}}}\n\\hline\n"
