r"""A proportion and its variance

A fixed rule is tried on $n$ patients, and is right or wrong about each. For sensitivity, $n$ counts
the patients with the disease; for specificity, those without. It never counts images, if a patient
can have several.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic(r"n \in \mathbb{Z}", r"n \ge 1", r"0 \le p \le 1")
topic.assume(
    r"Z_i \sim \operatorname{Bernoulli}(p)", "Write $1$ for a success with patient $i$, and $0$ for a failure."
)
topic.iid("Z_i", "Patients are drawn independently from one population.")
topic.define(r"K = \sum_{i=1}^n Z_i", "The number of successes.")
topic.define(r"\hat p = \frac Kn", "The observed proportion.")


@topic.result(r"\sum_{k=0}^n \binom nk p^k (1-p)^{n-k} = 1")
def binomial_law_sums_to_one(d: Derivation) -> Calculation:
    r"""Exactly $k$ successes can fall in $\binom nk$ orders, all equally likely. No other case is left."""
    return d.start(r"\sum_{k=0}^n \binom nk p^k (1-p)^{n-k}").eq("(p + (1-p))^n", "the binomial theorem").simplify()


@topic.result(r"\mathbb{E}[\hat p] = p")
def unbiased(d: Derivation) -> Calculation:
    """On average the estimate is right. This needs no independence."""
    return (
        d.start(r"\mathbb{E}[\hat p]")
        .eq(r"\frac1n \sum_{i=1}^n \mathbb{E}[Z_i]", "linearity")
        .compute("each trial has mean $p$")
    )


@topic.result(r"\operatorname{Var}(Z_i) = p(1-p)")
def one_trial(d: Derivation) -> Calculation:
    """One trial varies most when it is a coin toss, and not at all when it is certain."""
    return d.start(r"\operatorname{Var}(Z_i)").eq(r"\mathbb{E}[Z_i^2] - \mathbb{E}[Z_i]^2", "by definition").compute()


@topic.result(r"\operatorname{Var}(\hat p) = \frac{p(1-p)}{n}")
def variance(d: Derivation) -> Calculation:
    """Independent variances add. So four times as many patients halve the standard error."""
    return (
        d.start(r"\operatorname{Var}(\hat p)")
        .eq(r"\frac{1}{n^2} \sum_{i=1}^n \operatorname{Var}(Z_i)", "independence")
        .compute()
    )
