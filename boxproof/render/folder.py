"""The files of each format, and keeping a folder of them up to date."""

from collections.abc import Iterable
from pathlib import Path

from ..authoring import Collection
from ..errors import BoxproofError
from ..files import write_generated
from .outline import mark, outline
from .to_html import html_file
from .to_markdown import markdown_files
from .to_pdf import pdf_file
from .to_tex import tex_files

# The formats that have a file for each topic or figure, which can therefore be left over.
_SUFFIXES = {"md": (".md", ".svg"), "tex": (".tex",)}


def rendered(collection: Collection, format: str, jekyll: bool = False) -> dict[str, bytes]:
    """Each file's name and content. Raises ProofError unless every result is proved."""
    book = outline(collection)
    found: Iterable[tuple[str, str | bytes]]
    match format:
        case "md":
            found = markdown_files(book, jekyll)
        case "tex":
            found = tex_files(book)
        case "html":
            found = [html_file(book)]
        case "pdf":
            found = [pdf_file(book)]
        case _:
            raise BoxproofError(f"there is no format called {format}; there are md, tex, html and pdf")
    files: dict[str, bytes] = {}
    for name, content in found:
        if name in files:
            raise BoxproofError(f"{collection.label}: the notes would hold two files called {name}; rename that topic")
        files[name] = content.encode() if isinstance(content, str) else content
    return files


def differences(folder: Path, files: dict[str, bytes], format: str) -> dict[Path, str]:
    """Each file that is missing, out of date, or left over from a topic that has gone."""
    try:
        found = {folder / name: _difference(folder / name, content) for name, content in files.items()}
        for path in sorted(path for suffix in _SUFFIXES.get(format, ()) for path in folder.glob(f"*{suffix}")):
            if path.name not in files and path.is_file() and mark(path.name).encode() in path.read_bytes()[:4096]:
                found[path] = "left over"
    except OSError as error:
        raise BoxproofError(f"{error.filename}: {error.strerror}") from None
    return {path: state for path, state in found.items() if state}


def _difference(path: Path, content: bytes) -> str:
    if not path.exists():
        return "missing"
    # Git may have checked text out with Windows line endings.
    return "" if path.read_bytes() in (content, content.replace(b"\n", b"\r\n")) else "out of date"


def update(folder: Path, files: dict[str, bytes], format: str) -> dict[Path, str]:
    """Put the differences right, and return them."""
    found = differences(folder, files, format)
    write_generated({path: files[path.name] for path in found if path.name in files})
    for path in (path for path in found if path.name not in files):
        try:
            path.unlink()
        except OSError as error:
            raise BoxproofError(f"{path}: {error.strerror}") from None
    return found
