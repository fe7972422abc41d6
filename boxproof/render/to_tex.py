"""Notes as LaTeX: a fragment for each topic, and one document that inputs them all."""

from collections.abc import Iterator

from ..authoring import Prose
from ..authoring.typeset import Chain, aligned
from .drawing import tikz
from .outline import Block, Book, Illustration, Section, mark
from .prose import as_sentence
from .prose_tex import display_tex, label, prose_tex, with_symbols
from .widths import chain_width, fitted, stacked, width

DOCUMENT = "study-notes"
_ROWS_IN_ONE_PIECE = 16

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,microtype,parskip}
\usepackage[margin=25mm]{geometry}
\usepackage{amsmath,amssymb,graphicx,tikz}
\usepackage[colorlinks,allcolors=blue!45!black]{hyperref}
\setcounter{tocdepth}{1}
\setlength{\emergencystretch}{\linewidth}
\clubpenalty=10000 \widowpenalty=10000 \postdisplaypenalty=9000
\raggedbottom
\author{}
\date{}"""


def tex_files(book: Book) -> Iterator[tuple[str, str]]:
    opening = [rf"\title{{{prose_tex(book.title, inline=True)}}}", r"\begin{document}", r"\maketitle"]
    contents = r"\clearpage\tableofcontents\clearpage" if len(book.chapters) > 8 else r"\tableofcontents"
    front = ["", prose_tex(book.preface), "", contents]
    inputs = [rf"\input{{{chapter.anchor}.tex}}" for chapter in book.chapters]
    yield _file(DOCUMENT, "\n".join([_PREAMBLE, *opening, *front, *inputs, r"\end{document}"]))
    for chapter in book.chapters:
        heading = _heading("section", chapter.title, chapter.anchor)
        body = "\n\n".join([heading, *(_block(block, book) for block in chapter.blocks)])
        yield _file(
            chapter.anchor, f"% It needs the packages amsmath, amssymb, graphicx and, for figures, tikz.\n{body}"
        )


def _file(stem: str, text: str) -> tuple[str, str]:
    return f"{stem}.tex", f"% {mark(f'{stem}.tex')}\n{text}\n"


def _heading(level: str, title: str, anchor: str) -> str:
    return rf"\{level}{{{prose_tex(title, inline=True)}}}\label{{{label(anchor)}}}"


def _block(block: Block, book: Book) -> str:
    match block:
        case Prose(text):
            return prose_tex(text)
        case Illustration(anchor, caption, panels):
            captioned = rf"\caption{{{prose_tex(caption, inline=True)}}}\label{{{label(anchor)}}}"
            return "\n".join([r"\begin{figure}[!ht]\centering", *map(tikz, panels), captioned, r"\end{figure}"])
        case Section(result, anchor, title, chains):
            parts = [_heading("subsection", title, anchor), prose_tex(result.prose)]
            for opening, chain in map(fitted, chains):
                parts += [opening and prose_tex(as_sentence(opening)), _calculation(chain)]
            box = display_tex(rf"\boxed{{{with_symbols(stacked(result.latex))}}}", width(result.latex))
            basis = prose_tex(book.basis(block, lambda used: f"#{used.anchor}"), inline=True)
            return "\n".join(
                filter(None, [*parts, box, rf"\par\nopagebreak{{\footnotesize\raggedright {basis}\par}}\smallbreak"])
            )


def _calculation(chain: Chain) -> str:
    formula = with_symbols(aligned(chain))
    if len(chain.rows) > _ROWS_IN_ONE_PIECE:  # so long that it must be free to cross a page
        return "{\\allowdisplaybreaks\\small\n" + formula.replace("{aligned}", "{align*}") + "}"
    return display_tex(formula, chain_width(chain))
