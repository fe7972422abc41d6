import pytest

from boxproof import BoxproofError
from boxproof.audit import audit

VARIANCE = r"V = \frac{p(1-p)}{n}"


def note(*blocks):
    is_formula = [not block.startswith(("<!--", "#", "Text")) for block in blocks]
    return "\n\n".join(f"$$\n{b}\n$$" if formula else b for b, formula in zip(blocks, is_formula, strict=True)) + "\n"


def assume(relation):
    return f"<!-- boxproof: assume {relation} -->"


@pytest.fixture
def changes(workspace):
    def compare(old, new):
        workspace.write("note.md", note(*old))
        workspace.commit()
        workspace.write("note.md", note(*new))
        return audit("HEAD")

    return compare


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (["Text.", VARIANCE], ["Text, other.", r"V=\dfrac{p\,\left(1 - p\right)}{n}."], []),
        ([VARIANCE, "m = 2"], ["m = 2", VARIANCE], []),
        ([VARIANCE], [assume("z > 0"), VARIANCE], []),
        ([VARIANCE], [r"V = \frac{p}{n} - \frac{p^2}{n}"], ["equivalent"]),
        ([VARIANCE], [r"\frac{p(1-p)}{n} = V"], ["equivalent"]),
        ([VARIANCE], [VARIANCE + r" = \frac{p-p^2}{n}"], ["equivalent"]),
        (["2x + 4 < 2y"], ["x + 2 < y"], ["equivalent"]),
        (["x - y < 2"], ["2 > x - y"], ["equivalent"]),
        ([assume("n > 0"), VARIANCE], [assume("0 < n"), VARIANCE], ["equivalent"]),
        ([r"s = \sum_{i=1}^n x_i"], [r"s = \sum_{j=1}^n x_j"], ["equivalent"]),
        ([r"v = \operatorname{Var}(X)"], [r"v = \mathbb E[X^2] - \mathbb E[X]^2"], ["equivalent"]),
        ([r"\boxed{m \pm 2s}"], [r"\boxed{m \pm (s + s)}"], ["equivalent"]),
        ([VARIANCE], [r"V = \frac{p(1+p)}{n}"], ["changed"]),
        ([r"d = \sqrt{x^2}"], ["d = x"], ["changed"]),
        (["x + 1 < y"], [r"x + 1 \le y"], ["changed"]),
        ([r"\boxed{m \pm 2s}"], [r"\boxed{m \pm 3s}"], ["changed"]),
        (["1 + 2 = 3"], ["1 + 3 = 4"], ["changed"]),
        (["z = 1.96"], ["z = 2"], ["changed"]),
        ([r"g = \frac{x^2}{x}"], ["g = x"], ["domain"]),
        ([r"g = \log(xy)"], [r"g = \log x + \log y"], ["domain"]),
        ([VARIANCE], [assume("n > 0"), VARIANCE], ["domain"]),
        ([assume("n > 0"), VARIANCE], [assume("n < 0"), VARIANCE], ["domain"]),
        (["s = (a+b)^2 = a^2 + 2ab + b^2"], ["s = (a+b)^2 = a^2 - 2ab + b^2"], ["broken"]),
        ([VARIANCE], [VARIANCE, r"7 \cdot 8 = 54"], ["broken"]),
        (["s = f(x)", "= 2y"], ["s = f(x)", "= 3y"], ["changed"]),
        ([VARIANCE], [VARIANCE, "h = 2z"], ["added"]),
        ([VARIANCE, "h = 2z"], [VARIANCE], ["removed"]),
        ([r"g = \nabla x"], [r"g = \nabla y"], ["undecided"]),
        ([r"C = A^\top B"], [r"C = B^\top A"], ["undecided"]),
        # Logic between chains counts, and punctuation does not.
        ([r"x > 1 \implies x > 0"], [r"x > 1 \iff x > 0"], ["changed"]),
        ([r"x > 1 \implies x > 0"], [r"x > 0 \implies x > 1"], ["changed"]),
        ([r"x > 1 \implies x > 0"], [r"1 < x \Rightarrow x > 0"], ["equivalent"]),
        ([r"2x > 2 \iff x > 1"], [r"x > 1 \iff 2x > 2"], ["equivalent"]),
        ([r"x > 0 \text{ and } y > 0"], [r"x > 0 \text{ or } y > 0"], ["added", "removed", "removed"]),
        ([r"\forall x: x > y"], [r"\exists x: x > y"], ["undecided"]),
        ([r"H_0: m = 0, \quad H_1: m > 0"], [r"H_1: m = 0, \quad H_0: m > 0"], ["changed"]),
        (
            [r"f = 1 \text{ if } x > 0, f = 2 \text{ if } x < 0"],
            [r"f = 2 \text{ if } x > 0, f = 1 \text{ if } x < 0"],
            ["changed"],
        ),
        ([r"a = 2, \quad b = 3"], [r"b = 3 \quad\text{and}\quad a = 2"], []),
        # Two truths, or two falsehoods, need not say the same.
        ([r"(a-b)^2 \ge 0"], [r"(a-b)^2 > -1"], ["undecided"]),
        ([r"(a-b)^2 \ge 0"], [r"0 \le (b-a)^2"], ["equivalent"]),
        (["1 + 2 = 3"], [r"1 + 2 \le 3"], ["undecided"]),
        (["2 + 2 = 5"], ["2 + 2 = 6"], ["changed"]),
        (["x^2 + 1 = 0"], ["x^2 + 4 = 0"], ["changed"]),
        (["(x+1)^2 = x^2+2x+1"], ["(x+1)^2 = (x+1)(x+1) = x^2+2x+1"], ["equivalent"]),
        # Differences that the tree, or the kernel's reading of it, does not show.
        ([r"y = a \pm b"], ["y = a + b"], ["changed"]),
        ([r"p \in [0, 1]"], [r"p \in (0, 1)"], ["changed"]),
        ([r"x \approx 3.1"], [r"x \approx 3.10"], ["undecided"]),
        ([r"y = \frac{d}{dx} u^2"], [r"y = \frac{d}{dx} u^3"], ["undecided"]),
        ([r"y = \frac{d}{dx} x^2"], ["y = 2x"], ["equivalent"]),
        ([r"\vec c = \vec a \times \vec b"], [r"\vec c = \vec a \cdot \vec b"], ["undecided"]),
        ([r"X \overset{d}{=} Y"], ["X = Y"], ["undecided"]),
        ([r"y \overset{\text{def}}{=} 2x"], ["y := 2x"], []),
        ([r"y = 3\frac12"], [r"y = \frac32"], ["undecided"]),
        (["x^2 = x"], ["<!-- boxproof: claim -->", "x^2 = x"], ["broken"]),
        # Running text.
        (["Text: it is $p(1-p)/n$ here."], ["Text: it is $p(1+p)/n$ here."], ["changed"]),
        ([r"Text: so $x_n \to 0$."], [r"Text: so $x_n \to 1$."], ["undecided"]),
        (["Text with $n$ people and $n+1$ gaps."], ["Text. Take $m$ items, so that $k^2$ is large."], []),
        (["Text: it is $1/n$ here."], [assume("n > 0"), "Text: it is $1/n$ here."], []),
        # A name that is defined twice.
        (
            ["Text, treated:", "r = a", "Text, controls:", "r = c"],
            ["Text, treated:", "r = c", "Text, controls:", "r = a"],
            ["changed"] * 2,
        ),
        (["r = a", "h = 2r", "r = c"], ["r = a", "r = c", "h = 2r"], ["changed"]),
        (["r = a", "h = 2r"], ["r = a", "r = 2a", "h = 2r"], ["added", "changed"]),
        (["r = 2a", "h = 2r"], ["r = 2a", "r = a + a", "h = 2r"], ["added"]),
        (["Text $n = 5$.", "h = 2n"], ["Text $n = 5$. Or take $n = 20$.", "h = 2n"], ["added"]),
    ],
)
def test_each_kind_of_edit(changes, old, new, expected):
    assert [change.change for change in changes(old, new)] == expected


