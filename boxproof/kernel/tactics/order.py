"""Lemmas that carry an order through a function, a sum or an integral.

exp and log are increasing, so they keep the sign of a difference. A sum or an integral of terms with
one sign has that sign.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from math import gcd, lcm

from ...terms import Op, Term
from ...terms.tree import COMPARISONS, CONNECTIVES, INFINITY, ZERO, is_op, op, sub
from ..algebra.context import Context
from ..algebra.lemmas import graph
from ..algebra.polynomial import Atom, Poly, absolute
from ..algebra.solver import Formula, compare, connect, same_sign
from ..budget import GiveUp
from ..definedness import MINUS_INFINITY
from ..rules.powers import exp, log

MAX_EXPONENT = 12
MAX_TANGENTS = 4


def order_lemmas(context: Context, goal: Op) -> list[Formula]:
    found: list[Formula] = []
    for comparison in dict.fromkeys(c for statement in (goal, *context.facts) for c in _comparisons(statement)):
        try:
            found += [*_through_functions(context, comparison), *_termwise(context, comparison)]
        except GiveUp:
            continue
    return found


def tangent_lemmas(atoms: set[Atom]) -> list[Formula]:
    """exp is convex, so each point of its graph lies above the tangent at any other."""
    points = graph(sorted(atoms), "exp", "log")
    pairs = permutations(points, 2) if len(points) <= MAX_TANGENTS else ()
    gaps = [(v - y * (u - x + 1), u - x) for (x, y), (u, v) in pairs if x.symbols or u.symbols]
    return [connect("or", compare(gap, ">"), compare(step, "=")) for gap, step in gaps]


def _comparisons(statement: Term) -> Iterator[Op]:
    if is_op(statement, *COMPARISONS):
        yield statement
    elif is_op(statement, *CONNECTIVES):
        yield from (found for part in statement.args for found in _comparisons(part))


def _through_functions(context: Context, comparison: Op) -> Iterator[Formula]:
    left, right = map(context.normal, comparison.args)
    difference = left - right
    numerator = difference.fraction[0]
    if any(atom.kind == "exp" and atom.symbols for atom in difference.atoms):
        gains, losses = (Poly({m: c * sign for m, c in numerator.terms.items() if c * sign > 0}) for sign in (1, -1))
        for larger, smaller in dict.fromkeys([(left, right), (gains, losses)]):
            if context.holds(larger, ">") and context.holds(smaller, ">"):
                yield same_sign(larger - smaller, log(context, larger) - log(context, smaller))
    for value in dict.fromkeys([difference, numerator]):
        weights = [
            c for m, c in value.terms.items() if (atom := Poly({m: 1}).atom) and atom.kind == "log" and atom.symbols
        ]
        if weights:
            unit = Fraction(gcd(*(w.numerator for w in weights)), lcm(*(w.denominator for w in weights)))
            if max(map(absolute, weights)) <= MAX_EXPONENT * unit:
                yield same_sign(value, exp(context, value / unit) - 1)


def _termwise(context: Context, comparison: Op) -> Iterator[Formula]:
    left, right = comparison.args
    candidates: dict[Op, Term] = {term: term for term in _accumulations(sub(left, right))}
    if is_op(left, "sum", "integral", "E") and is_op(right, left.head) and left.args[1:] == right.args[1:]:
        candidates[op(left.head, sub(left.args[0], right.args[0]), *left.args[1:])] = sub(left, right)
    for term, whole in candidates.items():
        if term.head == "Cov":
            yield compare(context.normal(term), ">=")
            continue
        inside, _, body = (context, None, term.args[0]) if term.head == "E" else context.entering(term)
        infinite = term.args[-1] == INFINITY or MINUS_INFINITY in term.args
        filled = (
            term.head == "E"
            or infinite
            or context.entails(op("<" if term.head == "integral" else "<=", *term.args[2:]))
        )
        if term.head == "integral" and (term.args[2] == INFINITY or term.args[3] == MINUS_INFINITY or not filled):
            continue
        relations = (">", "<", ">=", "<=")[0 if filled else 2 :]
        relation = next((r for r in relations if inside.entails(op(r, body, ZERO))), None)
        if relation:
            yield compare(context.normal(whole), relation)


def _accumulations(term: Term) -> Iterator[Op]:
    """The outermost sums, integrals, means and variances. Only they are certain to be defined."""
    if is_op(term, "sum", "integral", "E") or (is_op(term, "Cov") and term.args[0] == term.args[1]):
        yield term
    elif is_op(term, "add", "neg", "mul", "div", "pow", "root", "abs", "log", "exp"):
        yield from (found for part in term.args for found in _accumulations(part))
