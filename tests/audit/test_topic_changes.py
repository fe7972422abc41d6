import shutil
from pathlib import Path

import pytest

import boxproof
from boxproof import BoxproofError
from boxproof.audit import audit
from boxproof.authoring import result as result_module

TOPIC = r'''
    """Squares"""
    from boxproof import Topic

    topic = Topic("n > 0", real="x")
    topic.define("s = (x + n)^2")

    @topic.result(r"q = \frac{x^2}{n} + 2x + n")
    def ratio(d):
        """Divide."""
        return d.start("s/n")

    @topic.example("q = 9")
    def example(d):
        return d.at(ratio, "x = 2, n = 1")

    @topic.result("x + x = 2x")
    def doubling(d):
        return d.directly()

    topic.random("X, Y")

    @topic.result("X + Y = Y + X")
    def sum_commutes(d):
        return d.directly()
'''
ONE_RESULT = """from boxproof import Topic
topic = Topic(real="x")
{head}
@topic.result({statement})
def only(d):
    return d.directly()
"""
FILE = "proofs/squares.py"


@pytest.fixture
def edit(workspace):
    workspace.write(FILE, TOPIC)
    workspace.commit()

    def edited(*pairs):
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            workspace.edit(FILE, old, new)
        return audit("HEAD")

    return edited


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        (("Divide.", "Divide by $n$."), []),
        (('d.start("s/n")', 'd.start("s/n").unfold()'), []),
        (("ratio", "quotient"), []),
        ((r"\frac{x^2}{n} + 2x + n", r"\frac{(x+n)^2}{n}"), [("squares.ratio", "equivalent")]),
        (("(x + n)^2", "(n + x)^2"), [("squares.s", "equivalent")]),
        (("x + x = 2x", "x + x + x = 3x"), [("squares.doubling", "changed")]),
        (('"n > 0"', '"n > 1/2"'), [("squares.ratio", "domain")]),
        (('2x")', '2x", given="x > 0")'), [("squares.doubling", "domain")]),
        (("x + x = 2x", "x + x = 3x"), [("squares.doubling", "broken")]),
        (("(x + n)^2", "(x - n)^2"), [("squares.s", "changed"), ("squares.ratio", "broken")]),
        (('@topic.result("x + x = 2x")', ""), [("squares.doubling", "removed")]),
        (
            ("def doubling", 'def new(d):\n    return d.directly()\n@topic.result("x^2 \\\\ge 0")\ndef square'),
            [("squares.square", "added")],
        ),
        (
            ("def doubling", 'def new(d):\n    return d.directly()\n@topic.result("x^2 > 0")\ndef square'),
            [("squares.square", "broken")],
        ),
        (("x + x = 2x", "x + x = 2x + 0/x"), [("squares.doubling", "broken")]),
        (('"x + x = 2x"', '"x + x < 2x + 1"'), [("squares.doubling", "undecided")]),
        (
            ("def doubling", "def swap", "def sum_commutes", "def doubling", "def swap", "def sum_commutes"),
            [("squares.sum_commutes", "changed"), ("squares.doubling", "changed")],
        ),
        (("topic.random(", 'topic.define("t = 2n")\ntopic.random('), [("squares.t", "added")]),
        (('topic.define("s = (x + n)^2")', "", '"s/n"', '"(x + n)^2/n"'), [("squares.s", "removed")]),
    ],
)
def test_each_kind_of_edit(edit, pairs, expected):
    assert [(change.name, change.change) for change in edit(*pairs)] == expected


def test_an_edit_that_the_kernel_cannot_compare_is_undecided(workspace):
    template = 'from boxproof import Topic\ntopic = Topic(real="x")\ntopic.define(r"g = {}")\n'
    workspace.write(FILE, template.format(r"\int_0^1 e^{x t^3}\,dt"))
    workspace.commit()
    workspace.write(FILE, template.format(r"\int_0^1 e^{x (1-t)^3}\,dt"))
    assert [change.change for change in audit("HEAD")] == ["undecided"]


def test_a_changed_formula_lists_its_users_and_the_values_that_move(edit):
    ratio, example = edit('"s/n"', '"2s/n"', r"\frac{x^2}{n} + 2x + n", r"\frac{2(x+n)^2}{n}")
    assert (ratio.change, ratio.affects, ratio.file) == ("changed", ("squares.example",), FILE)
    assert ratio.moved == (("squares.example", "9", "18"),)
    assert example.change == "broken"


def test_a_new_axiom_under_an_unchanged_result_is_reported(edit):
    [change] = edit("def sum_commutes(d):", 'def sum_commutes(d):\n    d.expectation("2X")')
    assert (change.name, change.change) == ("squares.sum_commutes", "domain")
    assert "new axiom: linearity" in change.detail


