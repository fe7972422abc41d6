"""A derivation as text, for the terminal and for Jupyter."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..kernel import Theorem
from ..terms import latex
from ..terms.to_latex import SIGNS
from .derivation import Calculation

if TYPE_CHECKING:
    from .result import Result


def rows(calculation: Calculation) -> list[tuple[str, str, str]]:
    """Each line as its relation sign, its formula and its reason."""
    first = ("", latex(calculation.start), calculation.reason)
    return [first, *((SIGNS[step.relation], latex(step.term), step.reason) for step in calculation.steps)]


def markdown(result: Result) -> str:
    proof = result.proof
    if not isinstance(proof.outcome, Theorem):
        return f"**{result.name} is not proved.**\n\n" + "\n".join(
            "    " + line for line in str(proof.outcome).split("\n")
        )
    parts = [f"**{result.name}**", result.prose]
    for calculation in proof.calculations:
        lines = (
            rf"&{sign} {formula}" + (rf" && \text{{{reason}}}" if reason else "")
            for sign, formula, reason in rows(calculation)
        )
        parts.append("$$\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}$$")
    parts.append(rf"$$\boxed{{{result.latex}}}$$")
    if proof.premises:
        parts.append("Given " + ", ".join(f"${latex(premise.statement)}$" for premise in proof.premises) + ".")
    return "\n\n".join(filter(None, parts))
