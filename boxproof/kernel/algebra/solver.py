"""Boolean combinations of polynomial signs, decided by z3.

z3 sees only sums and products, because its division and powers are total and would hide undefined
values. Every name in its input is a digest, never a user's text.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from .engine import Question, ask
from .polynomial import Atom, Poly, Rational

MAX_ROOT = 12
MAX_POWER = 120
MAX_REMEMBERED, MAX_REMEMBERED_LENGTH = 2_000, 20_000

# Whether each question was impossible. The text is all that z3 sees, and the steps of one proof repeat half of it.
_settled: dict[tuple[str, frozenset[Atom]], bool] = {}


class Formula(NamedTuple):
    text: str
    powers: frozenset[tuple[Atom, Rational]] = frozenset()
    """Each atom that it mentions, with the exponent that has a name of its own: 1, or a root."""

    @property
    def atoms(self) -> set[Atom]:
        return {atom for atom, _ in self.powers}


TRUE, FALSE = Formula("true"), Formula("false")
SIGNS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


def connect(connective: str, *parts: Formula) -> Formula:
    """`and`, `or`, `not`, `=>`, or `=` for "if and only if"."""
    if not parts:
        return TRUE if connective == "and" else FALSE
    texts = " ".join(part.text for part in parts)
    return Formula(f"({connective} {texts})", frozenset().union(*(part.powers for part in parts)))


def proposition(atom: Atom) -> Formula:
    """A statement that z3 cannot look into. Its atom is positive exactly if it is true."""
    return compare(Poly.of(atom), ">")


@lru_cache(maxsize=16384)
def compare(value: Poly, relation: str) -> Formula:
    """value ⋈ 0. The denominator is not zero, so the sign is that of numerator times denominator."""
    numerator, denominator = value.fraction
    if not value.atoms or not numerator.terms:
        size = numerator.constant or 0
        return TRUE if (size > 0) - (size < 0) in SIGNS[relation] else FALSE
    signed = [] if relation in ("=", "!=") else [a for a, e in denominator if e % 2 == 1 and a.kind != "exp"]
    powers = {(atom, 1) for atom in signed}
    text = f"(* 1.0 {' '.join(signed)} {_polynomial(numerator, powers)})"
    return Formula(f"(distinct {text} 0.0)" if relation == "!=" else f"({relation} {text} 0.0)", frozenset(powers))


def same_sign(left: Poly, right: Poly) -> Formula:
    return connect("and", *(connect("=", compare(left, sign), compare(right, sign)) for sign in "<>"))


def _polynomial(value: Poly, powers: set[tuple[Atom, Any]]) -> str:
    summands = []
    for monomial, coefficient in sorted(value.terms.items()):
        factors = [_numeral(coefficient)]
        for atom, exponent in monomial:
            small = exponent.denominator <= MAX_ROOT and exponent.numerator <= MAX_POWER
            unit = Fraction(1, exponent.denominator) if small else exponent
            powers |= {(atom, 1), (atom, unit)}
            factors += [_name(atom, unit)] * (exponent.numerator if small else 1)
        summands.append(f"(* 1.0 {' '.join(factors)})")
    return f"(+ 0.0 {' '.join(summands)})"


def _name(atom: Atom, exponent: Rational) -> str:
    return atom if exponent == 1 else f"{atom}_{exponent.numerator:x}_{exponent.denominator:x}"


def _numeral(value: Rational) -> str:
    size = f"(/ {Decimal(abs(value.numerator)):f}.0 {Decimal(value.denominator):f}.0)"
    return f"(- {size})" if value < 0 else size


def connected(goals: Iterable[Formula], facts: Iterable[Formula]) -> list[Formula]:
    """The facts that share symbols with the goals, directly or through other facts."""
    reached = {symbol for goal in goals for atom in goal.atoms for symbol in atom.symbols}
    pending = {fact: {symbol for atom in fact.atoms for symbol in atom.symbols} for fact in facts}
    found = []
    while touching := [fact for fact, mentioned in pending.items() if not mentioned or mentioned & reached]:
        for fact in touching:
            reached |= pending.pop(fact)
        found += touching
    return found


class Answer(NamedTuple):
    impossible: bool
    model: dict[Atom, Fraction] | None = None
    """Values that z3 suggests for the variables. They prove nothing until they are evaluated."""


def solve(
    formulas: Iterable[Formula],
    seconds: float,
    integers: Collection[Atom] = (),
    wanted: Callable[[Atom], bool] | None = None,
) -> Answer:
    """Can all the formulas hold together? Atoms that are not listed as integers are reals."""
    whole = connect("and", *formulas)
    question = (whole.text, frozenset(integers))
    known = _settled.get(question)
    if known or (known is False and not wanted):
        return Answer(bool(known))
    reply = ask(_question(whole, integers), seconds, model=wanted is not None)
    if reply.possible is not None and len(whole.text) < MAX_REMEMBERED_LENGTH:
        if len(_settled) >= MAX_REMEMBERED:
            _settled.clear()
        _settled[question] = not reply.possible
    if reply.possible and wanted:
        names = {atom: f"i{atom}" if atom in integers else atom for atom in whole.atoms if wanted(atom)}
        return Answer(False, {atom: reply.values[name] for atom, name in names.items() if name in reply.values})
    return Answer(reply.possible is False)


def _question(formula: Formula, integers: Collection[Atom]) -> Question:
    """The formula, with what is known of each root that it names."""
    parts = []
    for atom, exponent in sorted(formula.powers):
        name = _name(atom, exponent)
        if exponent.denominator > 1:
            parts.append(f"(>= {name} 0.0) (= (= {name} 0.0) (= {atom} 0.0))")
        if exponent.numerator == 1 < exponent.denominator <= MAX_ROOT:
            parts.append(f"(= {atom} (* {' '.join([name] * exponent.denominator)}))")
    assertion = f"(and {' '.join(parts)} {formula.text})"
    if integers:
        assertion = f"(let ({' '.join(f'({atom} (to_real i{atom}))' for atom in sorted(integers))}) {assertion})"
    reals = frozenset(_name(*power) for power in formula.powers).difference(integers)
    return Question(assertion, reals, frozenset(f"i{atom}" for atom in integers))
