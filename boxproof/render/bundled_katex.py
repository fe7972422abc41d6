"""KaTeX for a page that must work offline: its script, and its styles with the fonts inside them."""

import base64
import re
from functools import cache
from importlib.resources import files

_FOLDER = files(__package__) / "katex"


@cache
def katex_head() -> str:
    """HTML for a page's <head>. It defines `katex`, and carries KaTeX's licence."""

    def embedded(match: re.Match[str]) -> str:
        font = base64.b64encode((_FOLDER / "fonts" / match[1]).read_bytes()).decode()
        return f'src:url(data:font/woff2;base64,{font}) format("woff2")'

    licence, script, styles = (
        (_FOLDER / name).read_text("utf-8") for name in ("LICENSE", "katex.min.js", "katex.min.css")
    )
    styles = re.sub(r"src:url\(fonts/([\w-]+\.woff2)\)[^;}]*", embedded, styles)
    return f"<!-- KaTeX\n{licence}-->\n<style>{styles}</style>\n<script>{script}</script>"
