"""Which cells of the confusion matrix a metric counts, as its proved formula says."""

from boxproof.latex import read
from boxproof.terms.tree import is_op, symbols

from .formula import proved
from .sources import CONFUSION

CELLS = tuple(CONFUSION.arguments)
CELL_NAMES = {read(letter): cell for cell, letter in CONFUSION.arguments.items()}


def share(metric: str) -> tuple[list[str], list[str]]:
    """The cells of the numerator and of the denominator. Both are empty unless the metric is a share of a group."""
    formula = proved(f"confusion.{metric}").rhs
    if is_op(formula, "div"):
        above, below = ([CELL_NAMES[letter] for letter in symbols(part)] for part in formula.args)
        if set(above) < set(below):
            return above, below
    return [], []
