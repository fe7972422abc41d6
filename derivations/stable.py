r"""Forms to compute with

A computer keeps about sixteen digits. When it subtracts two numbers that agree in the first twelve, only
four are left, and no later step brings the rest back. So formulas that are equal on paper can differ
badly in a program. Each result here has a textbook form on its left, and on its right an equal form
that avoids the subtraction, or leaves it to a routine made for the purpose.
"""

from boxproof import Calculation, Derivation, Topic
from boxproof.terms import latex

from . import discordance, exact_bounds, mcnemar, multiplicity, newcombe, wald, wilson

topic = Topic(
    r"n \in \mathbb{Z}",
    r"n \ge 1",
    r"k \in \mathbb{Z}",
    r"0 \le k \le n",
    "z > 0",
    r"0 < \alpha < 1",
    real="D, h, x_-, x_+, y_-, y_+",
)
topic.define(r"\hat p = \frac kn", "The observed proportion. Its complement is best taken from the count $n-k$.")
topic.define(
    r"s = k + \frac{z^2}{2} + z\sqrt{\hat p(n-k) + \frac{z^2}{4}}", "A sum of terms of which none is negative."
)


@topic.result(r"[p_-, p_+] = \left[\hat p \cdot \frac ks, \frac{s}{n+z^2}\right]")
def wilson_by_the_product_of_roots(d: Derivation) -> Calculation:
    r"""The lower root is a difference of close numbers when $k$ is small. But the product of the roots is
    $n\hat p^2/(n+z^2)$, the last coefficient over the first, so the lower one can be had by division."""
    return d.use(wilson.roots).directly()


@topic.result(
    r"[p_-, p_+] = \left[\hat p \cdot \frac ks, \min\left(1, \max\left(\hat p, \frac{s}{n+z^2}\right)\right)\right]"
)
def wilson_interval(d: Derivation) -> Calculation:
    """On paper the limits change nothing. In a program they stop the last digit from shutting out the estimate."""
    return d.use(wilson_by_the_product_of_roots, wilson.contains_the_estimate).directly()


@topic.result(r"[w_-, w_+] = \hat p \pm \frac{z\sqrt{\hat p(n-k)}}{n}")
def wald_interval(d: Derivation) -> Calculation:
    r"""Near 1, rounding $\hat p$ has already lost the digits that $1-\hat p$ needs. The counts still have them."""
    return d.use(wald.interval).directly()


topic.define(rf"r = {exact_bounds.all_success_bound.formula()}", "A first value of the exact bound.")


@topic.result(r"\alpha^{1/n} = r + \frac rn\left(\frac{\alpha}{r^n} - 1\right)")
def all_success_bound(d: Derivation) -> Calculation:
    r"""Rounding $1/n$ spoils the power when $\alpha$ is tiny. One step of Newton's method adds zero on paper, and
    repairs the error in a program."""
    return d.use(exact_bounds.all_success_bound).directly()


@topic.result(rf"{exact_bounds.zero_failure_bound.formula()} = 1 - e^{{\log(\alpha)/n}}")
def zero_failure_bound(d: Derivation) -> Calculation:
    """The routine `expm1` gives $e^x - 1$ without ever forming $e^x$, which would be almost 1."""
    return d.use(exact_bounds.zero_failure_bound).directly()


topic.assume(r"M \in \mathbb{Z}")
topic.assume(r"M \ge 1", "The number of tests.")


@topic.result(rf"{multiplicity.familywise_error.formula()} = 1 - e^{{M\log(1-\alpha)}}")
def familywise_error(d: Derivation) -> Calculation:
    r"""Its partner `log1p` gives $\log(1-\alpha)$ without forming $1-\alpha$."""
    return d.use(multiplicity.familywise_error).directly()


Z_M = next(premise for premise in multiplicity.topic.premises if topic.read("z_M") in premise.subjects)
topic.define(latex(Z_M.statement), Z_M.prose)


@topic.result(r"z_M = -\Phi^{-1}\left(\frac{\alpha}{2M}\right)")
def critical_value(d: Derivation) -> Calculation:
    """Numbers near 0 are stored far more finely than numbers near 1, so work in the lower tail."""
    return d.directly()


topic.assume(r"b, c \in \mathbb{Z}")
topic.assume(r"b, c \ge 0")
topic.assume(r"b + c \le n", "The discordant patients, of each kind.")
PLUG_IN = discordance.variance.formula("p_b = b/n, p_c = c/n")


@topic.result(rf"{PLUG_IN} = \frac{{(b+c)(n-b-c) + 4bc}}{{n^3}}")
def paired_variance(d: Derivation) -> Calculation:
    """The variance of a paired difference, with the observed shares in place of the chances. The two
    terms that are left cannot cancel, since neither is negative."""
    return d.use(discordance.variance).start(PLUG_IN).eq(r"\frac{n(b+c) - (b-c)^2}{n^3}", "clear the fractions")


CHI = mcnemar.chi_squared.formula()


@topic.result(rf"2\left(1 - \Phi(|Z|)\right) = 1 - \operatorname{{erf}}\left(\sqrt{{\frac12 \cdot {CHI}}}\right)")
def chi_squared_p_value(d: Derivation) -> Calculation:
    r"""The two-sided p-value of McNemar's $\chi^2$. The routine `erfc` gives the right side however small it is."""
    return d.use(mcnemar.standardised_count, mcnemar.chi_squared).directly()


topic.assume(r"P \ge 0")
topic.convention(rf"\phi = {latex(newcombe.CORRELATION)}", "Newcombe's correlation, for any $P$, $D$ and $h$.")


@topic.result(
    r"1 - \phi = \begin{cases} \left(\frac{P - D^2}{\sqrt P + |D|} + (|D| - D) + h\right)/\sqrt P & P > 0 \\"
    r" 1 & \text{otherwise} \end{cases}"
)
def complement_of_correlation(d: Derivation) -> Calculation:
    r"""Two good models nearly always agree, and then $\phi$ is almost 1. The one delicate difference that is left,
    $P - D^2$, is a sum of products of counts."""
    return d.start(r"1 - \phi").unfold()


topic.convention(f"L = {latex(newcombe.LOWER)}", "The ends of his interval, for any reaches $x$ and $y$.")
topic.convention(f"U = {latex(newcombe.UPPER)}")


@topic.result(
    r"[L, U] = \left[\frac{b-c}{n} - \sqrt{|(x_- - y_+)^2 + 2(1-\phi) x_- y_+|},"
    r"\frac{b-c}{n} + \sqrt{|(x_+ - y_-)^2 + 2(1-\phi) x_+ y_-|}\right]"
)
def paired_interval(d: Derivation) -> Calculation:
    r"""Complete the square, and neither term is negative. As $\phi$ nears 1 the second fades: that is what pairing
    gains."""
    return d.directly()
