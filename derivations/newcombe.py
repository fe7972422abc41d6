r"""Newcombe's interval for a paired difference

The table has $a$ patients on whom both models are right, $b$ for A alone, $c$ for B alone and $d$ for
neither. Wald's interval for the difference collapses when $b$ and $c$ are zero, just as it does for
one proportion. Newcombe's tenth method borrows Wilson's cure: it reads the uncertainty of each accuracy
off its Wilson interval, and combines the two as the standard errors of correlated estimates combine.
It is a recipe whose coverage is close to $1-\alpha$, and not a theorem about coverage.
"""

from boxproof import Calculation, Derivation, Topic

from . import wilson

topic = Topic(r"a, b, c, d \in \mathbb{Z}", r"a, b, c, d \ge 0", "a + b + c + d > 0", "z > 0")
topic.define("n = a + b + c + d", "The number of patients.")
topic.define(r"r_A = z\sqrt{(a+b)(c+d)/n + z^2/4}", "The root in Wilson's interval for A, in units of patients.")
topic.define(r"r_B = z\sqrt{(a+c)(b+d)/n + z^2/4}", "The same for B.")


def reach(d: Derivation, successes: str) -> Calculation:
    """The distances from an accuracy to the ends of its Wilson interval."""
    estimate = rf"\frac{{{successes}}}{{n}}"
    ends = wilson.roots.formula(rf"\hat p = {estimate}")
    return d.start(rf"\pm\left({ends} - {estimate}\right)", "Wilson's ends, less the estimate")


@topic.result(r"x_\pm = \frac{r_A \pm z^2\frac{c+d-a-b}{2n}}{n+z^2}")
def reach_of_a(d: Derivation) -> Calculation:
    """How far the accuracy of A might lie above and below its estimate. The reach is longer towards one half."""
    return reach(d, "a+b")


@topic.result(r"y_\pm = \frac{r_B \pm z^2\frac{b+d-a-c}{2n}}{n+z^2}")
def reach_of_b(d: Derivation) -> Calculation:
    """The same for B."""
    return reach(d, "a+c")


topic.define("P = (a+b)(c+d)(a+c)(b+d)", "The product of the margins.")
topic.define("D = ad - bc", "This is positive when the models tend to be right together.")
topic.convention(
    r"h = \min(\max(D, 0), n/2)",
    "A positive $D$ is cut by $n/2$, but not below 0. So perfect agreement among a few patients leaves some doubt.",
)
CORRELATION = topic.convention(
    r"\phi = \begin{cases} (D - h)/\sqrt{P} & P > 0 \\ 0 & \text{otherwise} \end{cases}",
    "The correlation of the two results. An empty margin says nothing about it.",
)


@topic.result(r"D - h = \max(D - n/2, 0) + \min(D, 0)")
def corrected_numerator(d: Derivation) -> Calculation:
    """At most one of the two terms is not zero. A negative $D$ is left as it is."""
    return d.start("D - h").unfold("h")


@topic.result(r"P - D^2 = n\left(ab(c+d) + cd(a+b)\right)")
def correlation_is_bounded(d: Derivation) -> Calculation:
    r"""The right side is never negative. So $|D|$ is at most $\sqrt P$, and $\phi$ lies between $-1$ and $1$."""
    return d.start("P - D^2").unfold()


LOWER = topic.convention(
    r"L = \frac{b-c}{n} - \sqrt{|x_-^2 - 2\phi x_- y_+ + y_+^2|}",
    "The difference is least when A is worse than it looks and B is better. What stands between the bars has the"
    " form of a variance, so they change nothing.",
)
UPPER = topic.convention(
    r"U = \frac{b-c}{n} + \sqrt{|x_+^2 - 2\phi x_+ y_- + y_-^2|}", "It is greatest in the opposite case."
)


@topic.result(r"[x_- - y_+, x_+ - y_-] = \frac{z^2}{n+z^2} \cdot \frac{d-a}{n}\left(\frac{b-c}{r_A + r_B} \pm 1\right)")
def gap_between_reaches(d: Derivation) -> Calculation:
    """The two roots are often close. Multiplying by their sum gives their difference without subtracting them."""
    return d.directly()
