"""Finds the formulas in a note, works out what each one claims, and asks the kernel."""

from .checker import check
from .claims import decide
from .findings import VERDICTS, Finding, explanation
from .sources import is_note

__all__ = ["VERDICTS", "Finding", "check", "decide", "explanation", "is_note"]
