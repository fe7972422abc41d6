"""Decides a claim under hypotheses. This is the only place that makes a Theorem."""

from .decision import Decision, Effort, decide
from .explanation import Counterexample
from .model import AXIOMS, binomial_mass
from .theorem import Theorem, computed, prove

__all__ = ["AXIOMS", "Counterexample", "Decision", "Effort", "Theorem", "binomial_mass", "computed", "decide", "prove"]