def test_a_change_shows_a_point_both_values_and_what_it_affects(changes):
    later = [r"h = z\sqrt V", "w = 2h", "u = 3"]
    [change] = changes([VARIANCE, *later], [r"V = \frac{p(1-p)}{2n}", *later])
    assert (change.name, change.file, change.line, change.affects) == ("V", "note.md", 2, ("h", "w"))
    assert (change.counterexample, change.values) == ({"p": "2", "n": "1"}, ("-2", "-1"))


@pytest.mark.parametrize(
    ("old", "new", "detail"),
    [("n > 1", "n > 0", "weakened"), ("n > 0", "n > 1", "strengthened"), ("n > 0", "n > 0, p > 0", "added: p > 0")],
)
def test_a_hypothesis_is_named(changes, old, new, detail):
    assert detail in changes([assume(old), VARIANCE], [assume(new), VARIANCE])[0].detail


def test_a_name_defined_twice_is_matched_to_the_right_definition(changes):
    first, second = "Text on the first clinic.", "Text about another hospital."
    old = [first, "r = 2(a+b)", second, "r = ab"]
    found = changes(old, [second, "r = ba", first, "r = 2a + 3b"])
    assert [(c.change, c.old) for c in found] == [("equivalent", "r = ab"), ("changed", "r = 2(a+b)")]


