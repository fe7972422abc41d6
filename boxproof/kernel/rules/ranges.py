"""What sums and integrals share: finding where a range must be cut, and showing that one exists."""

from ...terms import Op, Sym, Term
from ...terms.tree import COMPARISONS, is_op, op, sub
from ..algebra.context import Context
from ..algebra.polynomial import Poly


class Stuck(Exception):
    """No closed form was found. With the answer to the question, there might be one."""

    kind = "opaque"

    def __init__(self, question: Term | None = None) -> None:
        self.question = question


class Diverges(Stuck):
    """It is proved that the series or the integral has no value."""

    kind = "divergent"


def root_in(context: Context, value: Poly, variable: Sym) -> Poly | None:
    """Where a linear value is zero. A random point will not do: a mean in the body is not about that outcome."""
    line = value.linear_in(variable)
    return -line[1] / line[0] if line and line[0].constant and not context.model.is_random(value.term) else None


def cuts(inside: Context, body: Poly, variable: Sym) -> list[Poly]:
    """Points at which the body changes its form, as |x - c| does at c."""
    questions = (atom.question for atom in body.nested_atoms() if atom.question and atom.kind != "delta")
    values = (inside.normal(sub(*q.args)) for q in questions if is_op(q, *COMPARISONS) and inside.can_ask(q))
    return [point for value in values if (point := root_in(inside, value, variable)) is not None]


def first_open_question(context: Context, *questions: Op) -> Op | None:
    """The first statement of which the context knows neither that it holds nor that it fails."""
    return next((q for q in questions if not context.entails(q) and not context.entails(op("not", q))), None)


def is_evaluated(value: Poly, head: str) -> bool:
    """Whether a rule found a closed form, which also shows that the series, limit or integral exists."""
    return not any(atom.kind in (Stuck.kind, Diverges.kind) and is_op(atom.term, head) for atom in value.nested_atoms())
