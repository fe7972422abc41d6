"""Polynomials in atoms, with rational coefficients and rational exponents.

An atom is a real number that algebra cannot take apart, such as x or log p. Two invariants make the
usual laws of exponents sound: an atom has a negative exponent only where it is not zero, and a
fractional exponent only where it is not negative. A denominator or radicand P that is a sum becomes
an atom of the kind "base", so one type serves for fractions and radicals too.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TypeAlias

from ...terms import Op, Sym, Term
from ...terms.tree import add, mul, number, power, symbols, walk
from ..budget import GiveUp, seconds_left

MAX_PRODUCT_TERMS = 300_000
MAX_BITS = 200_000

Rational: TypeAlias = int | Fraction
Monomial: TypeAlias = "tuple[tuple[Atom, Rational], ...]"


class Atom(str):
    """The string is a digest of what the atom denotes, so atoms sort and hash as fast as strings."""

    kind: str
    args: tuple[Poly, ...]
    term: Term
    symbols: frozenset[Term]
    question: Term | None
    """A statement such that the atom could be simplified if it were known to be true, or false."""
    reduction: tuple[int, Poly] | None = None
    """(q, P) if this atom to the power q is P."""

    def __new__(cls, kind: str, term: Term, args: tuple[Poly, ...] = (), question: Term | None = None) -> Atom:
        # Lemmas are cached by atom, so all that they depend on is part of its identity.
        unwritten = tuple(tuple(sorted(a.terms.items())) for a in args) if kind in ("opaque", "Pr", "statement") else ()
        digest, mentioned = _identity(kind, term, unwritten, question)
        atom = super().__new__(cls, digest)
        atom.kind, atom.term, atom.args, atom.question, atom.symbols = kind, term, args, question, mentioned
        return atom


@lru_cache(maxsize=16384)
def _identity(kind: str, term: Term, *more: object) -> tuple[str, frozenset[Term]]:
    functions = (part.args[0] for part in walk(term) if isinstance(part, Op) and part.head == "call")
    digest = hashlib.blake2b(repr((kind, term, more)).encode(), digest_size=16).hexdigest()
    return "a" + digest, frozenset((*symbols(term), *functions))


class Poly:
    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms = terms

    @staticmethod
    def of(value: Rational | Atom) -> Poly:
        if isinstance(value, Atom):
            return Poly({((value, 1),): 1})
        return Poly({(): value.numerator if value.denominator == 1 else value} if value else {})

    @cached_property
    def key(self) -> frozenset[tuple[Monomial, Rational]]:
        return frozenset(self.terms.items())

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __add__(self, other: Poly | Rational) -> Poly:
        return total((self, _lifted(other)))

    def __sub__(self, other: Poly | Rational) -> Poly:
        return self + -other

    def __neg__(self) -> Poly:
        return Poly({monomial: -coefficient for monomial, coefficient in self.terms.items()})

    def __mul__(self, other: Poly | Rational) -> Poly:
        other = _lifted(other)
        if len(self.terms) * len(other.terms) > MAX_PRODUCT_TERMS:
            raise GiveUp("the expansion is too large")
        found: dict[Monomial, Rational] = {}
        for left, a in self.terms.items():
            seconds_left()
            for right, b in other.terms.items():
                for monomial, c in _product(left, right):
                    found[monomial] = found.get(monomial, 0) + (a * b if c == 1 else a * b * c)
        # Whole coefficients go back to int, whose arithmetic is many times faster than Fraction's.
        return Poly({monomial: c.numerator if c.denominator == 1 else c for monomial, c in found.items() if c})

    def __truediv__(self, other: Poly | Rational) -> Poly:
        """Divide by something that the caller knows is not zero."""
        return self * _lifted(other).inverse

    def __pow__(self, exponent: int) -> Poly:
        if exponent < 0:
            return self.inverse**-exponent
        if exponent < 2:
            return self if exponent else Poly.of(1)
        bits = max((c.numerator.bit_length() + c.denominator.bit_length() - 2 for c in self.terms.values()), default=0)
        if bits * exponent > MAX_BITS or exponent.bit_length() > 200 or (len(self.terms) > 1 and exponent > 1000):
            raise GiveUp("the power is too large")
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    @cached_property
    def inverse(self) -> Poly:
        numerator, denominator = self.fraction
        if not numerator.terms:
            raise GiveUp("division by zero")
        coefficient, common, rest = numerator.primitive
        exponents = [*denominator, *((atom, -exponent) for atom, exponent in common)]
        if rest.constant is None:
            exponents.append((base(rest), -1))
        return from_powers(exponents) * (1 / Fraction(coefficient))

    @cached_property
    def fraction(self) -> tuple[Poly, Monomial]:
        """A numerator without negative exponents, and the denominator. Common factors may remain."""
        lowest: dict[Atom, Rational] = {}
        for monomial in self.terms:
            for atom, exponent in monomial:
                if exponent < lowest.get(atom, 0):
                    lowest[atom] = exponent
        denominator = tuple(sorted((atom, -exponent) for atom, exponent in lowest.items()))
        # One factor at a time, so that terms combine before the next is multiplied out.
        return product((self, *(Poly({(pair,): 1}) for pair in denominator))), denominator

    @cached_property
    def primitive(self) -> tuple[Rational, Monomial, Poly]:
        """A coefficient, the common monomial, and the rest, whose leading coefficient is 1."""
        rows = [dict(monomial) for monomial in self.terms]
        common = tuple((atom, min(row[atom] for row in rows)) for atom in rows[0] if all(atom in row for row in rows))
        undone = tuple((atom, -exponent) for atom, exponent in common)
        rest = {_merged(monomial, undone): coefficient for monomial, coefficient in self.terms.items()}
        leading = rest[max(rest)]
        return leading, common, Poly(rest) * (1 / Fraction(leading))

    @property
    def is_zero(self) -> bool:
        return not self.fraction[0].terms

    @property
    def constant(self) -> Rational | None:
        """The value, if this is a number as it stands."""
        return self.terms.get((), 0) if len(self.terms) == (() in self.terms) else None

    @property
    def integer(self) -> int | None:
        value = self.constant
        return value.numerator if value is not None and value.denominator == 1 else None

    @property
    def atom(self) -> Atom | None:
        match list(self.terms.items()):
            case [(((atom, 1),), 1)]:
                return atom
        return None

    @cached_property
    def atoms(self) -> tuple[Atom, ...]:
        return tuple(sorted({atom for monomial in self.terms for atom, _ in monomial}))

    @cached_property
    def symbols(self) -> frozenset[Term]:
        return frozenset().union(*(atom.symbols for atom in self.atoms))

    @cached_property
    def term(self) -> Term:
        """The same value as a tree, which is defined wherever the atoms are."""
        return add(*(_monomial_term(monomial, self.terms[monomial]) for monomial in sorted(self.terms)))

    def nested_atoms(self) -> Iterator[Atom]:
        """Every atom, those in the arguments of others first."""
        for atom in self.atoms:
            for argument in atom.args:
                yield from argument.nested_atoms()
            yield atom

    def collect(self, chosen: Callable[[Atom], bool]) -> dict[Monomial, Poly]:
        """The coefficient of each monomial in the chosen atoms."""
        groups: dict[Monomial, dict[Monomial, Rational]] = {}
        picked = set(filter(chosen, self.atoms))
        for monomial, coefficient in sorted(self.terms.items()):
            inside = tuple(pair for pair in monomial if pair[0] in picked)
            groups.setdefault(inside, {})[tuple(pair for pair in monomial if pair[0] not in picked)] = coefficient
        return {monomial: Poly(terms) for monomial, terms in groups.items()}

    def in_terms_of(self, variable: Term) -> dict[Monomial, Poly]:
        return self.collect(lambda atom: variable in atom.symbols)

    def linear_in(self, variable: Sym) -> tuple[Poly, Poly] | None:
        """The slope and the intercept."""
        groups = self.in_terms_of(variable)
        slope, intercept = groups.pop(((unknown(variable), 1),), NOTHING), groups.pop((), NOTHING)
        return None if groups else (slope, intercept)


NOTHING, UNIT = Poly.of(0), Poly.of(1)


def unknown(variable: Sym) -> Atom:
    return Atom("variable", variable)


def base(value: Poly) -> Atom:
    atom = Atom("base", value.term, (value,))
    atom.reduction = (1, value)
    return atom


def total(parts: Iterable[Poly]) -> Poly:
    found: dict[Monomial, Rational] = {}
    for part in parts:
        for monomial, coefficient in part.terms.items():
            found[monomial] = found.get(monomial, 0) + coefficient
    return Poly({monomial: coefficient for monomial, coefficient in found.items() if coefficient})


def product(parts: Iterable[Poly]) -> Poly:
    found = UNIT
    for part in parts:
        found = part if found is UNIT else found * part
    return found


def from_powers(powers: Iterable[tuple[Atom, Rational]]) -> Poly:
    """The product of powers of atoms, each lowered as far as its reduction allows."""
    kept, expansions = [], []
    for atom, exponent in _merged((), tuple(powers)):
        if atom.reduction:
            period, value = atom.reduction
            times = exponent // period
            if times > 0 or (times < 0 and value.constant is not None):
                expansions.append(_raised(value, times))
                exponent -= times * period
        if exponent:
            kept.append((atom, exponent))
    return product((Poly({tuple(kept): 1}), *expansions))


@lru_cache(maxsize=256)
def _raised(value: Poly, times: int) -> Poly:
    return value**times


def absolute(value: Rational) -> Rational:
    """`abs`, which type checkers cannot follow through a union."""
    return -value if value < 0 else value


def falling(value: Poly, count: int) -> Poly:
    """value (value - 1) ... with this many factors."""
    return product(value - step for step in range(count))


def _lifted(value: Poly | Rational) -> Poly:
    return value if isinstance(value, Poly) else Poly.of(value)


def _merged(left: Monomial, right: Monomial) -> Monomial:
    """Whole exponents become int, since to hash a Fraction costs more than all the rest."""
    exponents = dict(left)
    for atom, exponent in right:
        joint = exponents[atom] + exponent if atom in exponents else exponent
        exponents[atom] = joint.numerator if joint.denominator == 1 else joint
    return tuple(sorted(pair for pair in exponents.items() if pair[1]))


def _product(left: Monomial, right: Monomial) -> Iterable[tuple[Monomial, Rational]]:
    merged = _merged(left, right) if left and right else left or right
    for atom, exponent in merged:
        if atom.reduction and (exponent >= atom.reduction[0] or (exponent < 0 and not atom.reduction[1].atoms)):
            return from_powers(merged).terms.items()
    return ((merged, 1),)


def _monomial_term(monomial: Monomial, coefficient: Rational) -> Term:
    factors = [atom.term if exponent == 1 else power(atom.term, number(exponent)) for atom, exponent in monomial]
    return mul(*([] if coefficient == 1 else [number(coefficient)]), *factors)
