"""Which text of each kind of file is mathematics, and where it stands."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boxproof
from boxproof.documents import checker
from boxproof.documents.scanner import scan
from boxproof.documents.sources import load_source
from boxproof.errors import BoxproofError

SLIP = "1 + 1 = 3"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]})


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.qmd", "a.Rmd", "a.tex"])
@pytest.mark.parametrize(
    "form", ["$@$", "$ @ $", "$$@$$", r"\(@\)", r"so \[@\] ok", r"\begin{align*}@\end{align*}", r"$\text{if $x$: } @$"]
)
def test_delimiters(found, name, form):
    findings = found("Text.\n\n" + form.replace("@", SLIP), name)
    assert [(finding.line, finding.verdict) for finding in findings] == [(3, "refuted")]


@pytest.mark.parametrize("form", ["```math\n@\n```", "> $$\n> @\n> $$", "It costs $5 or $10,\nand $@$.", "50%\nof $@$"])
def test_markdown_forms(found, form):
    assert [(finding.line, finding.verdict) for finding in found(form.replace("@", SLIP))] == [(2, "refuted")]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        *(
            ("a.md", form)
            for form in ("`$@$`", "```{r}\n$@$\n```", "Text\n\n    $@$", "<!-- $@$ -->", "<pre>$@$</pre>")
        ),
        ("a.md", "---\ntitle: $@$\n---"),
        *(("a.tex", form) for form in ("% $@$", r"\verb|$@$|", r"\begin{verbatim}$@$\end{verbatim}")),
    ],
)
def test_code_and_comments_are_passed_over(verdicts, name, form):
    assert verdicts(form.replace("@", SLIP) + "\n\n$2 + 2 = 4$", name) == ["proved"]


@pytest.mark.parametrize(
    "heavy",
    [
        pytest.param("$$" + "(" * 5000 + "x" + ")" * 5000 + " = x$$", id="brackets"),
        pytest.param("$$" + "7" * 200_000 + " = 1$$", id="digits"),
        pytest.param(r"$\def\a{\a\a}$ $$\a = 1$$", id="macro"),
        pytest.param("$$" + r"\cot " * 30 + "x = 1$$", id="doubling functions"),
        pytest.param("$$" + "[" * 30 + "x" + "]_{x=x}^{2x}" * 30 + " = 1$$", id="doubling limits"),
        pytest.param(r"\[ a = b", id="unclosed"),
    ],
)
def test_what_cannot_be_read_is_reported_and_the_rest_is_checked(verdicts, heavy):
    assert verdicts(f"{heavy}\n\n$${SLIP}$$") == ["unread", "refuted"]


def test_a_long_comment_hides_only_its_own_line(verdicts):
    assert verdicts("%" + "x" * 200_000 + f"\n${SLIP}$", "a.tex") == ["refuted"]


def test_each_link_is_placed_at_its_sign(found):
    text = "$$\\begin{aligned}\ny &= 2 + 2 \\\\\n&= 5 \\\\\n&\\quad - 1 = 4, \\qquad z = 1\\end{aligned}$$"
    links = [(finding.line, finding.verdict) for finding in found(text)]
    assert links == [(2, "given"), (3, "proved"), (4, "proved"), (4, "given")]


def test_a_chain_goes_on_in_the_next_formula(found):
    last = found("$$y = 2 + 2$$\n\n$$= 3 + 2$$")[-1]
    assert (last.line, last.latex, last.verdict) == (3, "2 + 2 = 3 + 2", "refuted")


def test_notebook_cells_are_separate(found):
    text = notebook(("markdown", "```\nopen"), ("code", f"# ${SLIP}$"), ("markdown", f"Text\n${SLIP}$"))
    assert [(finding.cell, finding.line, finding.verdict) for finding in found(text, "a.ipynb")] == [(3, 2, "refuted")]


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [1]}'])
def test_a_broken_notebook_is_an_error(found, text):
    with pytest.raises(BoxproofError, match="a.ipynb.*not a Jupyter notebook"):
        found(text, "a.ipynb")


def test_inputs_share_macros_and_keep_their_lines(write):
    main = "\\newcommand{\\twice}[1]{2 \\cdot #1}\n\\input{part}\n\\input{absent}\n$\\twice{2} = 4$"
    write({"main.tex": main, "part.tex": "\n$\\twice{3} = 7$\n\\input{main}"})
    assert [(finding.file, finding.line, finding.verdict) for finding in boxproof.check("main.tex")] == [
        ("part.tex", 2, "refuted"),
        ("part.tex", 3, "unread"),
        ("main.tex", 3, "unread"),
        ("main.tex", 4, "proved"),
    ]


def test_directives_and_macros_carry_from_one_stretch_to_the_next(verdicts, monkeypatch):
    monkeypatch.setattr(checker, "STRETCH", 30)
    text = "<!-- boxproof: assume x > 0 -->\n\\def\\y{x}\n" + "<!-- boxproof: claim -->\n$$|\\y| = x$$\n" * 4
    assert verdicts(text) == ["proved"] * 4


MARKS = ["$", "$$", "\n", "\n\n", r"\[", r"\]", r"\(", "`", "```math\n", "<!--", "-->", "# ", "> ", "    ", "%", "a=b"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(MARKS), max_size=14), st.sampled_from(["a.md", "a.tex"]))
def test_segments_of_any_text_are_in_order_and_in_place(marks, name):
    text, end = "".join(marks), 0
    for segment in scan(load_source(Path(name), text=text)):
        assert end <= segment.outer[0] <= segment.outer[1] <= len(text)
        assert all(kept in (" ", text[segment.start + at]) for at, kept in enumerate(segment.text))
        end = segment.outer[1]
