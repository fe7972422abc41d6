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
    r"""The lower a candidate is, the less likely it makes a perfect run. The bound is the candidate that gives
    the run exactly the chance $\alpha$. It is one-sided: all of $\alpha$ is spent below.
    """
    tail = d.start(r"\Pr(K = n)").compute("independent successes")
    return d.solve(rf"{tail.latex} = \alpha", "p_L")


@topic.result(r"q_U = 1 - \alpha^{1/n}")
def zero_failure_bound(d: Derivation) -> Calculation:
    r"""The same bound, told as a rate of failure. For $\alpha$ of 5% it is close to $3/n$, the rule of three: a
    hundred cases without a miss still allow about three misses in a hundred.
    """
    return d.start("q_U").unfold("q_U").rewrite(all_success_bound, "the bound on success")


@topic.result("q_U > 0")
def failures_remain_possible(d: Derivation) -> Calculation:
    """No number of successes shows that failure is impossible."""
    return d.start("q_U").rewrite(zero_failure_bound, "the last result").gt("0", r"a root of $\alpha$ is below 1")