def test_a_formula_is_followed_into_another_file_and_between_commits(workspace):
    workspace.write("a.md", note(VARIANCE, "h = 2z"))
    workspace.commit()
    (workspace.root / "a.md").unlink()
    workspace.write("deep/b.tex", rf"\[ {VARIANCE} \] and $h = 3z$")
    workspace.commit()
    workspace.write("deep/b.tex", "Only in the working tree: $1 + 1 = 3$")
    assert [(c.change, c.file) for c in audit("HEAD~1", "HEAD")] == [("changed", "deep/b.tex")]


def test_an_edited_macro_changes_the_formulas_that_use_it(workspace):
    workspace.write("main.tex", "\\input{header}\n$s = \\half x$")
    workspace.write("header.tex", r"\newcommand{\half}[1]{\frac{#1}{2}}")
    workspace.commit()
    workspace.edit("header.tex", "{2}}", "{3}}")
    assert [(c.change, c.file, c.line) for c in audit("HEAD")] == [("changed", "main.tex", 2)]


def test_an_unchanged_file_that_is_not_text_does_not_stop_the_audit(workspace, changes):
    (workspace.root / "old.txt").write_bytes(b"\xff $x = 1$")
    assert changes([VARIANCE], [VARIANCE]) == []


def test_a_path_narrows_the_audit(workspace):
    for name in "ab":
        workspace.write(f"{name}.md", note(f"{name} = 1"))
    workspace.commit()
    for name in "ab":
        workspace.edit(f"{name}.md", "1", "2")
    assert [change["file"] for change in workspace.report("audit", "HEAD", "--path", "b.md")[0]["changes"]] == ["b.md"]
    assert "in neither" in workspace.boxproof("audit", "HEAD", "--path", "c.md").stderr


def test_text_marks_the_edit_and_markdown_keeps_it_in_a_fence(workspace):
    workspace.write("note.md", note(r"V = \frac{p}{n} \text{```}"))
    workspace.commit()
    workspace.edit("note.md", "{n}", "{2n}")
    done = workspace.boxproof("audit", "HEAD")
    assert done.returncode == 1
    assert "  + V = \\frac{p}{2n} \\text{```}\n" + " " * 17 + "^\n" in done.stdout
    assert "\n````diff\n" in workspace.boxproof("audit", "HEAD", "--format", "markdown").stdout


def test_what_cannot_be_audited_is_never_no_change(workspace, monkeypatch):
    workspace.write("note.md", note(VARIANCE))
    with pytest.raises(BoxproofError, match="not in a git repository"):
        audit("HEAD")
    workspace.commit()
    for revision in ("nowhere", "--output=x", ""):
        with pytest.raises(BoxproofError, match="not a revision"):
            audit(revision)
    workspace.edit("note.md", "{n}", "{m}")
    workspace.commit()
    workspace.git("clone", "--depth=1", workspace.root.as_uri(), "shallow")
    monkeypatch.chdir("shallow")
    for revision in ("HEAD~1", "HEAD"):
        with pytest.raises(BoxproofError, match="shallow clone"):
            audit(revision)
