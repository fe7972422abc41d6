"""Formulas over Python's own numbers, where every tenth of a microsecond shows."""

import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from boxproof.terms import Term
from boxproof.terms.tree import is_op, op, rebuilt

from . import special
from .formula import Formula
from .lambdified import Dialect, lambdified

_FUNCTIONS = {
    **{name: getattr(math, name) for name in ("sqrt", "pow", "exp", "expm1", "log", "log1p", "erfc")},
    **{name: getattr(special, name) for name in ("betainc", "betaincc", "coin_tail", "mass")},
    "Phi_inverse": special.normal_quantile,
}
_SPELLINGS = {"float": "({} + 0.0)", "guarded": "({} if {} else None)"}


def over_scalars(formula: Formula, record: type[tuple[Any, ...]] | None) -> Callable[..., Any]:
    """A function that answers None where a hypothesis fails."""
    conditions = [check.condition for check in formula.checks]
    conditions += [answer.args[1] for answer in formula.stable if is_op(answer, "provided")]
    bare = (answer.args[0] if is_op(answer, "provided") else answer for answer in formula.stable)
    answers = [op("float", answer) for answer in bare]
    whole = op("record", op("tuple", *answers)) if record else answers[0]
    guarded = rebuilt(op("guarded", whole, op("and", *dict.fromkeys(conditions))), _by_comparison)
    dialect = Dialect({**_FUNCTIONS, "record": partial(tuple.__new__, record or tuple)}, _SPELLINGS)
    return lambdified(formula.arguments.values(), guarded, dialect)


def _by_comparison(term: Term) -> Term:
    """Python's min and max take several times as long."""
    if not is_op(term, "min", "max"):
        return term
    order = "<" if term.head == "min" else ">"
    return reduce(lambda a, b: op("cases", a, op(order, a, b), b, op("otherwise")), term.args)
