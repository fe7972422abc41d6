r"""McNemar's test

If two models are equally accurate, each patient on whom they disagree is as likely to favour one as
the other. The test asks whether the $b$ gains and $c$ losses look like tosses of a fair coin. It
compares decisions at a fixed threshold; it says nothing of ROC-AUC or of calibration.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic(r"n \in \mathbb{Z}", r"n \ge 1", r"b, c \in \mathbb{Z}", r"b, c \ge 0")
NULL = "p_b = p_c, p_c > 0"
TABLE = r"(b, c) \sim \operatorname{Multinomial}(n, p_b, p_c)"
topic.define("m = b + c", "The number of discordant patients.")


@topic.result(r"\frac{p_b}{p_b + p_c} = \frac12", given=NULL)
def fair_coin(d: Derivation) -> Calculation:
    """The chance that a discordant patient favours A, when the accuracies are equal and discordance is possible."""
    return d.start(r"\frac{p_b}{p_b + p_c}").eq(r"\frac{p_c}{2p_c}", "the null hypothesis").simplify()


@topic.result(r"b \mid m \sim \operatorname{Binomial}(m, 1/2)", given=[TABLE, NULL])
def null_law(d: Derivation) -> Calculation:
    """So, given that there are $m$ disagreements, the gains are the heads in $m$ tosses of a fair coin. Neither
    $n$ nor the unknown rate of discordance is left in the law. That is what makes an exact test possible.
    """
    return d.conditional("b", on="m")


topic.convention(
    r"p_{\mathrm{exact}} = \min\left\{1, 2\sum_{j=0}^{\min(b,c)}" + null_law.mass("j") + r"\right\}",
    "The two-sided p-value doubles the smaller tail of that law, and stops at 1.",
)


@topic.result(r"p_{\mathrm{exact}} = \min\left\{1, 2\sum_{j=0}^{\min(b,c)} \binom mj 2^{-m}\right\}")
def exact_p_value(d: Derivation) -> Calculation:
    """Every sequence of $m$ tosses has the same chance, so the tail is a matter of counting sequences."""
    return d.start(r"p_{\mathrm{exact}}").unfold(r"p_{\mathrm{exact}}")


@topic.result(r"Z = \frac{b-c}{\sqrt{b+c}}", given="b + c > 0")
def standardised_count(d: Derivation) -> Calculation:
    """Under that law, $b$ has mean $m/2$ and variance $m/4$. Measure its distance from the mean in standard
    deviations.
    """
    return d.start(r"\frac{b - m/2}{\sqrt{m/4}}").unfold("m").simplify()


@topic.result(r"\chi^2_{\mathrm{McN}} = \frac{(b-c)^2}{b+c}")
def chi_squared(d: Derivation) -> Calculation:
    """When $m$ is large, $Z$ is nearly normal, and its square nearly chi-squared with one degree of freedom. It
    is $m$ that must be large: ten thousand patients with six disagreements are a sample of six.
    """
    return d.start("Z^2").unfold("Z").simplify()


topic.text(
    """
    Here are two studies of 100 patients each.

    | Study | Both right | Only A | Only B | Neither |
    |---|---|---|---|---|
    | First | 80 | 12 | 4 | 4 |
    | Second | 84 | 8 | 0 | 8 |
    """
)


@topic.example(r"\left(\frac{80+12}{100}, \frac{80+4}{100}\right) = \left(\frac{84+8}{100}, \frac{84+0}{100}\right)")
def same_accuracies(d: Derivation) -> Calculation:
    """In both studies A is right about 92 patients and B about 84. A table of accuracies would show no
    difference between them.
    """
    return d.start(r"\left(\frac{80+12}{100}, \frac{80+4}{100}\right)").eq(
        r"\left(\frac{92}{100}, \frac{84}{100}\right)", "the first study"
    )


@topic.example(r"p_{\mathrm{exact}} = \frac{2517}{32768}")
def first_study(d: Derivation) -> Calculation:
    """Twelve gains are partly offset by four losses. A fair coin splits sixteen tosses at least this unevenly
    about once in thirteen tries.
    """
    return (
        d.at(exact_p_value, "b = 12, c = 4, m = 16")
        .eq(r"2 \cdot \frac{1 + 16 + 120 + 560 + 1820}{65536}", "five terms")
        .simplify()
    )


@topic.example(r"p_{\mathrm{exact}} = \frac1{128}")
def second_study(d: Derivation) -> Calculation:
    """All eight disagreements favour A. Only two of the 256 sequences of eight tosses are so one-sided."""
    return d.at(exact_p_value, "b = 8, c = 0, m = 8").eq(r"2 \cdot \frac{1}{256}", "one term").simplify()


@topic.example(r"\frac1{128} < \frac1{20} < \frac{2517}{32768}")
def same_accuracies_different_evidence(d: Derivation) -> Calculation:
    """At the 5% level the second study rejects and the first does not. Accuracies alone cannot tell them apart."""
    return d.start(second_study.rhs, "the second study").lt(r"\frac1{20}").lt(first_study.rhs, "the first study")


topic.figure(
    "mcnemar_null",
    """
    The law of the gains $b$ if the models are equally accurate, in each study. The red bars are the splits
    that are at least as uneven as the one observed, and they add up to the p-value.
    """,
)
