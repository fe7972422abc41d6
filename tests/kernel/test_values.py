"""At a point, the kernel's lemmas and enclosures must allow the value that the oracle finds there."""

from fractions import Fraction

import pytest

from boxproof.kernel import decide
from boxproof.kernel.notation import basic
from boxproof.kernel.points.evaluation import enclosure
from boxproof.latex import read
from boxproof.terms.tree import Sym, number, op, rebuilt, substitute

from .generator import options
from .oracle import Oracle, Unclear, Undefined, mp, real

X = Sym("x")
POINTS = [Fraction(text) for text in options("-12; -4; -3; -2; -1; -1/3; 0; 1/10; 1/2; 9/10; 1; 3/2; 2; 3; 7/2; 6; 10")]
FUNCTIONS = options(r"""
    e^x; \log x; |x|; \lfloor x\rfloor; \lceil x\rceil; (-1)^x; (-2)^x; 0^x; \sqrt[3]{x}; x^{2/3}; \Gamma(x); x!
    \Phi(x); \Phi^{-1}(x); \sin x; \cos x; \arctan x; \arcsin x; \arccos x; \tanh x; \operatorname{erf}(x); \binom x3
    e^x+e^{x^2}; \log x+\log(x+1); \Phi(x)+\Phi(x-1); \arctan x+\arctan(1-x); \sin x+\sin\frac x2; \Gamma(x)+\Gamma(2x)
    \max(e^x,\pi,x); \min(\sqrt x,\sin x); (-\pi)^x; 1^x; \frac{1}{\log x}
""")


def values(function):
    for x in POINTS:
        try:
            yield x, Oracle({X: x}, None).value(read(function))
        except (Undefined, Unclear):
            continue


@pytest.mark.parametrize("function", FUNCTIONS)
def test_no_lemma_rules_out_the_true_value(function):
    for x, value in values(function):
        nearby, margin = Fraction(int(mp.nint(real(value) * 10**40)), 10**40), Fraction(1, 10**39)
        low, high, f = number(nearby - margin), number(nearby + margin), read(function)
        pinned = [op("<=", number(x), X), op("<=", X, number(x))]  # not x = c, which would simply be substituted
        decision = decide(op("or", op("<", f, low), op(">", f, high)), pinned, 0.1, "quick proof")
        assert decision.verdict == "unproved", x


@pytest.mark.parametrize("function", FUNCTIONS)
def test_an_enclosure_is_narrow_and_holds_the_true_value(function):
    for x, value in values(function):
        low, high = map(real, enclosure(read_at(function, x)))
        assert low - abs(low) / 10**100 <= real(value) <= high + abs(high) / 10**100, x
        assert high - low <= (1 + abs(low)) / 10**9, x


def read_at(function, x):
    return rebuilt(substitute(read(function), {X: number(x)}), basic)
