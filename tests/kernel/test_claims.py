import pytest

from boxproof.kernel import decide
from boxproof.kernel.decision import INTERNAL_ERROR

from .labelled import cases

ALLOWED = {"open": {"refuted", "unproved", "contradictory"}, "hard": {"proved", "unproved"}, "unclear": {"unproved"}}


@pytest.mark.parametrize("case", cases(), ids=lambda case: case.text)
def test_each_labelled_claim_gets_its_verdict(case):
    decision = decide(case.claim, case.hypotheses, seconds=0.5 if case.verdict in ALLOWED else 30)
    assert decision.verdict in ALLOWED.get(case.verdict, {case.verdict}), decision
    assert INTERNAL_ERROR not in decision.method


@pytest.mark.parametrize("case", [c for c in cases() if c.verdict in ("refuted", "open")], ids=lambda case: case.text)
def test_the_prover_rejects_a_false_claim_without_help_from_the_refuter(case):
    decision = decide(case.claim, case.hypotheses, seconds=0.1, effort="proof")
    assert decision.verdict not in ("proved", "conditional"), decision
