"""The examples of the manual run. A fence that names a file writes it, and a console fence is replayed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w+) ?([\w./]*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", ["README.md", "docs/writing.md", "docs/audit.md"])
def test_the_examples_give_what_is_shown(workspace, name):
    workspace.git("init")
    commands = 0
    for language, file, content in FENCE.findall((ROOT / name).read_text(encoding="utf-8")):
        if file:
            workspace.write(file, content)
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", content, re.MULTILINE):
                program, *arguments = shlex.split(command)
                output = (
                    workspace.git(*arguments).decode() if program == "git" else workspace.boxproof(*arguments).stdout
                )
                assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), output
                commands += 1
        elif content.startswith(">>>"):
            assert (
                doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(content, {}, name, name, 0)).failed == 0
            )
    assert commands


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([\w./-]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
