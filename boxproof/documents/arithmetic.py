"""Links between numbers. These are always claims, but authors round with = and leave units out."""

import math
from dataclasses import replace

from ..terms import Num, Op, Term
from ..terms.tree import ORDERINGS, heads, is_op, op, symbols, walk
from . import cues, rounding
from .asking import Asker
from .estimate import close
from .findings import Judgement
from .note import Link
from .reading import Reading

LOOK_BACK = 4


def judge_arithmetic(asker: Asker, link: Link, readings: list[Reading]) -> Judgement:
    statement = readings[0].statement
    units = [_units(side) for side in statement.args]
    if (all(units) and units[0] != units[1]) or any(map(_adds_unlike_units, walk(statement))):
        return Judgement("unproved", "the units differ")
    answers = []
    for reading in readings:
        bare = op(statement.head, *map(rounding.without_units, reading.statement.args))
        assumed = (*reading.assumed, *([r"\text{units are ignored}"] if any(units) else []))
        found = asker.in_general(link, bare)
        if found.verdict != "proved" and statement.head in ("=", "approx", "<=", ">="):
            found = _rounded(asker, link, bare, has_units=units[0] != units[1]) or found
        if found.is_established:
            return replace(found, verdict="conditional", conditions=(*assumed, *found.conditions)) if assumed else found
        answers.append(found)
    if answers[0].verdict != "refuted":
        return answers[0]
    if units[0] and not units[1]:
        return Judgement("unproved", "the words may be variables, and not units")
    if not rounding.pairs(*statement.args) and "pm" in heads(statement):
        return Judgement("unproved", "one side has two values, and the other has one")
    is_estimate = statement.head == "approx" and cues.names_an_approximation(link.formula)
    if is_estimate and math.isclose(*map(rounding.value, statement.args), rel_tol=0.15):
        return Judgement("unproved", "the prose speaks of an approximation, and not of rounding")
    if _may_name_a_variable(statement):
        return Judgement("unproved", "e or π may be a variable here")
    return replace(answers[0], reason="the arithmetic is wrong", repair=_correction(statement, answers[0].sides))


def _units(side: Term) -> set[str]:
    """km/h is made of the units of 150 km / 2 h."""
    return {word for unit in symbols(side) for word in unit.name.partition("{")[2].removesuffix("}").split("/")}


def _adds_unlike_units(term: Term) -> bool:
    return is_op(term, "add") and len({frozenset(units) for units in map(_units, term.args) if units}) > 1


def _may_name_a_variable(statement: Op) -> bool:
    """As in 2e = 12 or 1 - π = 0.8, where the figure is nothing like a decimal for the constant's value."""
    has_constant = [bool(heads(side) & {"e", "pi"}) for side in statement.args]
    if sum(has_constant) != 1 or not heads(*statement.args) <= {"e", "pi", "add", "neg", "mul", "div", "percent"}:
        return False
    left, right = map(rounding.value, statement.args)
    return not (_has_decimals(statement) and math.isclose(left, right, rel_tol=0.6))


def _has_decimals(term: Term) -> bool:
    return any(isinstance(part, Num) and part.places for part in walk(term))


def _rounded(asker: Asker, link: Link, statement: Op, has_units: bool) -> Judgement | None:
    has_percent = "percent" in heads(statement) or cues.per_cent_follows(link.formula)
    has_units = has_units or (link.sign is link.chain.signs[-1] and cues.unit_follows(link.formula))
    is_count = cues.counts_things(link.formula) and not _has_decimals(statement.args[1])
    is_count = is_count and not float(rounding.value(statement.args[0])).is_integer()
    loosely = statement.head == "approx" or is_count or cues.mentions_rounding(link.formula)
    inexact = _rounded_results(asker, link)
    for source in (statement.args[0], *_unrounded(asker, link, statement.args[0])):
        for left, meaning in rounding.rescalings(source, has_percent, has_units):
            pairs = rounding.pairs(left, statement.args[1])
            if pairs and all(rounding.is_rounded(*pair, loosely or bool(meaning), inexact) for pair in pairs):
                values = ", ".join(f"{rounding.value(computed):.8g}" for computed, _ in pairs)
                shown = rf"\text{{rounding{meaning and ', ' + meaning}: the value is {values}}}"
                return Judgement("conditional", "rounding", (shown,))
    return None


def _rounded_results(asker: Asker, link: Link) -> set[Term]:
    """The figures that the links just before this one got by rounding."""
    links = asker.reader.note.links[max(link.number - 3 * LOOK_BACK, 0) : link.number]
    sides = [found.args for other in links if (found := asker.reader.statement(other))]
    return {
        right
        for left, right in sides
        if isinstance(right, Num) and rounding.is_arithmetic(left) and not close(*map(rounding.value, (left, right)))
    }


def _unrounded(asker: Asker, link: Link, side: Term) -> list[Term]:
    """The last figure of a chain is often computed from exact values further back, of which this side is a rounding."""
    links = asker.reader.note.links[link.number - min(link.index, LOOK_BACK) : link.number]
    earlier = [found.args[0] for other in links if (found := asker.reader.statement(other))]
    return [
        exact for exact in earlier if rounding.is_arithmetic(exact) and rounding.is_rounded(exact, side, loosely=False)
    ]


def _correction(statement: Op, sides: tuple[str, ...]) -> str:
    """The right side as it would follow from the left."""
    left, right = map(rounding.without_units, statement.args)
    if statement.head in ORDERINGS:
        return "turn the sign round"
    if statement.head == "!=" or not sides or not math.isfinite(value := rounding.value(left)):
        return ""
    shown = f"{value:.{right.places}f}" if isinstance(right, Num) and _has_decimals(statement) else sides[0]
    return f"the right side should be {shown}, unless the left side has a slip"
