"""Collects each result of a topic file, and each link of a note, as one test.

The verifier is not imported until such a file is met.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from .errors import BoxproofError
from .files import declares_topic

if TYPE_CHECKING:
    from .authoring import Result
    from .documents import Finding


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--boxproof-notes", action="store_true", help="collect the links of Markdown and LaTeX notes as tests"
    )


def _is_topic(path: Path) -> bool:
    return path.suffix == ".py" and declares_topic(path, path.read_bytes())


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> pytest.File | None:
    """pytest would import a file named on the command line by itself, which breaks its relative imports."""
    return TopicFile.from_parent(parent, path=module_path) if _is_topic(module_path) else None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if _is_topic(file_path) and not parent.session.isinitpath(file_path):
        return TopicFile.from_parent(parent, path=file_path)
    if parent.config.getoption("boxproof_notes"):
        from .documents import is_note

        return NoteFile.from_parent(parent, path=file_path) if is_note(file_path) else None
    return None


class TopicFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from .authoring import load

        try:
            collection = load(self.path)
        except BoxproofError as error:
            raise self.CollectError(str(error)) from None
        for result in collection.results:
            yield ResultItem.from_parent(self, name=result.short_name, result=result)


class ResultItem(pytest.Item):
    def __init__(self, *, result: Result, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.result = result
        self.extra_keyword_matches.add(result.name)

    def runtest(self) -> None:

        try:
            problem = "" if self.result.proof.verdict == "proved" else str(self.result.proof.outcome)
        except BoxproofError as error:
            problem = str(error)
        if problem:
            pytest.fail(problem, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.result.place.line - 1, self.result.name


class NoteFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from .documents import check

        try:
            findings = check([self.path])
        except BoxproofError as error:
            raise self.CollectError(str(error)) from None
        for number, finding in enumerate(findings, 1):
            if finding.verdict != "given":
                yield LinkItem.from_parent(self, name=f"line{finding.line}-link{number}", finding=finding)


class LinkItem(pytest.Item):
    def __init__(self, *, finding: Finding, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.finding = finding

    def runtest(self) -> None:
        from .documents import explanation

        if self.finding.verdict == "refuted":
            pytest.fail(explanation(self.finding), pytrace=False)
        if self.finding.verdict in ("unproved", "unread"):
            pytest.skip(self.finding.verdict)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.finding.line - 1, self.name
