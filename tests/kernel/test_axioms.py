"""Each axiom, as the kernel applies it, against a sum over every outcome of a few trials."""

from fractions import Fraction
from itertools import product

import pytest

from boxproof.kernel import AXIOMS, computed, decide
from boxproof.latex import read
from boxproof.terms.tree import Num, Sym, op

from .labelled import hypotheses
from .oracle import Oracle
from .soundness import joint

X, Y, A, B = map(Sym, "XYAB")
P, Q = Fraction(1, 5), Fraction(1, 3)
THREE_OUTCOMES = [(P, (1, 0)), (Q, (0, 1)), (1 - P - Q, (0, 0))]


def draw(letters, outcomes):
    return [(chance, dict(zip(letters, map(Fraction, values), strict=False))) for chance, values in outcomes]


def rows(n):
    return joint(draw([Sym(name, (Num(i + 1),)) for name in "XY"], THREE_OUTCOMES) for i in range(n))


def counts(n):
    return [
        (
            chance,
            {count: Fraction(sum(v for x, v in row.items() if x.name == name)) for count, name in ((A, "X"), (B, "Y"))},
        )
        for chance, row in rows(n)
    ]


DEPENDENT = draw((X, Y), [(P, (2, -1)), (Q, (-3, 4)), (1 - P - Q, (1, 5))])
INDEPENDENT = joint([draw([X], [(P, [2]), (1 - P, [-1])]), draw([Y], [(Q, [3]), (1 - Q, [5])])])
MULTINOMIAL = r"(A, B) \sim \operatorname{Multinomial}(n, p, q)"
USES = [
    ("linearity", "random X Y", r"\operatorname{Var}(pX-nY+2)", lambda _: DEPENDENT),
    ("independence", "independent X Y", r"\operatorname{Cov}(XY, X+nY^2)", lambda _: INDEPENDENT),
    ("identical distribution", "iid X_i Y_i", r"\operatorname{Var}(X_1Y_2+X_2+nY_3)", lambda _: rows(3)),
    *(("multinomial law", MULTINOMIAL, rf"\mathbb E[A^{i}B^{j}]", counts) for i, j in product(range(4), range(1, 3))),
    *(
        ("multinomial law", MULTINOMIAL, rf"\Pr({event})", counts)
        for event in ("A = 0", "B = 2", "A = 5", "A+B = 2", r"A = 1 \land B = 1", r"A = 1 \land A+B = 3")
    ),
]


class RowOracle(Oracle):
    def value(self, term):
        subscripted = isinstance(term, Sym) and term.sub
        return super().value(Sym(term.name, (Num(int(self.value(term.sub[0]))),)) if subscripted else term)


@pytest.mark.parametrize(("axiom", "assumed", "text", "law"), USES)
def test_an_axiom_agrees_with_enumeration(axiom, assumed, text, law):
    quantity, given = read(text), hypotheses(assumed)
    answer = computed(quantity, given)
    assert answer != quantity
    assert axiom in decide(op("=", quantity, answer), given, effort="proof").axioms
    for n in range(5):
        oracle = RowOracle({Sym("n"): Fraction(n), Sym("p"): P, Sym("q"): Q}, None, law(n))
        assert oracle.value(answer) == oracle.value(quantity)


@pytest.mark.parametrize("assumed", ["random X", "independent X_i"])
def test_the_chance_of_a_union(assumed):
    union, each = r"\Pr\left(\bigcup_{i=1}^n \{X_i = 1\}\right)", r"\Pr(X_i = 1)"
    axiom, claim = {
        "random X": ("union bound", rf"{union} \le \sum_{{i=1}}^n {each}"),
        "independent X_i": ("independence", rf"{union} = 1-\prod_{{i=1}}^n (1-{each})"),
    }[assumed]
    assert axiom in decide(read(claim), hypotheses(f"{assumed}, n+")).axioms
    for n in range(1, 5):
        chance = sum(p for p, row in rows(n) if any(value for x, value in row.items() if x.name == "X"))
        side = RowOracle({Sym("n"): Fraction(n)}, None, rows(n)).value(read(claim).args[1])
        assert chance <= side if axiom == "union bound" else chance == side


def test_no_axiom_goes_untested():
    assert {axiom for axiom, *_ in USES} | {"union bound"} == AXIOMS.keys()
