r"""Exact bounds when nothing went wrong

If all $n$ trials succeed, no approximation is needed. A candidate $p$ gives that outcome the chance
$p^n$, and is rejected when the chance is below $\alpha$. Counts are whole numbers, so exact methods
usually cover more often than they promise. Like every interval here, they do not repair a poor
reference standard, selected patients or repeated measurements.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic(r"n \in \mathbb{Z}", r"n \ge 1", r"0 < \alpha < 1", "p_L > 0")
topic.counts("n", "The successes, under the lowest candidate that survives.", K="p_L")
topic.define("q_U = 1 - p_L", "The matching bound on the failure rate.")


@topic.result(r"p_L = \alpha^{1/n}", given=r"\Pr(K = n) = \alpha")
def all_success_bound(d: Derivation) -> Calculation:
    r"""The lower bound is the candidate that gives the observed outcome exactly the chance $\alpha$."""
    tail = d.probability("K = n")
    return d.solve(rf"{tail.latex} = \alpha", "p_L")


@topic.result(r"q_U = 1 - \alpha^{1/n}")
def zero_failure_bound(d: Derivation) -> Calculation:
    r"""For $\alpha$ of 5% this is close to $3/n$, the rule of three."""
    return d.start("q_U").unfold("q_U").rewrite(all_success_bound)


@topic.result("q_U > 0")
def failures_remain_possible(d: Derivation) -> Calculation:
    """No number of successes shows that failure is impossible."""
    return d.start("q_U").rewrite(zero_failure_bound).gt("0")
