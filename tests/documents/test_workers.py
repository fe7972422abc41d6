"""Workers that hang, die or lose their parent. Each scene is a program of its own."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest

PROGRAM = """
import os, signal, sys, time
from boxproof import workers
from boxproof.errors import BoxproofError

def work(job, done, stuck):
    for position, step in list(enumerate(job))[done:]:
        if step == "doomed" or (step == "die" and not stuck):
            os._exit(1)
        if step == "hang" and not stuck:
            print("hanging", flush=True)
            time.sleep(600)
        yield "given up" if stuck and position == done else step

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
    method, patience, *jobs = sys.argv[1:]
    workers.start_method = lambda: method
    try:
        results = list(workers.run(work, [job.split() for job in jobs], float(patience)))
        print([[item for number, item in results if number == job] for job in range(len(jobs))])
    except BoxproofError as error:
        print(error)
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and process groups")


@pytest.fixture
def start(tmp_path):
    (tmp_path / "scene.py").write_text(PROGRAM)
    started = []

    def program(*arguments):
        command = [sys.executable, tmp_path / "scene.py", *arguments]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True))
        return started[-1]

    yield program
    for process in started:
        if os.name == "posix" and not process.stdout.closed:  # the scene failed, so its group may live on
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("method", ["spawn", pytest.param("fork", marks=posix)])
def test_a_job_goes_on_after_the_step_that_hung_or_died(start, method):
    output = start(method, "1", "a hang b", "c die d").communicate(timeout=60)[0]
    assert output.splitlines()[-1] == str([["a", "given up", "b", None], ["c", "given up", "d", None]])


def test_dying_twice_is_an_error(start):
    assert "died twice" in start("spawn", "60", "doomed").communicate(timeout=60)[0]


@posix
@pytest.mark.parametrize("method", ["spawn", "fork"])
@pytest.mark.parametrize("sign", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_its_parent(start, method, sign):
    process = start(method, "600", "hang", "hang")
    assert "hanging" in process.stdout.readline()
    process.send_signal(getattr(signal, sign))
    process.communicate(timeout=30)  # the pipe closes only when every worker has ended
    assert process.returncode != 0


def test_notes_are_checked_by_spawned_workers(write, monkeypatch):
    from boxproof import check, workers

    monkeypatch.setattr(workers, "start_method", lambda: "spawn")
    write({"a.md": "$1 + 1 = 2$ and $1 + 1 = 3$"})
    assert [finding.verdict for finding in check("a.md")] == ["proved", "refuted"]
