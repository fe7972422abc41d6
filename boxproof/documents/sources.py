"""The text of a note, with a way back from each offset to a file, a cell and a line."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from os import walk
from os.path import abspath, normpath
from pathlib import Path
from typing import NamedTuple

from ..errors import BoxproofError
from ..files import read_text
from ..settings import Settings

MAX_CHARACTERS = 32_000_000
MAX_INPUTS = 1_000

SUFFIXES = (".md", ".markdown", ".txt", ".tex", ".ipynb", ".qmd", ".rmd")
_NOT_NOTES = ("node_modules", "venv", "site-packages", "__pycache__")
_INPUT = re.compile(r"\\.(?<![iu])|%.*|\\(input|include|usepackage)\s*\{([^{}#\\]+)\}|\\(input) +([\w./-]+)")

Reader = Callable[[Path], str | None]
"""Gives a file's text, or None if there is no such file."""


class Piece(NamedTuple):
    """From `offset` on, the text comes from this line of this file."""

    offset: int
    file: str
    line: int = 1
    cell: int | None = None


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    kind: str
    """markdown, latex or plain."""
    pieces: tuple[Piece, ...]
    problems: tuple[tuple[int, str], ...] = ()
    """Inputs that could not be followed, by offset."""

    def __str__(self) -> str:
        return self.name

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_index(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) - 1

    def locate(self, offset: int) -> Piece:
        piece = self.pieces[bisect_right(self.pieces, offset, key=lambda piece: piece.offset) - 1]
        return Piece(
            offset, piece.file, piece.line + self.line_index(offset) - self.line_index(piece.offset), piece.cell
        )


def is_note(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def is_excluded(path: Path, settings: Settings) -> bool:
    """A pattern matches the path from the project's root, or any folder above the file."""
    full = path.resolve()
    inside = full.relative_to(settings.root) if full.is_relative_to(settings.root) else path
    names = [inside.name, *(part.as_posix() for part in (inside, *inside.parents))]
    return any(fnmatch(name, pattern.rstrip("/")) for name in names for pattern in settings.exclude)


def note_paths(paths: Iterable[Path], settings: Settings) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        if not path.exists():
            raise BoxproofError(f"{path}: no such file or folder")
        inside = sorted(_notes_below(path)) if path.is_dir() else [path]
        if not inside:
            raise BoxproofError(f"{path} holds no notes ({', '.join(SUFFIXES)})")
        found += [file for file in inside if not is_excluded(file, settings)]
    return list({file.resolve(): file for file in found}.values())


def _notes_below(folder: Path) -> Iterator[Path]:
    for here, folders, files in walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_NOTES]
        yield from (Path(here, name) for name in files if name[0] != "." and is_note(Path(name)))


def outermost(sources: list[Source]) -> list[Source]:
    """A file that another inputs is read as a part of that one, with its macros."""
    kept: set[str] = set()
    covered: set[str] = set()
    for source in sorted(sources, key=lambda source: -len(source.pieces) * (source.kind == "latex")):
        if abspath(source.name) not in covered:
            kept.add(source.name)
            covered.update(abspath(piece.file) for piece in source.pieces)
    return [source for source in sources if source.name in kept]


def from_disk(path: Path) -> str | None:
    if not path.is_file():
        return None
    if path.stat().st_size > 8 * MAX_CHARACTERS:
        raise BoxproofError(f"{path}: larger than {8 * MAX_CHARACTERS // 10**6} MB")
    return read_text(path)


def load_source(path: Path, read: Reader = from_disk, text: str | None = None) -> Source:
    text = read(path) if text is None else text
    if text is None:
        raise BoxproofError(f"{path}: not a file")
    suffix = path.suffix.lower()
    if suffix == ".ipynb":
        source = _notebook(str(path), text)
    elif suffix in (".tex", ".sty") or (not is_note(path) and r"\documentclass" in text):
        source = _Inputs(path, read).source(text)
    else:
        source = Source(str(path), text, "plain" if suffix == ".txt" else "markdown", (Piece(0, str(path)),))
    if len(source.text) > MAX_CHARACTERS:
        raise BoxproofError(f"{path}: a note may hold at most {MAX_CHARACTERS:,} characters")
    return source


def _notebook(name: str, text: str) -> Source:
    """The Markdown cells. Code and outputs are never read."""
    pieces, texts, offset = [Piece(0, name)], [], 0
    try:
        for number, cell in enumerate(json.loads(text)["cells"], 1):
            if cell["cell_type"] == "markdown":
                texts.append("".join(cell["source"]).replace("\r\n", "\n") + "\n\n")
                pieces.append(Piece(offset, name, 1, number))
                offset += len(texts[-1])
    except json.JSONDecodeError as error:
        raise BoxproofError(f"{name}:{error.lineno}: not a Jupyter notebook: {error.msg}") from None
    except (KeyError, TypeError, RecursionError):
        raise BoxproofError(f"{name}: not a Jupyter notebook of version 4") from None
    return Source(name, "".join(texts), "markdown", tuple(pieces))


class _Inputs:
    """Splices in the files of \\input and \\include, and a package that lies beside the document."""

    def __init__(self, root: Path, read: Reader) -> None:
        self.root, self.read = root, read
        self.texts: list[str] = []
        self.pieces: list[Piece] = []
        self.problems: list[tuple[int, str]] = []
        self.length = 0

    def source(self, text: str) -> Source:
        self.splice(text, (Path(normpath(self.root)),), str(self.root))
        return Source(str(self.root), "".join(self.texts), "latex", tuple(self.pieces), tuple(self.problems))

    def append(self, text: str, file: str, line: int) -> None:
        self.pieces.append(Piece(self.length, file, line))
        self.texts.append(text)
        self.length += len(text)
        if len(self.pieces) > 2 * MAX_INPUTS or self.length > MAX_CHARACTERS:
            raise BoxproofError(f"{self.root}: more than {MAX_INPUTS:,} inputs, or {MAX_CHARACTERS:,} characters")

    def splice(self, text: str, open_files: tuple[Path, ...], file: str) -> None:
        start, line = 0, 1
        for match in _INPUT.finditer(text):
            command, name = match[1] or match[3], (match[2] or match[4] or "").strip()
            suffix = ".sty" if command == "usepackage" else ".tex"
            if not command or Path(name).suffix in (".pgf", ".tikz", ".pdf_tex", ".bbl"):
                continue
            candidates = (
                Path(normpath(folder / (name.removesuffix(suffix) + suffix)))
                for folder in (self.root.parent, open_files[-1].parent)
            )
            path, inner = next(((p, found) for p in candidates if (found := self.read(p)) is not None), (None, ""))
            self.append(text[start : match.end()], file, line)
            start, line = match.end(), line + text.count("\n", start, match.end())
            if path is None and command != "usepackage":
                self.problems.append((self.length - 1, f"{name} was not found, so it is not checked"))
            elif path in open_files or len(open_files) > 50:
                self.problems.append((self.length - 1, f"{name} inputs itself"))
            elif path:
                self.splice(inner + "\n", (*open_files, path), str(path))
        self.append(text[start:], file, line)
