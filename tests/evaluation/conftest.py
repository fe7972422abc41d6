import json
import shlex
import sys

import pytest

from boxproof.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Save the content, unless it is None, and run the command on it: the exit status, the output and the errors."""
    monkeypatch.chdir(tmp_path)

    def run(content, options, name="data.csv"):
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setattr(sys, "argv", ["boxproof", "evaluate", name, "--resamples", "400", *shlex.split(options)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def evaluate(run):
    def evaluate(content, options, name="data.csv"):
        status, output, errors = run(content, f"{options} --format json", name)
        assert status == 0, errors
        return json.loads(output) | {"file": None}

    return evaluate
