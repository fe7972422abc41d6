r"""Only disagreements count

Sort the patients by which of two models was right about them.

| Patients | B is right | B is wrong |
|---|---|---|
| A is right | $a$ | $b$ |
| A is wrong | $c$ | the rest |

To compare sensitivities, build this table among the patients with the disease, and for specificities among
those without. Overall accuracy can hide opposite changes in the two.
"""

from boxproof import Calculation, Derivation, Topic

from . import paired

topic = Topic(r"n \in \mathbb{Z}", r"n \ge 1", r"p_a, p_b, p_c \ge 0", r"p_a + p_b + p_c \le 1", r"p_b + p_c \le 1")
topic.counts("n", "Each patient falls in one cell, independently of the others.", a="p_a", b="p_b", c="p_c")
topic.define(r"\hat\Delta = \frac{a+b}{n} - \frac{a+c}{n}", "The accuracy of A less that of B.")


@topic.result(r"\hat\Delta = \frac{b-c}{n}")
def difference(d: Derivation) -> Calculation:
    """The patients on whom the models agree cancel. Only the $b$ gains and the $c$ losses are left, and these
    patients are called discordant.
    """
    return d.start(r"\hat\Delta").unfold().simplify()


@topic.result(r"\operatorname{Var}(\hat\Delta) = \frac{p_b + p_c - (p_b-p_c)^2}{n}")
def variance(d: Derivation) -> Calculation:
    """The two accuracies fix $p_b - p_c$, but not $p_b + p_c$, the rate of disagreement. So a paper that reports
    only the accuracies has not said how sure their difference is.
    """
    return (
        d.start(r"\operatorname{Var}(\hat\Delta)")
        .rewrite(difference, "agreements cancel")
        .eq(r"\frac{\operatorname{Var}(b) + \operatorname{Var}(c) - 2\operatorname{Cov}(b, c)}{n^2}", "bilinearity")
        .eq(r"\frac{np_b(1-p_b) + np_c(1-p_c) + 2np_b p_c}{n^2}", "multinomial moments")
        .simplify()
    )


topic.text("The same variance can be reached one patient at a time.")
topic.counts("1", "The same three cells, for a single patient.", S="p_a", T="p_b", V="p_c")
topic.define("A = S + T", "Each of $A$ and $B$ is 1 if that model is right, so their difference is $1$, $-1$ or $0$.")
topic.define("B = S + V")
topic.define("D = A - B")


@topic.result(r"\mathbb{E}[D] = p_b - p_c")
def mean_of_one_difference(d: Derivation) -> Calculation:
    """The mean is the chance of a gain less the chance of a loss."""
    return d.expectation("D")


@topic.result(r"\mathbb{E}[D^2] = p_b + p_c")
def mean_square_of_one_difference(d: Derivation) -> Calculation:
    """The square is $1$ exactly when the models disagree."""
    return d.expectation("D^2")


@topic.result(
    r"\frac{\operatorname{Var}(A) + \operatorname{Var}(B) - 2\operatorname{Cov}(A, B)}{n} "
    r"= \operatorname{Var}(\hat\Delta)"
)
def variances_agree(d: Derivation) -> Calculation:
    """The route through the covariance and the route through the table end at the same place."""
    through_covariance = paired.variance.formula("A_i = A, B_i = B")
    return (
        d.start(through_covariance)
        .eq(r"\frac{\mathbb{E}[D^2] - \mathbb{E}[D]^2}{n}", "the variance of $D$")
        .compute("the two moments above")
    )
