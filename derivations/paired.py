r"""Two models on the same patients

When two models see the same patients, they tend to find the same ones easy. A lucky sample flatters both, and
an unlucky one hurts both. That shared luck cancels in their difference, so the difference can be known far
better than either accuracy.

Two separate intervals cannot show this, because neither records which patients were got wrong. Whether they
overlap is no test of the difference.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic(r"n \in \mathbb{Z}", r"n \ge 1")
topic.iid("A_i, B_i", "Each is $1$ if that model is right about patient $i$, and $0$ if not. Patients are independent.")
topic.define(r"\hat\Delta = \frac1n \sum_{i=1}^n (A_i - B_i)", "The observed difference in accuracy.")
topic.define(
    r"U = \frac{\operatorname{Var}(A_i) + \operatorname{Var}(B_i)}{n}",
    "The variance that an unpaired analysis would use.",
)


@topic.result(
    r"\operatorname{Var}(\hat\Delta) = "
    r"\frac{\operatorname{Var}(A_i) + \operatorname{Var}(B_i) - 2\operatorname{Cov}(A_i, B_i)}{n}"
)
def variance(d: Derivation) -> Calculation:
    """Different patients are independent, so their contributions add. The two results of one patient are not,
    and their covariance is taken off twice.
    """
    return (
        d.start(r"\operatorname{Var}(\hat\Delta)")
        .eq(r"\frac{1}{n^2} \sum_{i=1}^n \operatorname{Var}(A_i - B_i)", "independent patients")
        .eq(r"\frac{\operatorname{Var}(A_i - B_i)}{n}", "identical laws")
    )


@topic.result(r"U > \operatorname{Var}(\hat\Delta) \iff \operatorname{Cov}(A_i, B_i) > 0")
def ignoring_pairs_overstates(d: Derivation) -> Calculation:
    """An unpaired analysis drops the covariance. Usually that is positive, and the analysis is too timid: it
    misses real differences. But if each model is strong where the other is weak, it is negative, and the
    analysis is too bold.
    """
    return d.start(r"U > \operatorname{Var}(\hat\Delta)").iff(
        r"\frac{2\operatorname{Cov}(A_i, B_i)}{n} > 0", "subtract"
    )
