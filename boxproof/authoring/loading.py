"""Load topics from a file, a folder or an installed collection.

Each load gets a private package name, so two revisions of one folder, or a user's own folder called
`derivations`, can stand side by side.
"""

import ast
import difflib
import importlib
import importlib.util
import itertools
import os
import sys
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from ..errors import BoxproofError
from ..files import read_text
from ..settings import settings
from .place import Place, TopicError, origin
from .result import Result
from .topic import Topic

_serial = itertools.count()


@dataclass(frozen=True)
class Collection:
    label: str
    """The path or the installed name that it was loaded by."""
    title: str
    prose: str
    topics: tuple[Topic, ...]

    @property
    def results(self) -> list[Result]:
        return [result for topic in self.topics for result in topic.results]

    def __getitem__(self, name: str) -> Result:
        """A result by its full name, `wilson.roots`, or by a short name that only it has."""
        found = [result for result in self.results if name in (result.name, result.short_name)]
        if len(found) == 1:
            return found[0]
        near = [r.name for r in found] or difflib.get_close_matches(name, [r.name for r in self.results], cutoff=0.5)
        hint = f"; did you mean {' or '.join(near)}?" if near else ""
        raise BoxproofError(f"{self.label} has {'several results' if found else 'no result'} called {name}{hint}")


def load(source: str | os.PathLike[str] | None = None) -> Collection:
    """Topics from a path or a collection's name. The default is the project's, or else `statistics`."""
    if source is None:
        found = settings()
        if found.topics is not None:
            source = found.topics if found.topics in _installed() else Path(os.path.relpath(found.root / found.topics))
        else:
            source = Path("proofs") if Path("proofs").is_dir() else "statistics"
    if isinstance(source, str) and source in _installed():
        return _load_installed(source)
    # A folder that shares its name with a collection keeps a label that loads it again.
    return load_path(Path(source), os.path.join(".", source) if str(source) in _installed() else str(source))


@cache
def _installed() -> dict[str, Path]:
    """A collection is found by its folder, since `import` could be misled by one of the user's with that name."""
    found = {}
    for point in entry_points(group="boxproof.collections"):
        relative = point.value.replace(".", "/")
        homes = [
            Path(__file__).parents[2] / relative,
            *([Path(str(point.dist.locate_file(relative)))] if point.dist else []),
        ]
        home = next((folder for folder in homes if folder.is_dir()), None)
        spec = None if home else importlib.util.find_spec(point.value)
        found[point.name] = home or Path(spec.origin if spec and spec.origin else relative).parent
    return found


@cache
def _load_installed(name: str) -> Collection:
    return load_path(_installed()[name], name)


def load_path(path: Path, label: str, may_be_empty: bool = False) -> Collection:
    if not path.exists():
        raise BoxproofError(f"{label}: no such file, folder or installed collection")
    if path.is_file() and path.suffix != ".py":
        raise BoxproofError(f"{label}: topics are Python files; to check a note, use `boxproof check`")
    path = path.resolve()
    folder = path if path.is_dir() else path.parent
    doc, order = _front_matter(folder / "__init__.py") if path.is_dir() else ("", [])
    files = (
        sorted(topic_files(folder), key=lambda f: (order.index(f.stem) if f.stem in order else len(order), f))
        if path.is_dir()
        else [path]
    )
    package = ModuleType(f"_boxproof_topics_{next(_serial)}")
    package.__path__ = [str(folder)]
    sys.modules[package.__name__] = package
    topics = tuple(topic for file in files for topic in _topics_of(file, folder, package.__name__))
    collection = Collection(label, doc.partition("\n")[0] or "Study notes", doc.partition("\n")[2].strip(), topics)
    if not collection.results and not may_be_empty:
        raise BoxproofError(f"{label} holds no results")
    if len({topic.name for topic in topics}) < len(topics):
        twice = next(topic for topic in topics if sum(other.name == topic.name for other in topics) > 1)
        raise TopicError(
            f"{twice.place}: there are two topics called {twice.name}; a file holds one, and gives it its name"
        )
    return collection


def topic_files(folder: Path) -> list[Path]:
    """Python files that say `Topic`. Other files in the folder are not run unless a topic imports them."""
    visible = (
        file for file in folder.rglob("*.py") if not any(part[0] in "._" for part in file.relative_to(folder).parts)
    )
    return [file for file in visible if b"Topic" in file.read_bytes()]


def _front_matter(file: Path) -> tuple[str, list[str]]:
    """The docstring of `__init__.py` opens the notes, and its `__all__` orders the topics."""
    if not file.is_file():
        return "", []
    try:
        module = ast.parse(read_text(file))
        lists = (
            node.value
            for node in module.body
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"
        )
        return ast.get_docstring(module) or "", list(next(map(ast.literal_eval, lists), []))
    except (SyntaxError, ValueError, TypeError) as error:
        raise TopicError(f"{file}: {error}") from None


def _topics_of(file: Path, folder: Path, package: str) -> list[Topic]:
    name = ".".join((package, *file.relative_to(folder).with_suffix("").parts))
    writes_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True  # leave the user's folder as it is
    try:
        module = importlib.import_module(name)
    except TopicError:
        raise
    except (Exception, SystemExit) as error:
        cause = str(error).replace(package, folder.name)
        raise TopicError(
            f"{origin(error, file.parent, Place(str(file), 1))}: {type(error).__name__}: {cause}"
        ) from None
    finally:
        sys.dont_write_bytecode = writes_bytecode
    found = (value for value in vars(module).values() if isinstance(value, Topic))
    return list(dict.fromkeys(topic for topic in found if Path(topic.place.file) == file))
