"""Formulas as immutable trees, and their conversions to other languages."""

from .to_latex import latex
from .tree import Num, Op, Sym, Term

__all__ = ["Num", "Op", "Sym", "Term", "latex"]
