"""The choices that LaTeX leaves to its reader."""

from collections.abc import Set
from dataclasses import dataclass, replace

from ..terms import Sym

# Notation with two usual meanings. The first is the default, and the second is named here.
SLASH_TAKES_ONE_FACTOR = "a/bc means (a/b)c"
ARGUMENT_IS_ONE_FACTOR = "a function without brackets takes one factor"
ARGUMENT_RUNS_ON = "a function's argument runs past its first bracket or slash"
POWER_IS_INSIDE = "the power belongs to the function's argument"
MIXED_NUMBERS = "a whole number before a fraction is added to it"
POWER_OF_TEN = "2e-3 means 2 times 10 to the power -3"
DEGREES = "angles are in degrees"
DEGREE_IS_A_UNIT = "the degree sign is left out"
DECIMAL_COMMA = "the comma is a decimal point"
BINARY = "numerals of zeros and ones are binary"
POINT_GROUPS_DIGITS = "a point marks the thousands"
LOG_BASES = {"logarithms are to base 2": 2, "logarithms are to base 10": 10}


@dataclass(frozen=True)
class Notation:
    """By default e and π are constants, and a letter before a bracket is a factor."""

    variables: frozenset[str] = frozenset()
    """Names such as e, \\pi or \\Gamma that stand for variables here."""
    functions: frozenset[Sym] = frozenset()
    """Letters that are applied to the bracket after them."""
    undefined: frozenset[str] = frozenset()
    """Macros with no definition that are used as quantities."""
    choices: frozenset[str] = frozenset()
    """The second meanings that are in force."""
    differentials: tuple[Sym, ...] = ()
    """The variables of nearby integrals, one of which is meant in [F]_a^b."""
    informal: bool = False
    """Read as notes are written: E(X), x^{(i)}, f(x; a), a/bc for a/(bc), and opaque parts."""
    moments: bool = False
    """E[X], Var(X), Cov(X, Y) and P(X > 0) in plain letters are moments and probabilities, and not products."""
    transposes: bool = False
    """X^T and (XY)' are transposes, and not a power and a derivative."""

    def with_moments(self, letters: Set[str]) -> "Notation":
        """Where there are random variables, E[X] is no product, unless E is one of these letters."""
        return replace(self, variables=self.variables | (letters & {"E", "P", "V"}), moments=True)
