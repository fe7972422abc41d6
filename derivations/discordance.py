r"""Only disagreements count

Sort the patients by who was right: both models ($a$ patients), only A ($b$), only B ($c$), or neither.
To compare sensitivities, build this table among the patients with the disease, and for specificities
among those without. Overall accuracy can hide opposite changes in the two.
"""

from boxproof import Calculation, Derivation, Topic

from . import paired

topic = Topic(r"n \in \mathbb{Z}", r"n \ge 1", r"p_a, p_b, p_c \ge 0", r"p_a + p_b + p_c \le 1", r"p_b + p_c \le 1")
topic.counts("n", "Each patient falls in one cell, independently of the others.", a="p_a", b="p_b", c="p_c")
topic.define(r"\hat\Delta = \frac{a+b}{n} - \frac{a+c}{n}", "The accuracy of A less that of B.")


@topic.result(r"\hat\Delta = \frac{b-c}{n}")
def difference(d: Derivation) -> Calculation:
    """The patients on whom the models agree cancel."""
    return d.start(r"\hat\Delta").unfold().simplify()


@topic.result(r"\operatorname{Var}(\hat\Delta) = \frac{p_b + p_c - (p_b-p_c)^2}{n}")
def variance(d: Derivation) -> Calculation:
    """The two accuracies fix $p_b - p_c$, but not $p_b + p_c$. So they do not fix how sure the difference is."""
    return d.start(r"\operatorname{Var}(\hat\Delta)").rewrite(difference).compute()


topic.counts("1", "The same three cells, for a single patient.", S="p_a", T="p_b", V="p_c")
topic.define("A = S + T", "Model A is right.")
topic.define("B = S + V", "Model B is right.")
topic.define("D = A - B", "This is $1$, $-1$ or $0$.")


@topic.result(r"\mathbb{E}[D] = p_b - p_c")
def mean_of_one_difference(d: Derivation) -> Calculation:
    """Gains less losses."""
    return d.expectation("D")


@topic.result(r"\mathbb{E}[D^2] = p_b + p_c")
def mean_square_of_one_difference(d: Derivation) -> Calculation:
    """The square is $1$ exactly when the models disagree."""
    return d.expectation("D^2")


@topic.result(
    r"\frac{\operatorname{Var}(A) + \operatorname{Var}(B) - 2\operatorname{Cov}(A, B)}{n} = \operatorname{Var}(\hat\Delta)"
)
def variances_agree(d: Derivation) -> Calculation:
    """The route through the covariance and the route through the table end at the same place."""
    through_covariance = paired.variance.formula("A_i = A, B_i = B")
    return (
        d.start(through_covariance).eq(r"\frac{\mathbb{E}[D^2] - \mathbb{E}[D]^2}{n}", "the variance of $D$").compute()
    )
