import pytest


@pytest.fixture
def run(workspace):
    return lambda *arguments: workspace.python("-m", "pytest", "-p", "no:cacheprovider", *arguments)


def test_each_result_is_one_test(workspace, run):
    workspace.boxproof("init")
    assert "proofs/odds.py::chance_from_odds PASSED" in run("-v").stdout
    assert "2 passed" in run("proofs/odds.py", "-n", "2").stdout
    assert "1 passed, 1 deselected" in run("-k", "three").stdout


def test_a_failure_points_to_the_authors_line(workspace, run):
    workspace.boxproof("init")
    workspace.edit("proofs/odds.py", r"\frac34", r"\frac35")
    output = run().stdout
    assert "1 failed, 1 passed" in output
    assert "odds.py:18: refuted" in output
    assert "pytest_plugin.py" not in output


def test_a_topic_that_does_not_load_is_an_error(workspace, run):
    workspace.boxproof("init")
    workspace.edit("proofs/odds.py", "{1+o}", "{1+o")
    done = run()
    assert done.returncode != 0
    assert "odds.py:12: cannot read the LaTeX" in done.stdout


def test_the_links_of_a_note_are_tests_on_request(workspace, run):
    workspace.write("note.md", "Let $n = 3$. Then $2 + 2 = 4$ and $6 \\cdot 7 = 43$.")
    assert "no tests ran" in run().stdout
    output = run("--boxproof-notes").stdout
    assert "1 failed, 1 passed" in output
    assert "note.md:1: refuted" in output


def test_a_project_without_topics_does_not_load_the_verifier(workspace, run):
    workspace.write("test_plain.py", "import sys\ndef test():\n    assert 'boxproof.kernel' not in sys.modules")
    assert "1 passed" in run().stdout
