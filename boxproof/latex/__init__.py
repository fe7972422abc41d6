"""LaTeX text to tree. Text that is not understood is an error: none is dropped or guessed at."""

from .notation import Notation
from .parser import read, read_list
from .tokens import LatexError

__all__ = ["LatexError", "Notation", "read", "read_list"]
