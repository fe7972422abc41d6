import pytest

import boxproof
from boxproof import BoxproofError, ProofError

HEADER = 'from boxproof import Topic\n\ntopic = Topic("n > 0", real="x, y")\n\n'


@pytest.fixture
def topic(workspace):
    def load(statement, body="d.directly()", given="()", more=""):
        result = f'@topic.result(r"{statement}", given={given})\ndef claim(d):\n    return {body}\n'
        (workspace.root / "sample.py").write_text(HEADER + result + more, encoding="utf-8")
        return boxproof.load("sample.py")

    return load


def test_a_proved_result_carries_only_the_hypotheses_that_it_needs(topic):
    assert topic("(x+y)^2 = x^2+2xy+y^2", 'd.start("(x+y)^2").expand()')["claim"].theorem.hypotheses == ()
    assert len(topic(r"\frac{nx}{n} = x")["claim"].theorem.hypotheses) == 1


def test_a_false_step_fails_although_the_statement_is_true(topic):
    result = topic("(x+1)^2 = x^2+2x+1", 'd.start("(x+1)^2").eq("x^2+1").eq("x^2+2x+1")')["claim"]
    failure = result.proof.outcome
    assert (failure.verdict, failure.place.line) == ("refuted", 7)
    assert failure.counterexample.point == {"x": "1"}
    assert failure.counterexample.sides == ("4", "2")
    with pytest.raises(ProofError, match="sample.py:7"):
        _ = result.theorem


def test_what_is_computed_must_be_what_is_stated(topic):
    assert topic("(x+1)^2 = x^2+2x+1", 'd.start("(x-1)^2").expand()')["claim"].proof.verdict == "refuted"


def test_a_hole_is_told_from_a_falsehood(topic):
    failure = topic(r"\frac{x^2-1}{x-1} = x+1")["claim"].proof.outcome
    assert (failure.verdict, failure.counterexample.point) == ("undefined", {"x": "1"})


@pytest.mark.parametrize(
    ("definition", "statement"),
    [("q = 1/x", "qx = 1"), (r"q = \sqrt x", r"q \ge 0"), ("q_i = 1/(n - i)", r"q_1 \ne 0")],
)
def test_a_definition_cannot_smuggle_in_a_hypothesis(topic, definition, statement):
    assert topic(statement, more=f'topic.define(r"{definition}")')["claim"].proof.verdict in ("undefined", "unproved")


@pytest.mark.parametrize(
    ("definitions", "statement", "message"),
    [
        (["a = x^2", "a = y"], r"a + y \ge 0", "sample.py:9: a is already defined at sample.py:8"),
        ([r"a_\pm = \pm x^2", "a_+ = y"], r"a_+ + y \ge 0", "already defined"),
        (["a_i = x^2", "a_1 = y"], r"a_1 + y \ge 0", "already defined"),
        (["a_1 = 1", "a_n = 2", r"s = \sum_{i=1}^2 a_i"], r"s + a_1 + a_n + n \ne s + 4", "already defined"),
        (["a = b^2", "b = a^2"], r"a \le 1", "is defined by itself, through"),
        (["a_i = a_{i+1}^2"], r"a_1 \ge 0", "a_i is defined by itself"),
    ],
)
def test_definitions_cannot_constrain_each_other(topic, definitions, statement, message):
    more = "".join(f'topic.define(r"{definition}")\n' for definition in definitions)
    with pytest.raises(BoxproofError, match=message):
        _ = topic(statement, more=more)["claim"].proof


def test_numbered_elements_are_defined_one_by_one(topic):
    more = 'topic.define("a_1 = x")\ntopic.define("a_2 = 2a_1")\ntopic.assume("a_i > 0")\n'
    assert topic(r"\sum_{i=1}^2 a_i = a_1 + a_2 = 3x", more=more)["claim"].proof.verdict == "proved"


@pytest.mark.parametrize(("formula", "agrees"), [(r"\frac{x}{n}", True), ("x", False)])
def test_a_result_from_another_topic_brings_its_definitions(workspace, formula, agrees):
    result = '@topic.result("nv = x")\ndef claim(d):\n    return d.use({}).directly()\n'
    workspace.write("proofs/a.py", HEADER + 'topic.define("v = x/n")\n' + result.format(""))
    workspace.write(
        "proofs/b.py", f'from . import a\n{HEADER}topic.define(r"v = {formula}")\n{result.format("a.claim")}'
    )
    done = workspace.boxproof("prove")
    assert (done.returncode, "v is already defined" in done.stderr) == ((0, False) if agrees else (2, True))


def test_plain_letters_name_the_moments_of_random_variables(workspace):
    results = {"shift": "Var(X + 1) = E[X^2] - E[X]^2", "square": "E[X^2] = E[X]^2"}
    stated = (f'@topic.result("{text}")\ndef {name}(d):\n    return d.directly()\n' for name, text in results.items())
    workspace.write("moments.py", HEADER + 'topic.random("X")\n' + "".join(stated))
    assert [result.proof.verdict for result in boxproof.load("moments.py").results] == ["proved", "refuted"]


