import os
import time

import pytest

from boxproof.resident import Lost, Resident


@pytest.fixture
def worker():
    resident = Resident()
    yield resident
    resident.stop()


def test_one_other_process_answers_every_call(worker):
    first = worker.call(os.getpid, patience=30)
    assert first == worker.call(os.getpid, patience=30) != os.getpid()


@pytest.mark.parametrize(("function", "argument"), [(time.sleep, 600), (os._exit, 1)])
def test_a_worker_that_hangs_or_dies_is_replaced(worker, function, argument):
    first = worker.call(os.getpid, patience=30)
    with pytest.raises(Lost):
        worker.call(function, argument, patience=0.2)
    assert worker.call(os.getpid, patience=30) != first


def test_a_script_needs_no_main_guard(workspace):
    workspace.write("script.py", "import boxproof\nprint(boxproof.decide('x^2 + 1 > x').verdict)")
    done = workspace.python("-W", "error", "script.py")
    assert (done.stdout, done.stderr) == ("proved\n", "")
