"""Proved formulas for the page: as JavaScript to run, and as LaTeX with slots for the current numbers."""

from boxproof import Result
from boxproof.latex import read
from boxproof.terms import Sym, Term, latex
from boxproof.terms.to_javascript import javascript
from boxproof.terms.tree import is_op, rebuilt, symbols

from ..cells import CELL_NAMES
from ..formula import formula, proved
from ..records import Metrics
from ..screening import Function, model
from ..sources import WILSON

_SLOT_NAMES = CELL_NAMES | {Sym("N"): "N", Sym("p"): "p", read(r"\mathrm{Se}"): "Se", read(r"\mathrm{Sp}"): "Sp"}


def functions() -> dict[str, str]:
    """Every function that the page computes with, by name."""
    wilson = formula(WILSON)
    lower, upper = (Function(list(wilson.arguments.values()), end) for end in wilson.stable)
    ratios = {name: Function(list(CELL_NAMES), proved(f"confusion.{name}").rhs) for name in Metrics._fields}
    everything = model() | ratios | {"wilson_lower": lower, "wilson_upper": upper}
    return {name: javascript(body, parameters) for name, (parameters, body) in everything.items()}


def _slot(name: str) -> str:
    """LaTeX for a number that the page keeps up to date."""
    return r"\text{@" + name.replace("_", r"\_") + "}"


def worked(result: Result, outcome: str) -> list[str]:
    """What follows a result's statement: its arithmetic, unless that is a sum over every score, and its outcome."""
    if not set(symbols(result.rhs)) <= set(_SLOT_NAMES):
        return [_slot(outcome)]

    def filled(part: Term) -> Term:
        if is_op(part, "mul") and not all(is_op(factor, "add") for factor in part.args[1:]):
            return part._replace(style="times")
        return Sym(_slot(_SLOT_NAMES[part])) if part in _SLOT_NAMES else part

    return [latex(rebuilt(result.rhs, filled)), _slot(outcome)]
