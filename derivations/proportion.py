r"""A proportion and its variance

A fixed rule is tried on $n$ patients, and is right or wrong about each. Its true rate of success $p$ is
unknown, and all that we see is the share $\hat p$ of these patients that it got right. How far apart can the
two be?

First settle what $n$ counts. For sensitivity it counts the patients with the disease, and for specificity
those without. It never counts images, if a patient can have several: they are not independent trials.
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
    r"""Any one sequence of $k$ successes and $n-k$ failures has the chance $p^k(1-p)^{n-k}$, and there are
    $\binom nk$ such sequences. That is the binomial law of $K$. Its chances leave no case out.
    """
    return d.start(r"\sum_{k=0}^n \binom nk p^k (1-p)^{n-k}").eq("(p + (1-p))^n", "the binomial theorem").simplify()


@topic.result(r"\mathbb{E}[\hat p] = p")
def unbiased(d: Derivation) -> Calculation:
    """Averaged over all the studies that could have been run, the estimate is right. The argument uses only that
    every patient has the same chance.
    """
    return (
        d.start(r"\mathbb{E}[\hat p]")
        .eq(r"\frac1n \sum_{i=1}^n \mathbb{E}[Z_i]", "linearity")
        .compute("each trial has mean $p$")
    )


@topic.result(r"\operatorname{Var}(Z_i) = p(1-p)")
def one_trial(d: Derivation) -> Calculation:
    """A variable that is 0 or 1 is its own square, so its mean square is $p$ too. One trial varies most when it
    is a coin toss, and not at all when its outcome is certain.
    """
    return (
        d.start(r"\operatorname{Var}(Z_i)")
        .eq(r"\mathbb{E}[Z_i^2] - \mathbb{E}[Z_i]^2", "by definition")
        .eq("p - p^2", "both moments are $p$")
        .factor()
    )


@topic.result(r"\operatorname{Var}(\hat p) = \frac{p(1-p)}{n}")
def variance(d: Derivation) -> Calculation:
    """The variances of independent trials add, while dividing by $n$ divides a variance by $n^2$. The standard
    error is the root of what is left, so it takes four times as many patients to halve it. Notice that the
    formula holds the unknown $p$. The next two topics are two ways of living with that.
    """
    return (
        d.start(r"\operatorname{Var}(\hat p)")
        .eq(r"\frac{1}{n^2} \sum_{i=1}^n \operatorname{Var}(Z_i)", "independence")
        .compute("$n$ equal terms")
    )
