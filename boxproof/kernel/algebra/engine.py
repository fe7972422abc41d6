"""z3 itself: one instance for each thread, and how it searches."""

import threading
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from ..budget import seconds_left

# Nearly every question yields to a bare search sooner than preprocessing is set up. A count of steps
# stops it, and the clock too if the question is long, since one step can then be slow.
BARE_STEPS, BARE_SECONDS, UNTIMED_LENGTH = 50_000, 0.03, 1_500
MAX_UNKNOWNS = 20_000
MAX_VALUE_LENGTH = 200

Search = Literal["bare", "reals", "integers"]
_local = threading.local()


class Question(NamedTuple):
    assertion: str
    """In SMT-LIB."""
    reals: frozenset[str]
    integers: frozenset[str]


class Reply(NamedTuple):
    possible: bool | None
    """None if the search was cut short."""
    values: dict[str, Fraction]
    """The rational values in z3's model, if one was asked for."""


def ask(question: Question, seconds: float, model: bool) -> Reply:
    """Can the assertion hold?"""
    if question.integers:
        return _reply(question, "integers", seconds, model)
    bare = _reply(question, "bare", BARE_SECONDS, model)
    return _reply(question, "reals", seconds, model) if bare.possible is None else bare


def _reply(question: Question, search: Search, seconds: float, model: bool) -> Reply:
    milliseconds = int(1000 * min(seconds, seconds_left())) + 1
    is_timed = search != "bare" or len(question.assertion) > UNTIMED_LENGTH
    # It is put back only after an answer: a search that was cut short is not trusted to have left it in order.
    engine, _local.engine = getattr(_local, "engine", None) or _Engine(), None
    reply = engine.ask(question, engine.solver(search, milliseconds if is_timed else None), model)
    if reply.possible is not None and len(engine.declared) < MAX_UNKNOWNS:
        _local.engine = engine
    return reply


class _Engine:
    def __init__(self) -> None:
        import z3

        self.z3, self.context = z3, z3.Context()
        self.parser = z3.ParserContext(self.context)
        self.declared: set[str] = set()
        self.solvers: dict[tuple[Search, bool], Any] = {}

    def solver(self, search: Search, milliseconds: int | None) -> Any:
        key = (search, milliseconds is None)
        if key not in self.solvers:
            clauses = self.z3.With("simplify", elim_and=True, blast_distinct=True, ctx=self.context)
            bare = (clauses, "tseitin-cnf-core", "nlsat")
            tactics = {
                "bare": bare,
                # Not qfnra-nlsat: in z3 5.5 it can corrupt the heap when it is cut short.
                "reals": ("simplify", "propagate-values", "solve-eqs", *bare),
                "integers": ("simplify", "smt"),
            }
            self.solvers[key] = self.z3.Then(*tactics[search], ctx=self.context).solver()
            # With ctrl_c, z3 would take the signal and only answer "unknown". An rlimit of 0 is none.
            self.solvers[key].set(ctrl_c=False, rlimit=BARE_STEPS if search == "bare" else 0)
        if milliseconds is not None:
            self.solvers[key].set(timeout=milliseconds)
        return self.solvers[key]

    def ask(self, question: Question, solver: Any, model: bool) -> Reply:
        solver.push()
        solver.add(self._parsed(question))
        verdict = solver.check()
        if verdict == self.z3.unknown:
            return Reply(None, {})
        values = self._values(solver.model()) if model and verdict == self.z3.sat else {}
        solver.pop()
        return Reply(verdict != self.z3.unsat, values)

    def _parsed(self, question: Question) -> Any:
        """The parser remembers every declaration."""
        new = sorted((question.reals | question.integers) - self.declared)
        self.declared.update(new)
        declarations = (f"(declare-const {name} {'Int' if name in question.integers else 'Real'})" for name in new)
        return self.parser.from_string(f"{''.join(declarations)}(assert {question.assertion})")

    def _values(self, model: Any) -> dict[str, Fraction]:
        values = ((unknown.name(), model[unknown]) for unknown in model if unknown.name() in self.declared)
        texts = {name: x.as_string() for name, x in values if isinstance(x, self.z3.RatNumRef | self.z3.IntNumRef)}
        return {name: Fraction(text) for name, text in texts.items() if len(text) < MAX_VALUE_LENGTH}
