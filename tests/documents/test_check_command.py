"""`boxproof check` as users call it."""

import json
from pathlib import Path

import pytest

from boxproof.errors import BoxproofError

NOTE = "Let $y = 1$.\n\nThen $2 + 2 = 4$, $2/3 = 0.67$ and $6 \\cdot 7 = 48$.\n"
TOPIC = r'''"""Squares"""
from boxproof import Topic

topic = Topic("x > 0", r"s = (x + 1)^2 - 1")


@topic.result(r"s = x^2 + 2x")
def expanded(d):
    """Multiply out."""
    return d.start("s").eq(r"(x + 1)^2 - 1").eq("x^2 + 2x")
'''


def test_text_marks_the_slip_and_counts_each_verdict(write, command):
    write({"a.md": NOTE})
    done = command("a.md")
    headline, source, marks, *_, closing = done.stdout.splitlines()
    assert done.exit_code == 1
    assert headline.startswith("a.md:3: refuted")
    assert source[marks.index("^") : len(marks)] == r"6 \cdot 7 = 48"
    assert closing == "1 proved, 1 conditional, 1 refuted, 0 unproved, 0 unread; 1 given, in 1 note"


def test_verbose_shows_each_reading(command):
    assert r"read as \frac{1}{2} = 0.5" in command("-", "-v", input=r"$\dfrac12=0.5$").stdout


def test_json_from_standard_input(command):
    findings = json.loads(command("-", "--format", "json", input=NOTE).stdout)["findings"]
    assert [finding["verdict"] for finding in findings] == ["given", "proved", "conditional", "refuted"]
    expected = {"file": "stdin", "line": 3, "latex": r"6 \cdot 7 = 48", "boxed": False, "counterexample": {}}
    assert findings[-1].items() >= expected.items()


def test_a_github_annotation_is_one_escaped_line(write, command):
    write({"a,b.md": "50% of $1 + 1 = 3$"})
    annotation, _ = command(".", "--format", "github").stdout.splitlines()
    assert annotation.startswith("::error file=a%2Cb.md,line=1,title=refuted::")
    assert "50%25 of" in annotation


def test_page(command):
    command("-", "--out", "page.html", input=NOTE)
    assert "refuted" in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("text", "status"), [("$2/3 = 0.67$", 1), (r"$\oops = 1$", 1), ("$y = 1 + 1 = 2$", 0)])
def test_strict(command, text, status):
    assert (command("-", input=text).exit_code, command("-", "--strict", input=text).exit_code) == (0, status)


def test_settings(write, command):
    settings = '[tool.boxproof]\nexclude = ["drafts"]\nmacros = ["header.sty"]\ntime-limit = 2\n'
    write({"pyproject.toml": settings, "header.sty": r"\def\two{2}", "a.md": r"$\two + 1 = 3$", "drafts/b.md": NOTE})
    done = command(".")
    assert (done.exit_code, done.stdout.split(",")[0]) == (0, "1 proved")


@pytest.mark.parametrize(("path", "cause"), [("absent.md", "no such file"), ("latin.md", "latin.md:1: .*UTF-8")])
def test_a_bad_file_is_named(command, path, cause):
    Path("latin.md").write_bytes("café".encode("latin-1"))
    with pytest.raises(BoxproofError, match=cause):
        command(path, catch_exceptions=False)


@pytest.mark.parametrize(
    ("box", "verdict", "result", "status"),
    [
        ("s = x(x + 2)", "proved", "squares.expanded", 0),
        ("s = x(x + 3)", "unproved", "", 1),
        (r"s = x^2 + 2x \text{ or less}", "unproved", "", 1),
        ("2 + 2 = 4", "proved", "", 0),
    ],
)
def test_against(write, command, tmp_path, box, verdict, result, status):
    write({"squares.py": TOPIC})
    done = command("-", "--against", str(tmp_path / "squares.py"), "--format", "json", input=rf"$$\boxed{{{box}}}$$")
    (finding,) = json.loads(done.stdout)["findings"]
    assert (finding["verdict"], finding["result"], done.exit_code) == (verdict, result, status)
