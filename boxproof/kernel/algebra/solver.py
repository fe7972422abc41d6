"""Boolean combinations of polynomial signs, decided by z3.

z3 sees only sums and products, because its division and powers are total and would hide undefined
values. Every name in its input is a digest, never a user's text.
"""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Collection, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from ..budget import seconds_left
from .polynomial import Atom, Poly, Rational

MAX_ROOT = 12
MAX_POWER = 120
MAX_EASY = 4_000
MAX_REMEMBERED, MAX_REMEMBERED_LENGTH = 2_000, 20_000

_OVER_THE_REALS = "(then simplify propagate-values solve-eqs (or-else (try-for qfnra-nlsat {ms}) skip))"
_NOT_LINEAR = re.compile(r"a[0-9a-f]{32}(?:_| a[0-9a-f]{32}| \(\+)")  # a root, or an atom times more
_local = threading.local()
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
    lines = []
    for atom, exponent in sorted(whole.powers):
        name = _name(atom, exponent)
        if exponent == 1 and atom in integers:
            lines.append(f"(declare-const i{name} Int)(define-fun {name} () Real (to_real i{name}))")
        else:
            lines.append(f"(declare-const {name} Real)")
    for atom, exponent in sorted(whole.powers):
        name = _name(atom, exponent)
        if exponent.denominator > 1:
            lines.append(f"(assert (and (>= {name} 0.0) (= (= {name} 0.0) (= {atom} 0.0))))")
        if exponent.numerator == 1 < exponent.denominator <= MAX_ROOT:
            lines.append(f"(assert (= {atom} (* {' '.join([name] * exponent.denominator)})))")
    milliseconds = int(1000 * min(seconds, seconds_left())) + 1
    tactic = f"(try-for (then simplify smt) {milliseconds})" if integers else _OVER_THE_REALS.format(ms=milliseconds)
    # Most questions are small and linear. Setting up a tactic and its timer would cost more than answering them.
    is_easy = len(whole.text) < MAX_EASY and not integers and not _NOT_LINEAR.search(whole.text)
    check = "(check-sat)" if is_easy else f"(check-sat-using {tactic})"
    try:
        verdict = _run(f"(push){''.join(lines)}(assert {whole.text}){check}").strip()
        model = None
        if verdict == "sat" and wanted:
            values = {atom: _rational(_run(f"(eval {atom} :completion true)")) for atom in whole.atoms if wanted(atom)}
            model = {atom: value for atom, value in values.items() if value is not None}
        _run("(pop)")
    except BaseException:
        _local.context = None  # it may still hold this query's assertions
        raise
    if verdict not in ("sat", "unsat"):
        _local.context = None  # a search that was cut short is not trusted to have left it in order
    elif len(whole.text) < MAX_REMEMBERED_LENGTH:
        if len(_settled) >= MAX_REMEMBERED:
            _settled.clear()
        _settled[question] = verdict == "unsat"
    return Answer(verdict == "unsat", model)


def _run(script: str) -> str:
    import z3

    if getattr(_local, "context", None) is None:
        _local.context = z3.Context()
    return str(z3.Z3_eval_smtlib2_string(_local.context.ref(), script))


def _rational(text: str) -> Fraction | None:
    if "root-obj" in text or len(text) > 200:
        return None
    top, bottom, *_ = [*map(Fraction, re.findall(r"[\d.]+", text)), Fraction(1)]
    return -top / bottom if "-" in text else top / bottom
