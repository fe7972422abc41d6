import pytest

from boxproof.kernel import decide
from boxproof.latex import read


@pytest.mark.parametrize(
    ("claim", "condition"),
    [
        ("a^x a^x = a^{2x}", "a > 0"),
        ("(-1)^x (-1)^x = 1", r"x \in \mathbb{Z}"),
        ("(1 - e)^x = (1 - e)^x", r"x \in \mathbb{Z}"),
        ("0^x 0^x = 0^x", r"x \ge 0"),
        (r"k\sum_{i=1}^{n^2} \frac{x_i}{x_i} = kn^2", r"x_j \ne 0"),
    ],
)
def test_a_condition_can_be_met_and_reuses_no_letter(claim, condition):
    assert decide(read(claim), [read(r"n \in \mathbb{Z}")]).conditions == (condition,)


def test_a_derivative_that_explodes_is_refused_for_its_size():
    decision = decide(read(r"\frac{d}{dx}" * 30 + r"\frac{1}{1 + x^2} = 0"), seconds=60)
    assert (decision.verdict, decision.method) == ("unproved", "the formula is too large once it is differentiated")
