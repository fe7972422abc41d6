"""The topics of one revision, loaded from a copy, and which of them an edit can reach."""

import ast
import os
from collections import defaultdict
from pathlib import Path

from ..authoring import Topic
from ..authoring.loading import load_path
from .revisions import Revision


def library_files(revision: Revision, folders: list[Path]) -> dict[Path, bytes]:
    """The Python files in these folders, and the other files there that they name, such as tables of values."""
    inside = [file for file in revision.files if any(map(file.is_relative_to, folders))]
    code = revision.fetch([file for file in inside if file.suffix == ".py"])
    everything = b"\n".join(code.values())
    return code | revision.fetch([file for file in inside if os.fsencode(file.name) in everything])


class Library:
    def __init__(self, root: Path, files: dict[Path, bytes], folders: list[Path]) -> None:
        """`root` is an empty folder, which will stand for the repository's."""
        self.root, self.files = root, files
        self.imports: dict[str, set[str]] = defaultdict(set)
        """For each module, by its stem, the modules that it may import."""
        for file, data in files.items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_bytes(data)
            if file.suffix == ".py":
                self.imports[file.stem] |= _imports(data)
        collections = (load_path(root / folder, str(folder), may_be_empty=True) for folder in folders)
        self.topics = tuple(topic for collection in collections for topic in collection.topics)

    def file(self, topic: Topic) -> str:
        return Path(topic.place.file).relative_to(self.root).as_posix()

    def touched(self, other: "Library") -> set[str]:
        """The topics whose files differ, and those that import them. Any other file may reach every topic."""
        differing = {file for file in self.files if self.files[file] != other.files.get(file)}
        if not differing <= {Path(self.file(topic)) for topic in self.topics}:
            return {topic.name for topic in self.topics}
        stems = {file.stem for file in differing}
        while more := {stem for stem, imported in self.imports.items() if imported & stems} - stems:
            stems |= more
        return stems


def _imports(text: bytes) -> set[str]:
    try:
        statements = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.ImportFrom) and node.level]
    except SyntaxError:
        return set()
    return {
        name for node in statements for name in (*(node.module or "").split("."), *(alias.name for alias in node.names))
    }
