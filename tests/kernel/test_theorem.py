import dataclasses

import pytest

from boxproof.kernel import Decision, Theorem, prove
from boxproof.latex import read

from .labelled import hypotheses


def test_a_theorem_cannot_be_made_or_altered_outside_the_kernel():
    theorem, false = prove(read("1 = 1"), ()), read("1 = 2")
    assert isinstance(theorem, Theorem)
    with pytest.raises(TypeError, match="only the kernel"):
        Theorem(false, (), frozenset(), "", (), object())
    with pytest.raises((TypeError, ValueError)):
        dataclasses.replace(theorem, statement=false)
    with pytest.raises(dataclasses.FrozenInstanceError):
        theorem.statement = false


def test_a_conditional_claim_is_no_theorem():
    assert prove(read(r"\frac xx = 1"), ()).verdict == "conditional"


def test_a_theorem_inherits_the_hypotheses_of_those_it_uses():
    lemma = prove(read("|x| = x"), hypotheses("x > 0"))
    assert prove(read(r"\sqrt{x^2} = x"), (), [lemma]).hypotheses == lemma.hypotheses


@pytest.mark.parametrize(
    ("statement", "before", "more"),
    [(r"\mathbb E[YX] = Y\,\mathbb E[X]", "random X", "random Y"), (r"\frac{d}{dx}(xy) = y", "", "y = x")],
)
def test_a_lemma_is_not_used_where_more_hypotheses_change_its_meaning(statement, before, more):
    lemma = prove(read(statement), hypotheses(before))
    assert isinstance(lemma, Theorem)
    assert isinstance(prove(read(statement), hypotheses(more), [lemma], seconds=1), Decision)
