import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import boxproof
from boxproof.cli import app
from boxproof.render.folder import rendered

TOPIC = """
topic = Topic("x > 0")

@topic.result("(x + 1)^2 = x^2 + 2x + 1")
def square(d):
    return d.start("(x + 1)^2").expand()
"""


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def notes(tmp_path, out):
    def run(*options):
        arguments = ["notes", str(tmp_path / "proofs"), "--out", str(out), *options]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_check_writes_nothing_and_sees_each_change(notes, write_topic, out):
    write_topic(TOPIC)
    assert notes("--check").exit_code == 1
    assert not out.exists()
    assert notes().exit_code == 0
    assert notes("--check").exit_code == 0
    before = contents(out)
    write_topic(TOPIC.replace("x > 0", "x > 1"))
    checked = notes("--check")
    assert checked.exit_code == 1
    assert "mine.md is out of date" in checked.output
    assert contents(out) == before


@pytest.mark.parametrize("format", ["md", "tex", "html", "pdf"])
def test_a_false_result_leaves_the_files_as_they_were(notes, write_topic, out, format):
    write_topic(TOPIC)
    notes()
    before = contents(out)
    path = write_topic(TOPIC.replace("2x", "3x"))
    failed = notes("--to", format)
    assert failed.exit_code == 1
    assert "mine.square" in failed.output
    assert contents(out) == before
    with pytest.raises(boxproof.ProofError):
        rendered(boxproof.load(path), format)


def test_only_our_own_leftovers_are_removed(notes, write_topic, out):
    write_topic(TOPIC)
    gone = write_topic(TOPIC, "gone")
    notes()
    (out / "copy.md").write_bytes((out / "gone.md").read_bytes())
    (out / "own.md").write_text("mine")
    gone.unlink()
    assert "gone.md is left over" in notes("--check").output
    notes()
    assert set(contents(out)) == {"README.md", "mine.md", "copy.md", "own.md"}
    assert notes("--check").exit_code == 0


def test_a_users_file_is_never_replaced(notes, write_topic, out):
    write_topic(TOPIC)
    out.mkdir()
    (out / "mine.md").write_text("mine")
    with pytest.raises(boxproof.BoxproofError, match="not generated"):
        notes()
    assert contents(out) == {"mine.md": b"mine"}


@pytest.mark.parametrize(
    ("name", "more", "options", "message"),
    [
        ("README", "", [], "two files called README.md"),
        ("mine", "topic.figure('pie', 'A pie.')", [], r"mine.py:3: there is no figure called pie"),
        ("mine", "", ["--jekyll", "--to", "tex"], "goes with --to md"),
    ],
)
def test_bad_calls_name_their_cause(notes, write_topic, name, more, options, message):
    write_topic(TOPIC + more, name)
    with pytest.raises(boxproof.BoxproofError, match=message):
        notes(*options)


def test_missing_tex_is_explained(notes, write_topic, monkeypatch, tmp_path):
    write_topic(TOPIC)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(boxproof.BoxproofError, match="needs pdflatex.*texlive"):
        notes("--to", "pdf")


def test_a_tex_error_is_quoted(notes, write_topic, program):
    program("pdflatex")
    write_topic(TOPIC + r"topic.text(r'$\nonsense$')")
    with pytest.raises(boxproof.BoxproofError, match=r"mine.tex:\d+: Undefined control sequence"):
        notes("--to", "pdf")


def test_a_pdf_is_repeatable_and_can_be_replaced(notes, write_topic, program, out):
    program("pdflatex")
    write_topic(TOPIC)
    notes("--to", "pdf")
    first = (out / "study-notes.pdf").read_bytes()
    assert first.startswith(b"%PDF")
    (out / "study-notes.pdf").write_bytes(first[:5000])
    notes("--to", "pdf")
    assert (out / "study-notes.pdf").read_bytes() == first


def test_another_process_writes_the_same_bytes(statistics, out):
    path = statistics["mcnemar.null_law"].place.file
    command = [sys.executable, "-m", "boxproof", "notes", path, "--out", out]
    subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": "7"}, check=True, capture_output=True)
    assert contents(out) == rendered(boxproof.load(path), "md")
