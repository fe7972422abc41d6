"""Topics: results stated in LaTeX, with derivations in Python."""

from .derivation import Calculation, Derivation, Step
from .loading import Collection, load
from .premises import Premise
from .proof import Failure, Proof, ProofError
from .result import Result
from .topic import Figure, Prose, Topic

__all__ = [
    "Calculation", "Collection", "Derivation", "Failure", "Figure", "Premise", "Proof", "ProofError", "Prose", "Result",
    "Step", "Topic", "load",
]  # fmt: skip
