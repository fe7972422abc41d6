"""The ways in which the kernel gives up. All of them end in "unproved"."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from inspect import CO_GENERATOR

from ..terms import Term
from ..terms.tree import is_larger

MAX_NODES = 50_000

# In processor time, so that a busy machine gives the same verdicts. The clock is only cheaper to read.
_deadline: ContextVar[list[float]] = ContextVar("deadline")
_NEVER = [float("inf"), float("inf")]


class GiveUp(Exception):
    """This method does not apply, or the numbers are too large for it. Another may still succeed."""


class OutOfTime(BaseException):
    """The claim's time is spent. Not an Exception, so that no library swallows it."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    now = time.thread_time()
    seconds = min(seconds, _deadline.get(_NEVER)[0] - now)
    token = _deadline.set([now + seconds, time.monotonic() + seconds])
    try:
        yield
    finally:
        _deadline.reset(token)


def seconds_left() -> float:
    """Long loops call this, which is how they are stopped."""
    deadline = _deadline.get(_NEVER)
    left = deadline[1] - time.monotonic()
    if left <= 0:
        left = deadline[0] - time.thread_time()
        deadline[1] = time.monotonic() + left
    if left <= 0:
        raise OutOfTime
    return left


def bounded(term: Term, cause: str) -> Term:
    """For steps that can multiply the size of a tree: one pass over it could outlast the time limit."""
    seconds_left()
    if is_larger(term, MAX_NODES):
        raise GiveUp(f"the formula is too large once {cause}")
    return term


@contextmanager
def interruptible() -> Iterator[None]:
    """Stop a library that knows nothing of the deadline, by checking at each of its calls."""
    previous = sys.getprofile()
    # Not in generators: Python discards what is raised while one is closed, and drops the hook with it.
    sys.setprofile(
        lambda frame, event, _: event == "call" and not frame.f_code.co_flags & CO_GENERATOR and seconds_left()
    )
    try:
        yield
    finally:
        sys.setprofile(previous if callable(previous) else None)
