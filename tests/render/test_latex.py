import subprocess

import pytest

from boxproof.render.folder import rendered, update
from boxproof.render.widths import broken


@pytest.fixture
def compiled(program, tmp_path):
    def run(collection, document=None):
        update(tmp_path, rendered(collection, "tex"), "tex")
        if document:
            (tmp_path / "study-notes.tex").write_text(document)
        command = [program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "study-notes.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
        assert "Overfull" not in done.stdout
        return (tmp_path / "study-notes.aux").read_text()

    return run


def test_the_shipped_notes_compile_with_a_label_for_each_result(compiled, statistics):
    labels = compiled(statistics)
    for result in statistics.results:
        assert rf"\newlabel{{boxproof:{result.name}}}" in labels


def test_wide_formulas_and_special_characters_compile(compiled, awkward):
    assert "boxproof:awkward.wide_fraction" in compiled(awkward)


def test_a_fragment_fits_a_plain_article(compiled, statistics):
    document = r"\documentclass{article}\usepackage{amsmath,amssymb,graphicx,tikz}\sloppy"
    assert "boxproof:wilson.roots" in compiled(statistics, document + r"\begin{document}\input{wilson}\end{document}")


def test_prose_stays_text(awkward):
    text = rendered(awkward, "tex")["awkward.tex"].decode()
    assert r"\section{Costs \& 100\% of\_it}" in text
    assert r"50\% of a\_b \& c \#1" in text
    assert r"\textbackslash{}input\{secret\} \textless{}script\textgreater{}" in text
    assert r"$\vert{}x\vert{}$" in text
    assert r"at \$5 and \$10, \ensuremath{\alpha} \ensuremath{\le} 1" in text


def test_the_loosest_sign_breaks_first_and_brackets_never_do():
    assert broken(r"a + b < c \iff a < c - b", 10) == ["a + b < c", r"\iff a < c - b"]
    assert broken(r"(a + b)c - \frac{a + b}{2}", 1) == ["(a + b)c", r"- \frac{a + b}{2}"]
