"""Arithmetic as people write it: with rounded decimals, percentages and units."""

import math
from collections.abc import Collection, Iterator

from ..kernel.notation import last_digit
from ..latex.names import is_unit
from ..terms import Num, Op, Term
from ..terms.tree import both_signs, heads, is_op, mul, number, rebuilt, substitute, symbols, walk
from .estimate import Estimator, close

# Ratios between usual units. A number with a unit may be off by one of them.
_CONVERSIONS = (7, 12, 24, 60, 365, 3600, 1024, *(10**power for power in range(1, 13)))


def value(term: Term) -> float:
    return Estimator([]).at(term, 0)


def without_units(term: Term) -> Term:
    """The term without the words that follow its numbers."""

    def strip(part: Term) -> Term:
        if is_op(part, "mul") and is_unit(part.args[-1]) and not symbols(*part.args[:-1]):
            return mul(*part.args[:-1])
        return part

    return rebuilt(term, strip)


def pairs(left: Term, right: Term) -> list[tuple[Term, Term]]:
    """The numbers to compare: the two sides, or the ends of two intervals."""
    ends = [list(side.args) if is_op(side, "interval", "tuple") else both_signs(side) for side in (left, right)]
    return list(zip(*ends, strict=True)) if len(ends[0]) == len(ends[1]) else []


def is_rounded(left: Term, right: Term, loosely: bool, inexact: Collection[Term] = ()) -> bool:
    """Whether rounding, truncation or rounded inputs can explain the gap. `loosely` is for ≈."""
    decimal = loosely or any(_shows_rounding(part) for side in (left, right) for part in walk(side))
    for computed, written in ((left, right), (right, left)):
        exact, digits = value(computed), last_digit(written)
        if is_op(written, "pow") and written.args[0] == Num(10) and 0 < value(written) / 2 < exact < 2 * value(written):
            return True
        if digits:
            shown, unit = float(digits[0]), _unit(written, float(digits[1]), loosely)
            if not decimal and abs(shown) < 100:
                if abs(shown) >= 10 and abs(exact - shown) <= 0.5:
                    return True
                continue
            cut = abs(exact) >= abs(shown) or unit >= 1  # truncated, or a whole number rounded up
            if abs(exact - shown) <= (unit * (0.9999 if cut else 0.5) + _slack(computed, 2, inexact)) * (1 + 1e-9):
                return True
    if last_digit(left) or last_digit(right):
        return False
    if isinstance(left, Op) and is_op(right, left.head) and len(left.args) == len(right.args) > 0:
        parts = zip(left.args, right.args, strict=True)
        if all(close(value(a), value(b)) or is_rounded(a, b, loosely=False) for a, b in parts):
            return True  # each part was rounded by itself
    return decimal and abs(value(left) - value(right)) <= _slack(left, 2, inexact) + _slack(right, 1)


def _shows_rounding(part: Term) -> bool:
    return (
        (isinstance(part, Num) and part.places > 0)
        or is_op(part, "percent")
        or (is_op(part, "pow") and part.args[0] == Num(10))
    )


def _unit(written: Term, unit: float, loosely: bool) -> float:
    """The zeros of 12,000 may only hold places."""
    while (
        isinstance(written, Num)
        and not written.places
        and written.digits % (10 * int(unit)) == 0
        and written.digits >= (10 if loosely else 1000) * unit
    ):
        unit *= 10
    return unit


def _slack(term: Term, digits: int, inexact: Collection[Term] = ()) -> float:
    """How far the value can move if each decimal with this many digits was rounded. 0.05 is usually exact."""
    centre = value(term)

    def move(figure: Num) -> float:
        half = Num(5, figure.places + 1).value
        return max(abs(value(substitute(term, {figure: number(figure.value + by)})) - centre) for by in (-half, half))

    figures = dict.fromkeys(part for part in walk(term) if isinstance(part, Num) and part.places)
    rounded = [figure for figure in figures if figure in inexact or figure.digits >= 10 ** (digits - 1)]
    return sum(filter(math.isfinite, map(move, rounded[:50])))


def rescalings(term: Term, has_percent: bool, has_units: bool) -> Iterator[tuple[Term, str]]:
    """The term, and what it would be if a per cent sign or a unit were meant another way."""
    yield term, ""
    factors = [*([100] if has_percent else []), *(_CONVERSIONS if has_units else [])]
    for factor in factors:
        meaning = "as a percentage" if factor == 100 and has_percent else "in other units"
        yield from ((Op(head, (term, Num(factor))), meaning) for head in ("mul", "div"))


def is_arithmetic(term: Term) -> bool:
    return not symbols(term) and not heads(term) & {"call", "E", "Var", "Cov", "Pr"}
