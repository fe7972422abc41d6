"""Where an author wrote something."""

import inspect
import traceback
from pathlib import Path
from typing import NamedTuple

from ..errors import BoxproofError

_PACKAGE = str(Path(__file__).parent.parent)


class TopicError(BoxproofError):
    """A mistake in a topic file. The message starts with its place."""


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.short_file}:{self.line}"

    @property
    def short_file(self) -> str:
        path = Path(self.file)
        return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def caller() -> Place:
    """The innermost running line that is not boxproof's own."""
    frame = inspect.currentframe()
    while frame and frame.f_back and Path(frame.f_code.co_filename).is_relative_to(_PACKAGE):
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno) if frame else Place("?", 0)


def origin(error: BaseException, folder: Path, default: Place) -> Place:
    """The last line in the author's folder that an exception passed through."""
    if isinstance(error, SyntaxError) and error.filename:
        return Place(error.filename, error.lineno or 1)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename).parent == folder]
    return Place(frames[-1].filename, frames[-1].lineno or 1) if frames else default
