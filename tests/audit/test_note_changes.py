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
    with pytest.raises(BoxproofError, match="shallow clone"):
        audit("HEAD~1")