def test_a_definition_of_a_letter_that_was_free_narrows_the_results(workspace):
    workspace.write(FILE, ONE_RESULT.format(head="", statement='"x + x = 2x"'))
    workspace.commit()
    workspace.write(FILE, ONE_RESULT.format(head='topic.define("x = 3")', statement='"x + x = 2x"'))
    assert [(c.name, c.change, c.affects) for c in audit("HEAD")] == [("squares.x", "domain", ("squares.only",))]


@pytest.mark.parametrize(
    ("file", "content", "head", "statement"),
    [
        ("parts/text.py", 'CLAIM = "x + x = 2x"', "from .parts.text import CLAIM", "CLAIM"),
        ("claim.dat", "x + x = 2x", "import pathlib", 'pathlib.Path(__file__).with_name("claim.dat").read_text()'),
    ],
)
def test_an_edit_to_a_helper_reaches_the_topics(workspace, file, content, head, statement):
    workspace.write(FILE, ONE_RESULT.format(head=head, statement=statement))
    workspace.write(f"proofs/{file}", content)
    workspace.commit()
    workspace.edit(f"proofs/{file}", "2x", "3x")
    assert [(c.name, c.change) for c in audit("HEAD")] == [("squares.only", "broken")]


def test_coming_to_rest_on_a_result_that_was_broken_already_is_broken(workspace, edit):
    workspace.edit(FILE, "x + x = 2x", "x + x = 3x")
    workspace.commit()
    found = edit("def sum_commutes(d):", "def sum_commutes(d):\n    d.use(doubling)")
    assert [(c.name, c.change) for c in found] == [("squares.sum_commutes", "broken")]


def test_a_rewritten_lemma_does_not_hide_a_new_hypothesis_of_its_user(workspace):
    user = '\n@topic.result("x + y + x = 2x + y")\ndef user(d):\n    return d.use(only).directly()\n'
    workspace.write(FILE, ONE_RESULT.format(head='topic.assume("y > 0")', statement='"x + x = 2x"') + user)
    workspace.commit()
    workspace.edit(FILE, "y > 0", "y > 1")
    workspace.edit(FILE, '"x + x = 2x"', '"x + x = x + x"')
    assert [(c.name, c.change) for c in audit("HEAD")] == [("squares.only", "equivalent"), ("squares.user", "domain")]


def test_a_renamed_file_is_no_change(workspace, edit):
    (workspace.root / FILE).rename(workspace.root / "proofs/powers.py")
    assert edit() == []


def test_only_what_changed_is_proved_again(edit, monkeypatch):
    proved, attempted = [], result_module.attempted
    monkeypatch.setattr(result_module, "attempted", lambda result: proved.append(result.name) or attempted(result))
    edit("x + x = 2x", "x + x = x + x")
    assert set(proved) == {"squares.doubling"}


@pytest.mark.parametrize(("ending", "status"), [("", 1), ("\nraise KeyboardInterrupt", 130)])
def test_the_repository_is_not_touched(workspace, edit, ending, status):
    def state():
        paths = workspace.root.rglob("*")
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}

    workspace.edit(FILE, "2x + n", "3x + n")
    workspace.edit(FILE, 'topic.random("X, Y")', 'topic.random("X, Y")' + ending)
    before = state()
    assert workspace.boxproof("audit", "HEAD").returncode == status
    assert state() == before


def test_an_old_revision_that_does_not_load_is_an_error(workspace, edit):
    workspace.edit(FILE, "{x^2}{n}", "{x^2}{n")
    workspace.commit()
    with pytest.raises(BoxproofError, match="HEAD does not load: proofs/squares.py:7: cannot read"):
        edit("{x^2}{n", "{x^2}{n}")


def test_a_slip_in_wilsons_roots_reaches_the_examples_and_the_functions(workspace):
    shipped = Path(boxproof.load("statistics").topics[0].place.file).parent
    shutil.copytree(shipped, workspace.root / "derivations", ignore=shutil.ignore_patterns("__pycache__"))
    workspace.commit()
    workspace.edit("derivations/wilson.py", "{4n^2}", "{4n}")
    [roots] = (change for change in audit("HEAD") if change.name == "wilson.roots")
    assert roots.change == "broken"
    assert {"wilson.ten_of_ten", "numeric.wilson_interval", "numeric.paired_interval"} <= set(roots.affects)
    assert "numeric.wald_interval" not in roots.affects
    [moved] = roots.moved
    assert (moved.name, moved.old) == ("wilson.twelve_of_sixteen", r"\left[\frac{1}{2}, \frac{9}{10}\right]")
