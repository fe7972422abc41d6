import json
import subprocess
import sys
import textwrap

import pytest


class Project:
    """A folder in which files are written and boxproof is run, as a user would."""

    def __init__(self, root):
        self.root = root

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        (self.root / name).write_text(text.replace(old, new), encoding="utf-8")

    def python(self, *arguments):
        done = subprocess.run([sys.executable, *arguments], cwd=self.root, capture_output=True, text=True, timeout=300)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def boxproof(self, *arguments):
        return self.python("-m", "boxproof", *arguments)

    def report(self, *arguments):
        done = self.boxproof(*arguments, "--format", "json")
        return json.loads(done.stdout), done.returncode

    def git(self, *arguments):
        identity = [
            "-c",
            "user.name=boxproof",
            "-c",
            "user.email=boxproof@example.invalid",
            "-c",
            "commit.gpgsign=false",
        ]
        return subprocess.run(["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True).stdout

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init")
        self.git("add", "--all")
        self.git("commit", "--message", "Save")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)
