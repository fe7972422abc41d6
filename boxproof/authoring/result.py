"""One stated result. It is proved when it is first asked for, once."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from ..kernel import Theorem, binomial_mass
from ..terms import Op, Term, latex
from ..terms.tree import is_op, substitute
from .derivation import Calculation, Derivation, assignments
from .place import Place, TopicError, caller
from .proof import Plan, Proof, ProofError, attempted, planned
from .typeset import markdown

if TYPE_CHECKING:
    from .topic import Topic

Body = Callable[[Derivation], Calculation]


class Result:
    def __init__(
        self,
        topic: Topic,
        body: Body,
        statement: Op,
        given: tuple[Term, ...],
        defines: Term | None,
        is_example: bool,
        place: Place,
    ) -> None:
        self.topic, self.body, self.statement, self.given = topic, body, statement, given
        self.defines = defines
        """The left side, if it is a new name. It then stands for what the derivation starts from."""
        self.is_example, self.place = is_example, place
        self.short_name = body.__name__
        self.prose = inspect.getdoc(body) or ""
        self._plan: Plan | None = None
        self._in_progress = False

    def __repr__(self) -> str:
        return f"<Result {self.name}: {self.latex}>"

    @property
    def name(self) -> str:
        return f"{self.topic.name}.{self.short_name}"

    @property
    def latex(self) -> str:
        """The statement, to paste into a note."""
        return latex(self.statement)

    @property
    def lhs(self) -> Term:
        return self.statement.args[0]

    @property
    def rhs(self) -> Term:
        """The formula alone. Borrowing it inherits no hypotheses."""
        return self.statement.args[-1]

    def formula(self, values: str = "") -> str:
        """The right side in LaTeX, with some letters replaced: formula("n = 2m"). It inherits no hypotheses."""
        return latex(substitute(self.rhs, assignments(self.topic.statements(values) if values else [])))

    def mass(self, count: str) -> str:
        """The chance of a count, in LaTeX, under the binomial law that this result states."""
        if not is_op(self.rhs, "Binomial"):
            raise TopicError(f"{caller()}: {self.name} does not state a binomial law")
        return latex(binomial_mass(self.rhs.args[0], self.rhs.args[1], self.topic.read(count)))

    @property
    def plan(self) -> Plan:
        """The steps and premises, not yet checked."""
        if self._plan is None:
            if self._in_progress:
                raise TopicError(f"{self.place}: {self.name} rests on itself, through a cycle of results")
            self._in_progress = True
            try:
                self._plan = planned(self)
            finally:
                self._in_progress = False
        return self._plan

    @cached_property
    def proof(self) -> Proof:
        """The derivation and its outcome, whether or not it succeeded."""
        return attempted(self)

    @property
    def theorem(self) -> Theorem:
        """Raises ProofError unless the result is proved."""
        if isinstance(self.proof.outcome, Theorem):
            return self.proof.outcome
        raise ProofError(f"{self.name} is not proved\n{self.proof.outcome}")

    def _repr_markdown_(self) -> str:
        return markdown(self)
