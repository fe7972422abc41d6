import math

import pytest

from boxproof import BoxproofError
from boxproof.latex import read, read_list
from boxproof.terms import Sym
from boxproof.terms.to_javascript import javascript


@pytest.fixture(scope="module")
def run(browser):
    page = browser.new_page()
    return lambda latex, *values: page.evaluate(
        f"values => ({javascript(read(latex), read_list('a, b, c'))})(...values)", list(values)
    )


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("a - (b - c)", 4),
        ("a - (-b)", 5),
        (r"\frac{a}{b/c}", 10 / 3),
        (r"\frac{a}{bc}", 2 / 15),
        ("-a^2", -4),
        ("(-a)^2", 4),
        ("a^{b^2}", 512),
        ("010 + 0.050", 10.05),
        (r"\sqrt{c} + |a - c|", math.sqrt(5) + 3),
        (r"\min(c, \max(a, b))", 3),
        (r"e^a \log(b) \pi", math.exp(2) * math.log(3) * math.pi),
        (r"\lfloor c/a \rfloor \lceil c/a \rceil", 6),
    ],
)
def test_computes_what_is_written(run, latex, expected):
    assert run(latex, 2, 3, 5) == pytest.approx(expected, rel=1e-14)


def test_keeps_the_written_order(run):
    assert run("a + b + c", 1e20, -1e20, 1) == 1
    assert run("a + (b + c)", 1e20, -1e20, 1) == 0


def test_a_parameter_may_be_a_larger_part():
    assert javascript(read("p(1 - p)"), read_list("p, 1 - p")) == "(x0, x1) => (x0 * x1)"


def test_names_never_reach_the_code():
    name = Sym("alert(1)")
    assert javascript(name, [name]) == "(x0) => x0"


@pytest.mark.parametrize("latex", ["a + z", "a!", r"\sqrt[3]{a}", r"\sum_{i=1}^a i", "a < 1"])
def test_refuses_what_it_cannot_translate(latex):
    with pytest.raises(BoxproofError):
        javascript(read(latex), [Sym("a")])
