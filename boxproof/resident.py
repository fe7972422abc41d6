"""One worker that stays between calls, for functions that are called from a user's own program.

It is a new interpreter and not one of `multiprocessing`, which would fork a program that may have
threads, or run its main script again.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TypeVar, cast

Answer = TypeVar("Answer")

START_UP_SECONDS = 30.0


class Lost(Exception):
    """The worker died, or was killed for taking too long."""


class Resident:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._workers: dict[int, subprocess.Popen[bytes]] = {}
        """By the process that started it, since a forked child must not share its parent's."""

    def call(self, function: Callable[..., Answer], *arguments: object, patience: float) -> Answer:
        with self._lock:
            is_new = os.getpid() not in self._workers
            worker = self._workers[os.getpid()] = _started() if is_new else self._workers[os.getpid()]
            timer = threading.Timer(patience + is_new * START_UP_SECONDS, worker.kill)
            timer.start()
            try:
                requests, answers = cast(tuple[IO[bytes], IO[bytes]], (worker.stdin, worker.stdout))
                requests.write(pickle.dumps((function, arguments)))
                requests.flush()
                return cast(Answer, pickle.load(answers))
            except BaseException as error:  # after Ctrl-C too, its next answer would be to the wrong question
                self.stop()
                if isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                    raise Lost from None
                raise
            finally:
                timer.cancel()
                timer.join()

    def stop(self) -> None:
        if worker := self._workers.pop(os.getpid(), None):
            worker.kill()
            worker.communicate()


def _started() -> "subprocess.Popen[bytes]":
    script = "import sys; sys.path[:] = sys.argv[1:]; from boxproof.resident import serve; serve()"
    return subprocess.Popen([sys.executable, "-c", script, *sys.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def serve() -> None:
    """Answer until the parent closes the pipe, as it does when it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            answers.write(pickle.dumps(function(*arguments)))
            answers.flush()
