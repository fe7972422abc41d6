"""Notes as Markdown, for GitHub or for a Jekyll site."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..authoring import Prose
from ..authoring.typeset import aligned
from .drawing import svg
from .outline import Block, Book, Chapter, Illustration, Section, mark, slug
from .prose import as_sentence, outside_code
from .widths import fitted, stacked

# GitHub applies Markdown's rules inside formulas, and forbids \operatorname. These spellings survive that.
_SAFE = {
    r"\{": r"\lbrace ", r"\}": r"\rbrace ", r"\,": r"\thinspace ", r"\;": r"\thickspace ", r"\!": r"\negthinspace ",
    r"\|": r"\Vert ", "|": r"\vert ", "<": r"\lt ", ">": r"\gt ", "*": r"\ast ", r"\operatorname": r"\mathrm",
}  # fmt: skip


def markdown_files(book: Book, jekyll: bool = False) -> Iterator[tuple[str, str]]:
    site = _Site(book, jekyll)
    contents = (f"{n}. [{c.title}]({site.page(c.anchor)})" for n, c in enumerate(book.chapters, 1))
    parts = [site.prose(book.preface), "## Contents", site.prose("\n".join(contents))]
    yield site.file(site.index, book.title, parts)
    for position, chapter in enumerate(book.chapters):
        parts = [part for block in chapter.blocks for part in site.block(block, chapter)]
        following = [f"Next: [{c.title}]({site.page(c.anchor)})" for c in book.chapters[position + 1 : position + 2]]
        footer = " · ".join([f"[Contents]({site.page(site.index)})", *following])
        yield site.file(chapter.anchor, chapter.title, [*parts, "---", site.prose(footer)])
        for figure in (block for block in chapter.blocks if isinstance(block, Illustration)):
            for name, panel in zip(_images(figure), figure.panels, strict=True):
                yield name, f"<!-- {mark(name)} -->\n{svg(panel)}\n"


def _images(figure: Illustration) -> list[str]:
    return [f"{figure.anchor}-{number}.svg" for number in range(1, len(figure.panels) + 1)]


@dataclass(frozen=True)
class _Site:
    book: Book
    jekyll: bool

    @property
    def index(self) -> str:
        return "index" if self.jekyll else "README"

    def page(self, stem: str) -> str:
        return stem + (".html" if self.jekyll else ".md")

    def file(self, stem: str, title: str, parts: list[str]) -> tuple[str, str]:
        name = f"{stem}.md"
        text = "\n\n".join(filter(None, [f"<!-- {mark(name)} -->", f"# {self.prose(title)}", *parts]))
        if self.jekyll:
            body = re.sub(r"\{%(?=-?\s*endraw)", "{ %", text)
            text = f"---\ntitle: {json.dumps(_words(title))}\n---\n{{% raw %}}\n\n{body}\n\n{{% endraw %}}"
        return name, text + "\n"

    def block(self, block: Block, chapter: Chapter) -> Iterator[str]:
        match block:
            case Prose(text):
                yield self.prose(text)
            case Illustration(_, caption, panels):
                titles = (re.sub(r"[^\w ,.=]", "", panel.title) for panel in panels)
                yield " ".join(f"![{title}]({name})" for title, name in zip(titles, _images(block), strict=True))
                yield self.prose(f"**Figure.** {caption}")
            case Section(result, anchor, title, chains):
                yield f'<a id="{anchor}"></a>\n\n## {title}'
                yield self.prose(result.prose)
                for opening, chain in map(fitted, chains):
                    yield opening and self.prose(as_sentence(opening))
                    yield _display(aligned(chain))
                yield _display(rf"\boxed{{{stacked(result.latex)}}}")
                yield "> " + self.prose(self.book.basis(block, lambda used: self.address(used, chapter)))

    def address(self, section: Section, here: Chapter) -> str:
        stem = slug(section.result.topic.name)
        return f"{'' if stem == here.anchor else self.page(stem)}#{section.anchor}"

    def prose(self, text: str) -> str:
        def maths(formula: str, display: bool) -> str:
            if display:
                return f"\0{_display(stacked(formula))}\0"
            dollars = "$$" if self.jekyll else "$"
            # A space keeps an underscore from opening emphasis.
            return dollars + re.sub(r"(?<=[^\w\\])_(?! )", "_ ", portable(formula)) + dollars

        return re.sub(r"(?:\s*\0)+ *\n*", "\n\n", outside_code(text, _words, maths)).strip("\n")


def _words(text: str) -> str:
    escapes = {"<": "&lt;", "$": r"\$", "![": r"\!["}
    return re.sub(r"\\.|[<$]|!\[", lambda match: escapes.get(match[0], match[0]), text)


def _display(formula: str) -> str:
    return f"$$\n{portable(formula)}\n$$"


def portable(formula: str) -> str:
    respelt = re.sub(r"\\[a-zA-Z]+|\\.|[|<>*]", lambda match: _SAFE.get(match[0], match[0]), formula)
    return re.sub(r"(\\[a-zA-Z]+) +(?=[ $}]|$)", r"\1", respelt)
