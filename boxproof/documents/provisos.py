"""What the reading of a link takes on trust. With one of these, the link is at best conditional."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..latex.names import IMAGINARY, is_word, starts_name
from ..latex.notation import MIXED_NUMBERS
from ..latex.series import DOTS
from ..latex.tokens import Token, source
from ..terms import Op, Sym, Term, latex
from ..terms.tree import BINDERS, heads, is_op, opaque_parts, symbols, walk
from .note import Link
from .reading import Reader

# Letters that authors also put before a quantity for its increment, sum or product.
_OPERATORS = (r"\Delta", r"\delta", "d", r"\Sigma", r"\Pi")
_USUALLY_DEPENDENT = re.compile(r"[fghuvxyFSXY]'*|\\bar\{[XY]\}")
# O(n) and N(0, 1) may be something else each time that they are written.
_FAMILIES = re.compile(r"(?:\\math[a-z]+\{)?[oON]\}?|\\Theta|\\Omega")
_PARTINGS = (r"\quad", "&", ",", ".")


def provisos(reader: Reader, link: Link, statement: Op, assumed: Sequence[str]) -> list[str]:
    """`assumed` holds the conditions so far, which name any second reading that was taken."""
    formulas = (link.formula, link.continues) if link.continues else (link.formula,)
    parts, letters = list(walk(statement)), symbols(statement)
    numbers = [*opaque_parts(statement), *filter(_is_a_family, parts)]
    found = [
        *(guess for formula in formulas for guess in formula.guesses),
        *(rf"{latex(part)} \text{{ is one number}}" for part in numbers),
        *(rf"{mark.text} \text{{ is a factor}}" for mark in operator_marks(link, letters)),
        *(rf"\text{{the dots stand for }} {latex(part)}" for part in parts if getattr(part, "style", "") == DOTS),
        *(text for part in parts if is_op(part, *BINDERS, "diff") for text in _held_constant(reader, part)),
    ]
    if MIXED_NUMBERS in reader.ambiguities(link) and not any(MIXED_NUMBERS in text for text in assumed):
        found.append(r"\text{a whole number before a fraction is a factor}")
    if "abs" in heads(statement) and letters and (reader.has_complex_numbers or not IMAGINARY.isdisjoint(letters)):
        found.append(r"\text{the letters are real}")
    if stray := _stray_quantity(link):
        found.append(rf"{link.formula.excerpt(stray)} \text{{ is left out}}")
    return found


def operator_marks(link: Link, letters: list[Sym]) -> list[Token]:
    """The d of dx, the Δ of Δx or the Σ of Σ(x + y), each of which is read as a factor."""
    pairs = (pair for side in link.sides for pair in pairwise(side))
    return [
        mark
        for mark, following in pairs
        if mark.text in _OPERATORS
        and Sym(mark.text) in letters
        and (starts_name(following.text) or following.text in ("(", "["))
    ]


def _is_a_family(part: Term) -> bool:
    return is_op(part, "call") and bool(_FAMILIES.fullmatch(latex(part.args[0])))


def _held_constant(reader: Reader, operation: Op) -> Iterator[str]:
    """In d(xy)/dx or ∑ xy, an author may well mean a y that varies."""
    body, variable, *ends = operation.args
    fixed = (variable, *symbols(*ends))
    for letter in symbols(body):
        may_vary = letter in reader.functions or _USUALLY_DEPENDENT.fullmatch(letter.name)
        if may_vary and not letter.sub and letter not in fixed:
            yield rf"{latex(letter)} \text{{ does not depend on }} {latex(variable)}"


def _stray_quantity(link: Link) -> list[Token]:
    """What follows the right side after a mere space or stop, unless it is words or the number of an equation."""
    for chain, following in pairwise(link.formula.chains):
        if chain.sides[-1] is link.sides[1] and not following.signs and following.after in _PARTINGS:
            stray = following.sides[0]
            first = next((token.text for token in stray if token.text not in ("(", "[")), "")
            is_quantity = first.isdigit() or (starts_name(first) and not is_word(first))
            return stray if is_quantity and not re.fullmatch(r"\(\w+'?\)?", source(stray)) else []
    return []
