"""Conditions, points and values, put as a person would write them. Nothing here affects a verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from mpmath import libmp

from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import COMPARISONS, MIRRORED, ZERO, conjunction, conjuncts, heads, is_op, number, op, rebuilt, symbols
from .model import name
from .points.evaluation import Evaluator
from .points.intervals import Undefined, Unknown, Value
from .points.point import OUTCOMES, Point


@dataclass(frozen=True)
class Counterexample:
    """A point, and the value there of each side of the relation that fails."""

    point: dict[str, str]
    sides: tuple[str, ...] = ()

    def __str__(self) -> str:
        where = ", ".join(f"{letter} = {value}" for letter, value in self.point.items())
        values = "the left side is {} and the right side is {}".format(*self.sides) if self.sides else ""
        return ", ".join(filter(None, (where and f"at {where}", values)))


def coordinates(point: Point) -> dict[str, str]:
    # A claim about a law does not depend on the outcome that was drawn to satisfy the hypotheses.
    model, claim = point.model, point.problem.claim
    is_about_the_law = bool(model.laws) and not model.is_random(claim)
    indices = {index for schema in point.problem.schemas for index in schema.letters} - set(symbols(claim))
    hidden = indices | (model.random if is_about_the_law else set())
    found = {latex(letter): _shown(value) for letter, value in point.values.items() if letter not in hidden}
    for letter, value in (
        pair for pair in point.problem.defined if not (is_about_the_law and model.is_random(pair[1]))
    ):
        try:
            found[latex(letter)] = display(point.value(value))
        except Exception:  # it is random, or needs more than arithmetic
            continue
    found |= {latex(written(x)): str(value) for x, value in point.entries.items() if name(x) not in hidden}
    sources = list(dict.fromkeys(source for source, _ in point.laws))
    for (source, variable), law in point.laws.items():
        values = ", ".join(str(law.get(choice, 0)) for choice in range(OUTCOMES))
        draw = f"independent draw {sources.index(source) + 1}" if len(sources) > 1 else "one draw"
        found[latex(written(variable))] = f"({values}) on the equally likely outcomes of {draw}"
    return found


def sides(evaluator: Evaluator, claim: Term) -> tuple[str, ...]:
    """The values on either side of the relation that fails."""
    try:
        match conjuncts(claim):
            case [Op("<=", (low, exact)), Op("<=", (_, high)), Op("untied"), *_]:  # it was written with ≈
                middle = evaluator.value(op("div", op("add", low, high), Num(2)))
                return _decimal(evaluator.value(exact)), _decimal(middle).removeprefix("about ")
        failing = next(part for part in conjuncts(claim) if not evaluator.holds(part))
        if is_op(failing, *COMPARISONS):
            return tuple(display(evaluator.value(side)) for side in failing.args)
        return (
            tuple(str(evaluator.holds(side)).lower() for side in failing.args)
            if is_op(failing, "iff", "implies")
            else ()
        )
    except Exception:  # a crash while explaining must not hide the refutation
        return ()


def display(value: Value) -> str:
    small = isinstance(value, Fraction) and value.numerator.bit_length() + value.denominator.bit_length() < 240
    return str(value) if small else _decimal(value)


def _decimal(value: Value) -> str:
    low, high = Evaluator().arithmetic.enclose(value)
    if libmp.finf in (low, high) or libmp.fninf in (low, high) or abs(low[2]) > 10**15:
        return "too large or too small to write"
    agreed = next((n for n in range(10, 1, -1) if libmp.to_str(low, n) == libmp.to_str(high, n)), None)
    return (
        f"about {libmp.to_str(low, agreed)}" if agreed else f"about {libmp.to_str(low, 3)} to {libmp.to_str(high, 3)}"
    )


def _shown(value: Term) -> str:
    match value:
        case Op("neg", (inside,)) if heads(inside) <= {"div"}:
            return "-" + _shown(inside)
        case Op("div", (Num() as top, Num() as bottom)):
            return f"{latex(top)}/{latex(bottom)}"
    return latex(written(value))


def readable(condition: Term, *beside: Term) -> Iterator[str]:
    """(1 - r)^2 ≠ 0 becomes r ≠ 1."""
    match written(condition, *beside):
        case Op("!=", (Op("pow", (inside, Num())) | Op("abs" | "neg", (inside,)), zero)) if zero == ZERO:
            yield from readable(op("!=", inside, ZERO))
        case Op("!=", (Op("root", (inside, degree)), zero)) if zero == ZERO:
            yield from readable(op(">" if degree == Num(2) else "!=", inside, ZERO))
        case Op("!=", (Op("mul" | "div", factors), zero)) if zero == ZERO:
            yield from (text for factor in factors if symbols(factor) for text in readable(op("!=", factor, ZERO)))
        case Op(relation, (Op("add", (Num() as value, Op("neg", (letter,)))), zero)) if (
            zero == ZERO and relation in MIRRORED
        ):
            yield latex(op(MIRRORED[relation], letter, value))
        case Op(relation, (Op("add", (left, Op("neg", (right,)))), zero)) if zero == ZERO and relation in MIRRORED:
            yield latex(op(relation, left, right))
        case other:
            yield latex(other)


def written(term: Term, *beside: Term) -> Term:
    """A term of the kernel in ordinary notation. Its bound variables avoid the letters of what stands beside it."""
    taken = symbols(term, *beside)
    indices = [letter for letter in map(Sym, "kjilmrst") if letter not in taken] or [Sym(r"\iota")]
    return rebuilt(rebuilt(term, _usual_case), partial(_restored, indices))


def _restored(indices: list[Sym], part: Term) -> Term:
    match part:
        case Sym(letter) if letter[0] in "#§" and letter[1:].isdigit():
            return indices[(int(letter[1:]) - 1) % len(indices)]
        case Op("call", (Sym(letter), *subscripts)) if letter.endswith("_"):
            return Sym(letter[:-1], tuple(subscripts))
        case Op("call", (Sym(letter), *_)) if letter.startswith("["):
            return Sym(letter[1:-1])
        case Op("exp", (exponent,)):
            return op("e") if exponent == number(1) else op("pow", op("e"), exponent)
        case Op("Cov", (x, y)) if x == y:
            return op("Var", x)
        case Op("provided", (inside, *_)):
            return inside
        case Op("for_integers" | "for_reals", (inside, variable, *_)) if variable not in symbols(inside):
            return inside
        case Op("when", parts):
            return op("implies", *parts)
        case Op("exists" | "finite" | "invertible" as head, (inside,)):
            return Sym(latex(inside) + rf" \text{{ {'is invertible' if head == 'invertible' else 'exists'}}}")
    return part


def _usual_case(condition: Term) -> Term:
    """A power usually needs a positive base, but (-1)^x needs a whole x."""
    for case in condition.args if isinstance(condition, Op) and condition.style == "power" else ():
        parts = {part: _truth(part) for part in conjuncts(case)}
        if False not in parts.values():
            return conjunction([part for part, truth in parts.items() if truth is None] or parts)
    return condition


def _truth(statement: Term) -> bool | None:
    try:
        return None if symbols(statement) else Evaluator().holds(statement)
    except (Undefined, Unknown):
        return None
