import tempfile
import webbrowser
from pathlib import Path

import pytest

import boxproof
from boxproof import BoxproofError, ProofError
from boxproof.authoring.loading import load_path
from numeric.lab.command import lab
from numeric.lab.metrics import METRICS
from numeric.lab.page import page


def test_replaces_its_own_page_but_not_a_users(tmp_path):
    out = tmp_path / "lab.html"
    lab(out)
    first = out.read_bytes()
    lab(out)
    assert out.read_bytes() == first
    out.write_text("mine")
    with pytest.raises(BoxproofError, match="not generated"):
        lab(out)
    assert out.read_text() == "mine"


def test_without_a_file_it_opens_the_page_or_says_where_it_is(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    lab()
    assert opened == [path.as_uri() for path in tmp_path.rglob("lab.html")] != []
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    with pytest.raises(BoxproofError, match="lab.html"):
        lab()


@pytest.fixture
def edit_topics(tmp_path, monkeypatch):
    """Has the page built from a copy of the topics in which some text is replaced."""

    def edit(old, new):
        for file in Path(boxproof.load("statistics").topics[0].place.file).parent.glob("*.py"):
            (tmp_path / file.name).write_text(file.read_text("utf-8").replace(old, new), "utf-8")
        edited = load_path(tmp_path, "edited")
        monkeypatch.setattr(boxproof, "load", lambda name: edited)

    page()  # fills the caches from the real topics, so that the copy cannot outlive the test
    return edit


def test_a_false_formula_stops_the_build(edit_topics):
    edit_topics(r"\mathrm{{NPV}} = \frac{{{TN}}}", r"\mathrm{{NPV}} = \frac{{{FN}}}")
    with pytest.raises(ProofError, match="confusion.npv"):
        page()


def test_a_metric_is_never_called_fixed_for_want_of_an_example(edit_topics):
    edit_topics("_depends_on_prevalence", "_example")
    for metric in METRICS:
        if metric.name in ("ppv", "average_precision"):
            with pytest.raises(BoxproofError, match="no result says"):
                _ = metric.depends_on_prevalence
