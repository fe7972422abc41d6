"""The small edits that undo a slip: a sign, a factor, an exponent, a letter, or a token added or dropped."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ..terms import Num, Op, Sym, Term
from ..terms.tree import BINDERS, ONE, TWO, add, div, is_op, mul, neg, number, power, sub, symbols, walk

MAX_NODES = 250
_SWAPS = {"sin": "cos", "cos": "sin", "min": "max", "max": "min", "sinh": "cosh", "cosh": "sinh"}
# A step that changes what is inside one of these uses a property that the checker does not know.
_OPAQUE = ("call", "Pr", "phrase")


class Repair(NamedTuple):
    statement: Op
    kind: str


def repairs(
    statement: Op, holds: Callable[[Op], bool], ratio: Callable[[Term, Term], float] | None = None
) -> Iterator[Repair]:
    """The edits of one side that make the statement hold, those of the right side first."""
    if sum(1 for _ in walk(statement)) > MAX_NODES:
        return
    numbers = list(dict.fromkeys(part for part in walk(statement) if isinstance(part, Num) and not part.places))
    shared = [letter for letter in symbols(statement.args[0]) if letter in symbols(statement.args[1])]
    bound = {part.args[1] for part in walk(statement) if is_op(part, *BINDERS)}
    counts = symbols(*(part.args[3] for part in walk(statement) if is_op(part, "prod")))
    for position in (1, 0):
        side, other = statement.args[position], statement.args[1 - position]
        escaped = [letter for letter in symbols(side) if letter in bound]
        editor = _Editor(numbers, shared, symbols(side, *([other] if escaped else [])), counts, is_result=position == 1)
        edits = editor.edits(side)
        for edited, kind in (*edits, *(_coefficients(side, other, ratio) if ratio else ())):
            repaired = statement._replace(args=(edited, other) if position == 0 else (other, edited))
            if holds(repaired) and not (kind == "a letter" and position == 0 and _merges(statement, repaired)):
                if _shape(edited) != _shape(other):
                    yield Repair(repaired, kind)
                elif kind != "a factor":
                    return  # the edit undoes the whole step, so the author changed that one thing on purpose


def _merges(statement: Op, repaired: Op) -> bool:
    """Whether the repair is a special case that a step may take from the prose: n_1 = n_2, or one law for X and Y."""
    return len(symbols(repaired)) < len(symbols(statement))


def _shape(term: Term) -> tuple[str, list[Any]]:
    """The term up to the order and grouping of sums and products."""
    if not isinstance(term, Op):
        return "leaf", [term]
    if term.head == "pow" and term.args[1] == TWO:
        return _shape(mul(term.args[0], term.args[0]))
    shapes = [_shape(part) for part in term.args]
    if term.head not in ("add", "mul"):
        return term.head, shapes
    flat = [inner for shape in shapes for inner in (shape[1] if shape[0] == term.head else [shape])]
    return term.head, sorted(flat, key=repr)


class _Editor(NamedTuple):
    numbers: list[Num]
    shared: list[Sym]
    """Letters on both sides. One that is on a single side was probably put in or taken out on purpose."""
    letters: list[Sym]
    counts: list[Sym]
    """The numbers of factors in products, which turn into exponents."""
    is_result: bool
    """A step may well lose a term that vanishes, but its result has no cause to gain one."""

    def edits(self, term: Term, parent: str = "") -> list[tuple[Term, str]]:
        found = list(self.edits_of(term, parent))
        if isinstance(term, Op) and term.head not in _OPAQUE:
            for position, part in enumerate(term.args):
                if position != 1 or term.head not in (*BINDERS, "diff"):
                    before, after = term.args[:position], term.args[position + 1 :]
                    edits = self.edits(part, term.head if position or term.head != "pow" else "base")
                    found += [(term._replace(args=(*before, edited, *after)), kind) for edited, kind in edits]
        return sorted(found, key=lambda edit: _KINDS.index(edit[1])) if not parent else found

    def edits_of(self, term: Term, parent: str) -> Iterator[tuple[Term, str]]:
        if is_op(term, "neg"):
            yield term.args[0], "a sign"
        elif parent in ("", "add", "exp", "pow"):
            yield neg(term), "a sign"
        if isinstance(term, Num):
            near = (term.digits + 1, term.digits - 1, term.digits * 2, term.digits // 2, int(str(term.digits)[::-1]))
            tens = (term.digits + 10, term.digits - 10) if term.digits >= 10 else ()
            for other in dict.fromkeys([*(Num(digits, term.places) for digits in (*near, *tens)), *self.numbers]):
                if other != term and other.digits > 0 and (other, parent) != (ONE, "mul"):
                    yield other, "an exponent" if parent == "pow" else "a number"
        elif parent != "base" and (isinstance(term, Sym) or is_op(term, "add")):
            exponents: list[Term] = [TWO, *self.counts]
            yield from ((power(term, exponent), "an exponent") for exponent in exponents)
        if isinstance(term, Sym):
            yield from (
                (other, "a letter") for other in self.letters if other != term and _may_be_mistaken(term, other)
            )
        if parent in ("", "add", "neg", "div", "root") and not is_op(term, "neg", "interval", "tuple"):
            factors: list[Term] = [TWO, *self.shared]
            for factor in factors:
                yield mul(factor, *(term.args if is_op(term, "mul") else [term])), "a factor"
                yield from [(div(term, factor), "a factor")] if parent != "div" else []
        if isinstance(term, Op):
            yield from self.edits_of_operation(term)

    def edits_of_operation(self, term: Op) -> Iterator[tuple[Term, str]]:
        match term.head, term.args:
            case "pow", (base, Num() | Op("neg", (Num(),))):
                yield base, "an exponent"
            case "mul", (Num() as coefficient, Op("pow", (base, Num() as exponent))):
                yield from (
                    (edit, "an exponent")
                    for edit in (power(base, coefficient), mul(exponent, power(base, coefficient)))
                )
                yield term.args[1], "a factor"
            case "mul", factors:
                for position, factor in enumerate(factors):
                    if isinstance(factor, Num) or factor in self.shared or factors.count(factor) > 1:
                        yield mul(*factors[:position], *factors[position + 1 :]), "a factor"
            case "div", (top, bottom):
                yield div(bottom, top), "a fraction upside down"
                yield from [(top, "a factor")] if isinstance(bottom, Num) or bottom in self.shared else []
            case "add", (*rest, Num(1, 0) | Op("neg", (Num(1, 0),))):
                yield add(*rest), "a number"
            case (("log" | "exp" | "root" | "sin" | "cos"), (inside, *_)) if (
                is_op(inside, term.head) or term.head == "root"
            ):
                yield inside, "a function"
        if self.is_result:
            yield from self.edits_of_result(term)
        if term.head in _SWAPS:
            yield term._replace(head=_SWAPS[term.head]), "a function"

    def edits_of_result(self, term: Op) -> Iterator[tuple[Term, str]]:
        for position, part in enumerate(term.args):
            before, after = term.args[:position], term.args[position + 1 :]
            if term.head == "mul" and before:
                yield add(mul(*before), mul(part, *after)), "a sign"
            elif term.head == "add" and symbols(part) and set(symbols(part)) <= set(self.shared):
                yield add(*before, *after), "a term"


def _may_be_mistaken(letter: Sym, other: Sym) -> bool:
    """Passing between x_i, its mean and its estimate is a step of statistics, not a slip of the pen."""
    return f"{{{letter.name}}}" not in other.name and f"{{{other.name}}}" not in letter.name


_KINDS = ("a sign", "a function", "an exponent", "a number", "a factor", "a fraction upside down", "a letter", "a term")


def _coefficients(side: Term, other: Term, ratio: Callable[[Term, Term], float]) -> Iterator[tuple[Term, str]]:
    """Solve for the number by which one term would have to be multiplied."""
    terms = side.args if is_op(side, "add") else (side,)
    for position, term in enumerate(terms):
        rest = (*terms[:position], *terms[position + 1 :])
        needed = ratio(sub(other, add(*rest)), term)
        if math.isfinite(needed) and symbols(term) and 0.01 < abs(needed) < 100:
            factor = Fraction(needed).limit_denominator(24)
            yield add(*terms[:position], mul(number(factor), term), *terms[position + 1 :]), "a factor"
