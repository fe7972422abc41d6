"""A derivation as text, for the terminal, for Jupyter and for the notes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from ..kernel import Theorem
from ..terms import Term, latex
from ..terms.to_latex import DECLARED, SIGNS
from ..terms.tree import DECLARATIONS, is_op, is_statement, op
from .derivation import Calculation

if TYPE_CHECKING:
    from .result import Result

MATHS = re.compile(
    r"\$\$(?P<display>(?:[^$\\]|\\.)+)\$\$|\$(?!\s)(?P<inline>(?:[^$\\`]|\\.)+)(?<!\s)\$(?!\d)", re.DOTALL
)
"""Maths in prose. The dollars of inline maths hug it, so "$5 and $10" is text."""

# MathJax knows few commands inside \text, so most special characters are set as maths there.
_IN_TEXT = {
    "\\": r"$\backslash$", "^": r"$\hat{\ }$", "~": r"$\sim$", "<": "$<$", ">": "$>$", "|": "$|$", "*": "$*$",
    "$": r"\$", "`": "'", **{character: f"$\\{character}$" for character in "%&#_{}"},
}  # fmt: skip


class Row(NamedTuple):
    sign: str
    formula: str
    reason: str


class Chain(NamedTuple):
    """A calculation as it is shown. `left` stands before the sign of the first row, and may be empty."""

    left: str
    rows: list[Row]


def rows(calculation: Calculation) -> list[Row]:
    """Each line as its relation sign, its formula and its reason."""
    first = Row("", latex(calculation.start), calculation.reason)
    return [first, *(Row(SIGNS[step.relation], latex(step.term), step.reason) for step in calculation.steps)]


def chains(result: Result) -> list[Chain]:
    """A result's calculations. The one that defines a name opens with that name."""
    premises = [premise.statement for premise in result.proof.premises]
    shown = []
    for calculation in result.proof.calculations:
        first, *rest = rows(calculation)
        if result.defines and op("=", result.defines, calculation.start) in premises:
            shown.append(Chain(latex(result.defines), [first._replace(sign="="), *rest]))
        elif rest and not first.reason and not is_statement(calculation.start):
            shown.append(Chain(first.formula, rest))
        elif rest or first.reason:
            shown.append(Chain("", [first, *rest]))
    return shown


def with_maths(text: str, words: Callable[[str], str], maths: Callable[[re.Match[str]], str]) -> str:
    """Convert the words of a text in one way, and its formulas in another."""
    parts, position = [], 0
    for match in re.finditer(rf"\\.|{MATHS.pattern}", text, re.DOTALL):
        if match.lastgroup:
            parts += [words(text[position : match.start()]), maths(match)]
            position = match.end()
    return "".join(parts) + words(text[position:])


def as_text(reason: str) -> str:
    """A reason as it stands inside a formula."""
    escapes = str.maketrans(_IN_TEXT)
    text = with_maths(" ".join(reason.split()), lambda words: words.translate(escapes), lambda m: f"${formula_of(m)}$")
    return r"\text{" + re.sub(r"\$(?=\$)", "${}", text) + "}"


def formula_of(match: re.Match[str]) -> str:
    return (match["display"] or match["inline"]).strip()


def aligned(chain: Chain) -> str:
    lines = (
        "&" + " ".join(filter(None, (row.sign, row.formula, row.reason and f"&& {as_text(row.reason)}")))
        for row in chain.rows
    )
    body = f"{chain.left} " + " \\\\\n".join(lines)
    return f"\\begin{{aligned}}\n{body.lstrip()}\n\\end{{aligned}}"


def in_prose(statements: Iterable[Term]) -> str:
    """Premises as part of a sentence in Markdown."""

    def one(statement: Term) -> str:
        if not is_op(statement, *DECLARATIONS):
            return f"${latex(statement)}$"
        letters = ", ".join(f"${latex(letter)}$" for letter in statement.args)
        return f"{letters} {DECLARED.get(statement.head, statement.head)}"

    return "; ".join(map(one, statements))


def markdown(result: Result) -> str:
    proof = result.proof
    if not isinstance(proof.outcome, Theorem):
        failure = "\n".join("    " + line for line in str(proof.outcome).split("\n"))
        return f"**`{result.name}` is not proved.**\n\n{failure}"
    prose = with_maths(result.prose, lambda words: words.replace("<", "&lt;"), lambda match: match[0])
    formulas = [*map(aligned, chains(result)), rf"\boxed{{{result.latex}}}"]
    given = f"Given {in_prose(premise.statement for premise in proof.premises)}." if proof.premises else ""
    parts = [f"**`{result.name}`**", prose, *(f"$$\n{formula}\n$$" for formula in formulas), given]
    return "\n\n".join(filter(None, parts))
