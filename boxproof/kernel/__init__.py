"""Decides a claim under hypotheses. This is the only place that makes a Theorem."""

from .decision import Counterexample, Decision, decide
from .model import AXIOMS, binomial_mass
from .theorem import Theorem, computed, prove

__all__ = ["AXIOMS", "Counterexample", "Decision", "Theorem", "binomial_mass", "computed", "decide", "prove"]
