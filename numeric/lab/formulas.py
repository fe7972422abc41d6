"""Proved formulas for the page: as JavaScript to run, and as LaTeX with slots for the current numbers."""

from collections.abc import Iterable

import boxproof
from boxproof import Result
from boxproof.latex import read, read_list
from boxproof.terms import Sym, Term, latex
from boxproof.terms.to_javascript import javascript
from boxproof.terms.tree import is_op, rebuilt, substitute, symbols

from ..screening import CELLS, Formula, model, proved_side

CELL_NAMES = {read(rf"\mathrm{{{cell.upper()}}}"): cell for cell in CELLS}
_SLOT_NAMES = CELL_NAMES | {Sym("N"): "N", Sym("p"): "p", read(r"\mathrm{Se}"): "Se", read(r"\mathrm{Sp}"): "Sp"}


def functions(ratios: Iterable[str]) -> dict[str, str]:
    """Every function that the page computes with, by name."""
    counts = ", ".join(map(latex, CELL_NAMES))
    wilson = boxproof.load("statistics")["stable.wilson_interval"]
    ends = getattr(unfolded(wilson, proved_side(wilson.name)), "args", ())
    formulas = {
        **model(),
        **{name: Formula(proved_side(f"confusion.{name}"), counts) for name in ratios},
        **{f"wilson_{side}": Formula(end, "k, n, z") for side, end in zip(("lower", "upper"), ends, strict=True)},
    }
    return {name: javascript(term, read_list(parameters)) for name, (term, parameters) in formulas.items()}


def unfolded(result: Result, term: Term) -> Term:
    """The term with the definitions of the result's topic written out."""
    for premise in reversed(result.topic.premises):
        if premise.kind == "definition" and is_op(premise.statement, "="):
            name, meaning = premise.statement.args
            term = substitute(term, {name: meaning})
    return term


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
