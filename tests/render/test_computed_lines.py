"""What a verb computes looks as a person would write it."""

import re

import pytest

import boxproof
from boxproof.authoring import algebra
from boxproof.authoring.typeset import rows
from boxproof.latex import read
from boxproof.terms import latex


@pytest.mark.parametrize(
    ("formula", "verb", "expected"),
    [
        ("(x - 1)^2", "expand", "x^2 - 2x + 1"),
        ("(a + b)^3", "expand", "a^3 + 3a^2 b + 3ab^2 + b^3"),
        ("(1 - p)^3", "expand", "1 - 3p + 3p^2 - p^3"),
        ("p - p^2", "simplify", "p(1 - p)"),
        ("a + b - a^2 + 2ab - b^2", "simplify", "a + b - (a - b)^2"),
        (r"e^{n \log p}", "simplify", "p^n"),
        (r"\frac{\Gamma(n+1)}{\Gamma(k+1)\Gamma(n-k+1)}", "simplify", r"\binom{n}{k}"),
        (r"\sqrt{5} + 3", "expand", r"3 + \sqrt{5}"),
    ],
)
def test_tidied(formula, verb, expected):
    assert latex(algebra.tidied(read(formula), verb)) == expected


@pytest.mark.parametrize(
    ("value", "expected"), [("1", "2n"), ("3", r"2n \cdot 3"), ("ab", "2nab"), ("a+b", "2n(a + b)"), ("-a", "2n(-a)")]
)
def test_substituted(value, expected):
    assert latex(algebra.substituted(read("2nx"), {read("x"): read(value)})) == expected


def test_the_leading_power_comes_first(statistics):
    last = rows(statistics["wilson.quadratic"].proof.calculations[0])[-1]
    assert last.formula == r"(n + z^2)p^2 - (2n\hat{p} + z^2)p + n\hat{p}^2 \le 0"


def test_no_shipped_line_is_clumsy(statistics):
    clumsy = re.compile(r"(?<![\d.^_])1 \\cdot| [+-] -|\(-\(|\(1\)|\\exp\(\w+\\log")
    lines = [row.formula for r in statistics.results for chain in r.proof.calculations for row in rows(chain)]
    assert len(lines) > 100
    assert [line for line in lines if clumsy.search(line)] == []


def test_a_negative_constant_adds_to_the_discriminant(write_topic):
    path = write_topic("""
        topic = Topic("c > 0", real="x")

        @topic.result("D = 9 + 4c")
        def discriminant(d):
            return d.discriminant("x^2 - 3x - c", "x")
    """)
    (result,) = boxproof.load(path).results
    assert latex(result.proof.calculations[0].start) == "3^2 + 4c"
    assert result.proof.verdict == "proved"


def test_jupyter_shows_the_derivation(statistics):
    result = statistics["wilson.discriminant"]
    shown = result._repr_markdown_()
    assert r"\Delta &= (2n\hat{p} + z^2)^2 - 4(n + z^2)n\hat{p}^2" in shown
    assert rf"\boxed{{{result.latex}}}" in shown


def test_jupyter_boxes_nothing_false(write_topic):
    path = write_topic("""
        topic = Topic("x > 0")

        @topic.result("x^2 = x")
        def wrong(d):
            return d.directly()
    """)
    shown = boxproof.load(path).results[0]._repr_markdown_()
    assert "is not proved" in shown
    assert r"\boxed" not in shown