def test_contradictory_hypotheses_prove_nothing(topic):
    assert topic("n = 7", given='"n < 0"')["claim"].proof.verdict == "contradictory"


def test_an_example_must_meet_the_hypotheses_of_its_result(topic):
    more = '@topic.example("q = -1")\ndef example(d):\n    return d.at(claim, "n = -1")\n'
    assert topic(r"q = \frac1n", r'd.start("1/n")', more=more)["example"].proof.verdict == "contradictory"


def test_using_a_result_inherits_its_hypotheses_and_borrowing_does_not(topic):
    more = (
        '@topic.result("|x| = x")\ndef user(d):\n    return d.use(claim).directly()\n'
        '@topic.result("|x| = x")\ndef borrower(d):\n    return d.start(claim.rhs)\n'
    )
    collection = topic(r"\sqrt{x^2} = x", given='"x > 0"', more=more)
    assert collection["user"].theorem.hypotheses == collection["claim"].theorem.hypotheses != ()
    assert collection["borrower"].proof.verdict == "refuted"


def test_nothing_rests_on_a_failed_result(topic):
    more = '@topic.result("x = x")\ndef user(d):\n    return d.use(claim).directly()\n'
    assert "sample.claim" in topic("x = x + 1", more=more)["user"].proof.outcome.reason


@pytest.mark.parametrize(
    ("statement", "body", "given", "verdict"),
    [
        (r"r_\pm = y \pm n", 'd.roots("(x-y)^2 = n^2", "x")', "()", "proved"),
        (r"r_\pm = y \mp n", 'd.roots("(x-y)^2 = n^2", "x")', "()", "refuted"),
        (r"r_\pm = \pm\sqrt{y}", 'd.roots("x^2 = y", "x")', "()", "undefined"),
        (r"x = \sqrt n", 'd.solve("x^2 = n", "x")', '"x^2 = n, x > 0"', "proved"),
        (r"x = \sqrt n", 'd.solve("x^2 = n", "x")', '"x^2 = n"', "refuted"),
        (r"x = \sqrt n", 'd.solve("x^2 = n", "x")', '"x > 0"', "refuted"),
        ("D = y^2 - 4n", 'd.discriminant("x^2 + yx + n", "x")', "()", "proved"),
        (r"g = \frac{1}{\sqrt{n+1}+\sqrt n}", r'd.start(r"\sqrt{n+1}-\sqrt n").conjugate()', "()", "proved"),
        (r"g = \frac{n^3}{3}", r'd.start(r"\int_0^n x^2\,dx").compute()', "()", "proved"),
        ("g = 2|x|", r'd.start(r"\sqrt{4x^2}").simplify()', "()", "refuted"),
    ],
)
def test_the_kernel_checks_what_a_verb_computes(topic, statement, body, given, verdict):
    assert topic(statement, body, given)["claim"].proof.verdict == verdict


@pytest.mark.parametrize(
    ("statement", "body", "message"),
    [
        (r"\frac{x}{2 = x", "d.directly()", "sample.py:5: cannot read the LaTeX"),
        ("x = x", r'd.start(r"x + \oops")', "sample.py:7: cannot read the LaTeX"),
        ("x + w = w + x", "d.directly()", "sample.py:5: w is not declared"),
        ("x + 1", "d.directly()", "sample.py:5: a result must state a relation"),
        ("x = x", "None", "sample.py:5: sample.claim must return a calculation"),
        ("x = x", "1 / 0", "sample.py:7: sample.claim raised ZeroDivisionError"),
        ("x = x", "d.use(claim).directly()", "sample.py:5: sample.claim rests on itself"),
        ("x = x", "d.directly(", "sample.py:7: SyntaxError"),
        ("w = 5", 'd.start("2w - 5")', "sample.py:5: w is computed from itself"),
        ("x = x", 'topic.define("x^2 = 4")', "sample.py:7: a definition must be `name = formula`"),
        ("w = x", "d.directly()", "sample.py:5: w is not declared"),
    ],
)
def test_a_mistake_is_reported_with_its_place_and_cause(topic, statement, body, message):
    with pytest.raises(BoxproofError, match=message):
        _ = topic(statement, body)["claim"].proof


def test_a_users_own_derivations_folder_stands_beside_the_shipped_one(workspace):
    workspace.write("derivations/base.py", 'FORMULA = "x + x = 2x"')
    workspace.write(
        "derivations/wilson.py",
        """
        from boxproof import Topic
        from .base import FORMULA
        topic = Topic(real="x")
        @topic.result(FORMULA)
        def doubling(d):
            return d.directly()
        """,
    )
    assert [result.name for result in boxproof.load("derivations").results] == ["wilson.doubling"]
    assert not list(workspace.root.rglob("__pycache__"))
    script = "import numeric.exact as e; print(*e.wilson_interval(12, 16, z=2))"
    assert workspace.python("-c", script).stdout.split() == ["1/2", "9/10"]
