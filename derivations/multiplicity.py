r"""Many tests

Every subgroup, threshold and outcome that is tried is another chance of a false finding, whether or
not it is reported. The family to correct for is set by the claim, and a confirmatory family is fixed
in advance. A finding from a search can still be useful, if the search is declared.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic(r"M \in \mathbb{Z}", r"M \ge 1", r"0 < \alpha < 1")
topic.assume(
    r"R_j \sim \operatorname{Bernoulli}(\alpha)",
    r"All $M$ hypotheses are true, and each is rejected with chance $\alpha$.",
)
topic.define(
    r"\Pr(\text{at least one false rejection}) = \Pr\left(\bigcup_{j=1}^M \{R_j = 1\}\right)", "The family-wise error."
)


@topic.result(r"\Pr(\text{at least one false rejection}) = 1 - (1-\alpha)^M", given=topic.independence("R_j"))
def familywise_error(d: Derivation) -> Calculation:
    """It is easier to find the chance that nothing goes wrong. If the tests are independent, the chances that
    each stays quiet multiply.
    """
    return (
        d.start(r"\Pr(\text{at least one false rejection})")
        .unfold()
        .eq(r"1 - \prod_{j=1}^M \Pr(R_j = 0)", "independence")
        .compute("$M$ equal factors")
    )


@topic.example(r"\Pr(\text{at least one false rejection}) \approx 0.6415")
def twenty_tests(d: Derivation) -> Calculation:
    """Twenty honest tests of nothing will find something, more often than not."""
    return d.at(familywise_error, r"M = 20, \alpha = \frac1{20}")


@topic.result(r"\mathbb{E}\left[\sum_{j=1}^M R_j\right] = M\alpha")
def expected_false_rejections(d: Derivation) -> Calculation:
    """Tests on the same patients are seldom independent, and then that formula fails. The expected number of
    false findings does not: means add, however the tests are related.
    """
    return (
        d.start(r"\mathbb{E}\left[\sum_{j=1}^M R_j\right]").eq(r"\sum_{j=1}^M \mathbb{E}[R_j]", "linearity").compute()
    )


topic.assume(r"B_j \sim \operatorname{Bernoulli}(\alpha/M)", "Now make each test stricter by the factor $M$.")


@topic.result(r"\Pr\left(\bigcup_{j=1}^M \{B_j = 1\}\right) \le \alpha")
def bonferroni(d: Derivation) -> Calculation:
    """The chance that any of several things happens is at most the sum of their chances. So Bonferroni's bound
    holds however the tests depend on each other. When they overlap a great deal, it is stricter than it need
    be.
    """
    return (
        d.start(r"\Pr\left(\bigcup_{j=1}^M \{B_j = 1\}\right)")
        .le(r"\sum_{j=1}^M \Pr(B_j = 1)", "the union bound")
        .compute()
    )


topic.figure(
    "familywise_error",
    """
    The chance of at least one false finding among $M$ independent tests of true hypotheses. At 5% each, it
    passes one half at 14 tests. With Bonferroni's correction it stays at or just under 5%.
    """,
)


topic.define(r"z = \Phi^{-1}\left(1 - \frac{\alpha}{2}\right)", "The critical value of one two-sided interval.")
topic.define(r"z_M = \Phi^{-1}\left(1 - \frac{\alpha}{2M}\right)", "The critical value for $M$ intervals at once.")


@topic.result("z_M > z", given="M > 1")
def intervals_widen(d: Derivation) -> Calculation:
    """The protection is paid for in width, though the price rises slowly. For 95% confidence the critical value
    is 1.96 for one interval, and 3.02 for twenty at once.
    """
    return d.start("z_M").unfold().gt(r"\Phi^{-1}\left(1 - \frac{\alpha}{2}\right)", r"$\Phi^{-1}$ is increasing")
