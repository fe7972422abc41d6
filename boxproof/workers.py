"""Run jobs on all cores, in processes that can be killed.

A job is a generator of results. A worker that stays silent for too long, or dies, is replaced, and the
job goes on from the result that it was working on. A pool of futures could only lose the whole job.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

from .errors import BoxproofError

Job = TypeVar("Job")
Item = TypeVar("Item")

# work(job, done, stuck) skips the first `done` results, and gives up on the next if `stuck`.
# It may yield None to show that it is alive.
Work = Callable[[Job, int, bool], Iterator[Item | None]]

START_UP_SECONDS = 30.0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_method() -> str:
    """Forking saves importing everything again, but is safe only on Linux and without other threads."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(connection: Connection, work: Work[Any, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        while True:
            order = connection.recv()
            try:
                for item in work(*order):
                    connection.send(("item", item))
                connection.send(("done", None))
            except BoxproofError as error:
                connection.send(("error", str(error)))
    except (EOFError, OSError):
        return


class _Worker(Generic[Job]):
    def __init__(self, work: Work[Job, Any], method: str) -> None:
        context: Any = multiprocessing.get_context(method)
        # Both ends are kept: a Ctrl-C that arrived while one was being finalised would be swallowed.
        self.connection, self.theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(self.theirs, work), daemon=True)
        self.process.start()
        self.theirs.close()
        self.number, self.done, self.stuck, self.deadline = 0, 0, False, 0.0

    def give(self, number: int, job: Job, done: int, stuck: bool, patience: float) -> None:
        self.number, self.done, self.stuck = number, done, stuck
        self.deadline = time.monotonic() + patience + START_UP_SECONDS
        with suppress(OSError):  # a worker that is dead already shows as lost
            self.connection.send((job, done, stuck))

    def receive(self) -> tuple[str, Any]:
        try:
            return self.connection.recv() if self.connection.poll() else ("lost", None)
        except (EOFError, OSError):
            return "lost", None

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


def run(work: Work[Job, Item], jobs: Sequence[Job], patience: float) -> Iterator[tuple[int, Item | None]]:
    """Each result with its job's number, and (number, None) when that job ends. Within a job, order is kept."""
    pending = deque((number, 0, False) for number in range(len(jobs)))
    workers: list[_Worker[Job]] = []
    idle: list[_Worker[Job]] = []
    method = start_method()
    try:
        while pending or len(idle) < len(workers):
            while pending and (idle or len(workers) < cores()):
                if not idle:
                    workers.append(_Worker(work, method))
                number, done, stuck = pending.popleft()
                (idle.pop() if idle else workers[-1]).give(number, jobs[number], done, stuck, patience)
            busy = [worker for worker in workers if worker not in idle]
            ready = wait([worker.connection for worker in busy], min(w.deadline for w in busy) - time.monotonic())
            for worker in (w for w in busy if w.connection in ready or w.deadline <= time.monotonic()):
                kind, content = worker.receive()
                worker.deadline = time.monotonic() + patience
                if kind == "error":
                    raise BoxproofError(content)
                if kind == "done":
                    idle.append(worker)
                    yield worker.number, None
                elif kind == "lost":
                    if worker.stuck:
                        raise BoxproofError(f"{jobs[worker.number]}: a worker died twice at the same place")
                    worker.stop()
                    workers.remove(worker)
                    pending.appendleft((worker.number, worker.done, True))
                elif content is not None:
                    worker.done, worker.stuck = worker.done + 1, False
                    yield worker.number, content
    finally:
        for worker in workers:
            worker.stop()
