"""The files of a git revision, or of the working tree. Only commands that read are used."""

import os
import subprocess
from functools import cached_property
from pathlib import Path

from ..errors import BoxproofError
from ..files import decoded


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes | None:
    environment = os.environ | {"GIT_OPTIONAL_LOCKS": "0"}
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, input=given, capture_output=True, env=environment)
    except FileNotFoundError:
        raise BoxproofError("the audit needs git, which is not on PATH") from None
    return done.stdout if done.returncode == 0 else None


def repository(folder: Path) -> Path:
    found = _git(folder, "rev-parse", "--show-toplevel")
    if not found:
        raise BoxproofError(f"{folder} is not in a git repository that git will read")
    if _git(folder, "rev-parse", "--is-shallow-repository") == b"true\n":
        # Even a revision that is present may be the wrong one, if it was found by searching the cut history.
        raise BoxproofError(f"{folder} is in a shallow clone; fetch the history with git fetch --unshallow")
    return Path(os.fsdecode(found.removesuffix(b"\n"))).resolve()


class Revision:
    """A commit, or the working tree if there is no name. Paths are relative to the repository's root."""

    def __init__(self, root: Path, name: str | None) -> None:
        self.root, self.name = root, name
        self.label = name or "the working tree"
        self._contents: dict[Path, bytes] = {}
        self.commit = name and _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
        if name is not None and not self.commit:
            raise BoxproofError(f"{name} is not a revision of this repository")

    @cached_property
    def files(self) -> dict[Path, bytes]:
        """Each ordinary file, with its object's name in a commit. Ignored files and links are left out."""
        if not self.commit:
            listed = self._listing("ls-files", "-z", "--cached", "--others", "--exclude-standard")
            paths = (Path(os.fsdecode(name)) for name in listed)
            return {path: b"" for path in paths if (self.root / path).is_file() and not (self.root / path).is_symlink()}
        entries = (entry.split(b"\t", 1) for entry in self._listing("ls-tree", "-rz", os.fsdecode(self.commit).strip()))
        return {Path(os.fsdecode(name)): mode.split()[2] for mode, name in entries if mode.startswith(b"100")}

    def _listing(self, *arguments: str) -> list[bytes]:
        found = _git(self.root, *arguments)
        if found is None:
            raise BoxproofError(f"git cannot list the files of {self.label}")
        return found.split(b"\0")[:-1]

    def fetch(self, paths: list[Path]) -> dict[Path, bytes]:
        """The contents of many files, with one call of git."""
        missing = [path for path in paths if path not in self._contents]
        if not self.commit:
            self._contents |= {path: (self.root / path).read_bytes() for path in missing}
        elif missing:
            stream = (
                _git(self.root, "cat-file", "--batch", given=b"\n".join(map(self.files.__getitem__, missing))) or b""
            )
            position = 0
            for path in missing:
                start = stream.find(b"\n", position) + 1
                size = stream[position:start].rpartition(b" ")[2].strip()
                if not size.isdigit():
                    raise BoxproofError(f"git cannot read {path} at {self.label}")
                self._contents[path], position = stream[start : start + int(size)], start + int(size) + 1
        return {path: self._contents[path] for path in paths}

    def text(self, path: Path) -> str | None:
        return decoded(self.fetch([path])[path], f"{path} at {self.label}") if path in self.files else None
