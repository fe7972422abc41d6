import pytest

import boxproof


def test_a_new_project_proves_and_a_slip_in_it_fails(workspace):
    assert workspace.boxproof("init").returncode == 0
    report, status = workspace.report("prove")
    assert (status, report["topics"]) == (0, "proofs")
    assert [(r["name"], r["verdict"]) for r in report["results"]] == [
        ("odds.chance_from_odds", "proved"),
        ("odds.three_to_one", "proved"),
    ]
    assert "solve for" in workspace.boxproof("show", "chance_from_odds").stdout

    workspace.edit("proofs/odds.py", "{1+o}", "{2+o}")
    done = workspace.boxproof("prove")
    assert done.returncode == 1
    assert "odds.py:12: refuted" in done.stdout
    assert "at p = 1/2, o = 1, the left side is 1/2 and the right side is 1/3" in done.stdout
    assert "0 of 2 results proved in proofs" in done.stdout


def test_init_never_overwrites(workspace):
    mine = workspace.write("proofs/odds.py", "# mine")
    assert workspace.boxproof("init").returncode == 2
    assert mine.read_text() == "# mine"


def test_the_setting_chooses_the_topics(workspace):
    workspace.boxproof("init", "maths")
    workspace.write("pyproject.toml", '[tool.boxproof]\ntopics = "maths"')
    assert workspace.report("prove")[0]["topics"] == "maths"
    workspace.write("pyproject.toml", '[tool.boxproof]\ntopic = "maths"')
    assert "no setting 'topic'" in workspace.boxproof("prove").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["prove", "missing"], "missing: no such file"),
        (["prove", "empty"], "empty holds no results"),
        (["prove", "empty/note.md"], "use `boxproof check`"),
        (["show", "wilson.root"], "did you mean wilson.roots"),
    ],
)
def test_a_bad_call_is_explained(workspace, arguments, message):
    workspace.write("empty/note.md", "text")
    done = workspace.boxproof(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_topic_that_prints_or_kills_its_worker_spoils_nothing_else(workspace):
    workspace.write(
        "proofs/rough.py",
        """
        import os
        from boxproof import Topic
        topic = Topic(real="x")
        print("loading")
        @topic.result("x = x")
        def dies(d):
            os._exit(0)
        @topic.result("x + x = 2x")
        def survives(d):
            print("proving")
            return d.directly()
        """,
    )
    report, status = workspace.report("prove")
    assert (status, [result["verdict"] for result in report["results"]]) == (1, ["unproved", "proved"])


def test_topics_are_proved_in_spawned_workers(workspace):
    workspace.boxproof("init")
    script = "import boxproof.workers as w, boxproof.cli as c; w.start_method = lambda: 'spawn'; c.main()"
    assert "2 of 2 results proved" in workspace.python("-c", script, "prove").stdout


def test_help_and_version_import_no_mathematics(workspace):
    assert workspace.boxproof("--version").stdout == f"boxproof {boxproof.__version__}\n"
    done = workspace.python("-X", "importtime", "-m", "boxproof", "--help")
    assert all(command in done.stdout for command in ("prove", "check", "audit", "notes", "evaluate", "lab"))
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not imported & {"sympy", "z3", "numpy", "scipy", "pandas"}
