r"""Clopper and Pearson's interval

The exact bounds for a perfect record extend to any count $k$. A candidate $p$ is too small if it makes
$k$ or more successes surprising, and too large if it makes $k$ or fewer surprising. Allow each kind of
surprise the chance $\alpha/2$, and keep the candidates that are left. No approximation enters, so the
coverage is never below $1-\alpha$. The price is an interval wider than Wilson's.
"""

from boxproof import Calculation, Derivation, Topic

from . import exact_bounds

topic = Topic(
    r"n \in \mathbb{Z}", r"n \ge 1", r"k \in \mathbb{Z}", r"0 \le k \le n", r"0 \le p \le 1", r"0 < \alpha < 1"
)
topic.counts("n", "The number of successes, if the candidate is the truth.", K="p")


@topic.result(r"\Pr(K = k) = \binom nk p^k (1-p)^{n-k}")
def mass(d: Derivation) -> Calculation:
    """The chance of exactly the count that was seen."""
    return d.probability("K = k")


TERM = mass.formula("k = j")


@topic.result(rf"T_\mathrm{{high}} = \sum_{{j=k}}^n {TERM}")
def upper_tail(d: Derivation) -> Calculation:
    """The chance of that many successes or more. It rises with $p$, unless $k$ is 0."""
    return d.use(mass).start(r"\sum_{j=k}^n \Pr(K = j)")


@topic.result(rf"T_\mathrm{{low}} = \sum_{{j=0}}^k {TERM}")
def lower_tail(d: Derivation) -> Calculation:
    """The chance of that many or fewer. It falls with $p$, unless $k$ is $n$."""
    return d.use(mass).start(r"\sum_{j=0}^k \Pr(K = j)")


topic.text(
    """
    Each end of the interval is the $p$ at which one tail equals its allowance: a zero of one of the next two
    functions. With no success the first has no zero, and the lower end is 0. With no failure the upper end is 1.
    """
)


@topic.result(rf"e_L = {upper_tail.formula()} - \frac{{\alpha}}{{2}}")
def excess_for_lower_end(d: Derivation) -> Calculation:
    """A candidate for which this is negative is too small."""
    return d.start(r"T_\mathrm{high} - \frac{\alpha}{2}")


@topic.result(rf"e_U = {lower_tail.formula()} - \frac{{\alpha}}{{2}}")
def excess_for_upper_end(d: Derivation) -> Calculation:
    """A candidate for which this is negative is too large."""
    return d.start(r"T_\mathrm{low} - \frac{\alpha}{2}")


HALVED = r"\alpha = \alpha/2"


@topic.result("e_L = 0", given=f"k = n, p = {exact_bounds.all_success_bound.formula(HALVED)}")
def all_successes(d: Derivation) -> Calculation:
    r"""With no failure one term is left, and the lower end is the exact one-sided bound at half of $\alpha$."""
    return d.start("e_L").eq(r"p^n - \frac{\alpha}{2}", "one term is left")


@topic.result("e_U = 0", given=f"k = 0, p = {exact_bounds.zero_failure_bound.formula(HALVED)}")
def no_successes(d: Derivation) -> Calculation:
    """Likewise with no success. So the two-sided interval turns the rule of three into about $3.7/n$."""
    return d.start("e_U").eq(r"(1-p)^n - \frac{\alpha}{2}", "one term is left")
