"""Ways to prove a statement in a context."""

from .prover import Prover

__all__ = ["Prover"]
