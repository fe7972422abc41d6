from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from boxproof.cli.checking import check
from boxproof.documents.checker import Job, findings
from boxproof.documents.sources import load_source


@pytest.fixture
def found():
    """The findings of a text, worked out in this process."""

    def of(text, name="note.md", against=None):
        return list(filter(None, findings(Job(load_source(Path(name), text=text), {}, 5.0, against))))

    return of


@pytest.fixture
def verdicts(found):
    return lambda *arguments, **options: [finding.verdict for finding in found(*arguments, **options)]


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into an empty project, which is the working folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pyproject.toml").write_text("")

    def files(texts):
        for name, text in texts.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")

    return files


@pytest.fixture
def command(write):

    app = typer.Typer()
    app.command()(check)
    return lambda *arguments, **options: CliRunner().invoke(app, arguments, **options)
