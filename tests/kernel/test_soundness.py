from collections import Counter

import pytest

from boxproof.kernel import Counterexample, Decision, decide

from .labelled import case, cases
from .soundness import fault, faults


def test_the_oracle_agrees_with_every_verdict_on_generated_claims():
    tally = Counter()
    assert [problem for seed in range(300) for problem in faults(seed, tally)] == []
    assert min(tally["proved"], tally["points tried"]) > 50
    assert min(tally["conditional"], tally["counterexamples confirmed"]) > 5


def test_the_oracle_confirms_the_counterexamples_to_labelled_claims():
    tally = Counter()
    for _, claim, assumed, text in (c for c in cases() if c.verdict == "refuted"):
        assert fault(claim, assumed, decide(claim, assumed, 0.2), 0, tally) is None, text
    assert tally["counterexamples confirmed"] > 30


@pytest.mark.parametrize(
    "line",
    [
        r"proved ; ; \frac xx = 1",
        r"conditional ; ; \sqrt{x^2} = x",
        r"proved ; nZ ; \sum_{k=1}^n k = \frac{n(n+1)}{2}",
        r"proved ; ; \int_{-1}^1 \frac1x\,dx = 0",
        r"proved ; ; \lim_{x\to0}\frac{|x|}{x} = 1",
        r"proved ; ; \frac{d}{dx}|x| \le 1",
        r"proved ; ; \sum_{k=0}^\infty 2^k = -1",
        r"proved ; random X Y ; \mathbb E[XY] = \mathbb E[X]\mathbb E[Y]",
        r"refuted ; ; x^2 \ge x",
    ],
)
def test_the_oracle_sees_a_wrong_verdict(line):
    verdict, claim, assumed, _ = case(line)
    decision = Decision(verdict, counterexample=Counterexample({"x": "2"}) if verdict == "refuted" else None)
    assert any(fault(claim, assumed, decision, seed, Counter()) for seed in range(3))
