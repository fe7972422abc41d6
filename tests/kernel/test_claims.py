from boxproof.kernel import decide
from boxproof.kernel.decision import INTERNAL_ERROR

ALLOWED = {"open": {"refuted", "unproved", "contradictory"}, "hard": {"proved", "unproved"}}


def test_each_labelled_claim_gets_its_verdict(case):
    decision = decide(case.claim, case.hypotheses, seconds=1 if case.verdict in ALLOWED else 30)
    assert decision.verdict in ALLOWED.get(case.verdict, {case.verdict}), decision
    assert INTERNAL_ERROR not in decision.method
