"""Notes as one HTML page that needs no network."""

from html import escape

from markupsafe import Markup

from ..authoring import Prose
from ..authoring.typeset import formula_of, with_maths
from .bundled_katex import katex_head
from .drawing import svg
from .outline import Book, Illustration, mark
from .prose import MATHS_SCRIPT, maths_html, prose_html
from .templates import templates
from .widths import broken

PAGE = "index.html"
_PHONE = 19.0  # ems


def html_file(book: Book) -> tuple[str, str]:
    environment = templates(__package__)
    environment.tests |= {
        "prose": lambda block: isinstance(block, Prose),
        "figure": lambda block: isinstance(block, Illustration),
    }
    environment.filters |= {
        "prose": lambda text: Markup(prose_html(text)),
        "line": lambda text: Markup(prose_html(text, inline=True)),
        "maths": _wrapping,
        "reason": lambda text: Markup(with_maths(text, escape, lambda match: maths_html(formula_of(match)))),
        "basis": lambda section: book.basis(section, lambda used: f"#{used.anchor}"),
        "svg": lambda panel: Markup(svg(panel)),
    }
    template = environment.get_template("notes.html.jinja")
    page = template.render(book=book, mark=mark(PAGE), katex=Markup(katex_head()), typeset=Markup(MATHS_SCRIPT))
    return PAGE, page


def _wrapping(formula: str) -> Markup:
    """Pieces that stand in one line where there is room, and one below the other on a phone."""
    pieces = enumerate(broken(formula.strip(), _PHONE))
    # The empty group gives a sign its usual space. A formula's own leading minus needs none.
    spaced = (piece if not number and piece.startswith("-") else f"{{}} {piece}" for number, piece in pieces)
    return Markup("".join(maths_html(rf"\displaystyle {piece}") for piece in spaced))
