"""A verifier for derivations written in LaTeX.

The names below are imported on first use, so that `boxproof --help` and pytest start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .authoring import Calculation, Derivation, ProofError, Result, Topic, load
    from .documents import check, decide
    from .errors import BoxproofError

__version__ = "0.1.0"
__all__ = ["BoxproofError", "Calculation", "Derivation", "ProofError", "Result", "Topic", "check", "decide", "load"]

_HOMES = {"BoxproofError": "errors", "check": "documents", "decide": "documents"}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'boxproof' has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES.get(name, 'authoring')}", __name__), name)
