"""Signs that are read off, against the value at a point."""

import operator
from fractions import Fraction
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boxproof.kernel.algebra.context import Context
from boxproof.kernel.algebra.polynomial import Poly, total, unknown
from boxproof.kernel.algebra.signs import Signs
from boxproof.kernel.problem import prepare
from boxproof.latex import read, read_list
from boxproof.terms import Sym

LETTERS = [Poly.of(unknown(Sym(name))) for name in "xy"]
RELATIONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge}
small = st.sampled_from([Fraction(n, 2) for n in range(-4, 5)])
terms = st.tuples(small, st.integers(0, 3), st.integers(0, 2))
bounds = st.builds(
    lambda slope, letter, offset: [(slope, letter, 1 - letter), (offset, 0, 0)], small, st.integers(0, 1), small
)
polynomials = st.one_of(bounds, st.lists(terms, min_size=1, max_size=3))


def poly(parts):
    return total(LETTERS[0] ** i * LETTERS[1] ** j * coefficient for coefficient, i, j in parts)


def value(parts, point):
    return sum(c * prod(x**e for x, e in zip(point, exponents, strict=True)) for c, *exponents in parts)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.tuples(small, small), st.lists(st.tuples(polynomials, st.sampled_from(list(RELATIONS)))), polynomials)
def test_the_sign_at_a_point_that_the_facts_allow_is_never_ruled_out(point, facts, asked):
    signs = Signs()
    for parts, relation in facts:
        if RELATIONS[relation](value(parts, point), 0):
            signs.learn(poly(parts), relation)
    for parts in (asked, *(parts for parts, _ in facts)):
        assert (value(parts, point) > 0) - (value(parts, point) < 0) in signs.of(poly(parts))


@pytest.mark.parametrize(
    ("facts", "quantity", "expected"),
    [
        ("n > 1", "2n - 1", {1}),
        ("n > 1", "n - 2", {-1, 0, 1}),
        (r"p \le 1", "1 - p", {0, 1}),
        ("x < 0", r"\frac{x^3}{1 + x^2}", {-1}),
        (r"x \ne 0", "x^2 + y^2", {1}),
        (r"x \ne 0", r"\frac1x", {-1, 1}),
        (r"x \ge 0", r"\sqrt x + x", {0, 1}),
        (r"x \ge 0", "x - e^y", {-1, 0, 1}),
    ],
)
def test_what_is_read_off(facts, quantity, expected):
    problem = prepare(read(f"{quantity} = 0"), tuple(read_list(facts)))
    context = Context(problem.model).assuming(*problem.facts)
    assert context.signs.of(context.normal(problem.claim.args[0])) == expected
