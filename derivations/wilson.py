r"""Wilson's interval

Wald judges every candidate $p$ by one variance, estimated from the data. Wilson tests each candidate
with the variance that the candidate itself implies, and keeps those that pass. A candidate below 1 has
a positive variance whatever was observed, so this interval cannot collapse.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic("n > 0", "z > 0", r"0 \le \hat p \le 1", real="p")
SCORE = r"\left|\frac{\hat p - p}{\sqrt{p(1-p)/n}}\right| \le z"
QUADRATIC = r"(n+z^2)p^2 - (2n\hat p+z^2)p + n\hat p^2 \le 0"


@topic.result(rf"{SCORE} \iff {QUADRATIC}", given="0 < p < 1")
def quadratic(d: Derivation) -> Calculation:
    """The test is a quadratic in disguise. At 0 and 1 the score is undefined, while the quadratic lives on."""
    return d.start(SCORE).iff(r"n(\hat p - p)^2 \le z^2 p(1-p)", "square, and clear the fraction").collect("p")


@topic.result(r"\Delta = 4nz^2\hat p(1-\hat p) + z^4")
def discriminant(d: Derivation) -> Calculation:
    """The terms in $n^2$ cancel."""
    return d.discriminant(quadratic.rhs, "p").expand()


@topic.result(r"\Delta > 0")
def discriminant_is_positive(d: Derivation) -> Calculation:
    """So there are always two roots."""
    return d.start(r"\Delta").unfold().ge("z^4", "drop the first term").gt("0")


@topic.result(
    r"p_\pm = \frac{\hat p + \frac{z^2}{2n} \pm z\sqrt{\frac{\hat p(1-\hat p)}{n} + \frac{z^2}{4n^2}}}{1 + \frac{z^2}{n}}"
)
def roots(d: Derivation) -> Calculation:
    r"""Divide above and below by $2n$. The centre moves from $\hat p$ towards $1/2$, the more so the smaller $n$ is."""
    return d.roots(quadratic.rhs, "p").eq(r"\frac{2n\hat p + z^2 \pm \sqrt{\Delta}}{2(n+z^2)}", "the discriminant")


@topic.result(rf"{QUADRATIC} \iff p_- \le p \le p_+")
def between_the_roots(d: Derivation) -> Calculation:
    """The parabola opens upwards, so the candidates that pass form one interval."""
    return d.start(QUADRATIC).iff(r"(n+z^2)(p - p_-)(p - p_+) \le 0", "factor").iff(r"p_- \le p \le p_+")


@topic.result(r"0 \le p_- \le \hat p \le p_+ \le 1")
def contains_the_estimate(d: Derivation) -> Calculation:
    """Unlike Wald's, the interval holds only probabilities."""
    return d.directly()


@topic.result("p_+ - p_- > 0")
def width_is_positive(d: Derivation) -> Calculation:
    """And it never shrinks to a point."""
    return d.use(discriminant_is_positive).start("p_+ - p_-").eq(r"\frac{\sqrt{\Delta}}{n+z^2}").gt("0")


@topic.example(r"[p_-, p_+] = \left[\frac12, \frac9{10}\right]")
def twelve_of_sixteen(d: Derivation) -> Calculation:
    """Twelve of sixteen patients are detected. Taking $z$ as 2 keeps the arithmetic exact. Sixteen patients say little."""
    return (
        d.at(roots, r"\hat p = \frac{12}{16}, n = 16, z = 2")
        .eq(r"\left[\frac{7/8 - 1/4}{5/4}, \frac{7/8 + 1/4}{5/4}\right]", "centre and half-width")
        .simplify()
    )


@topic.result(r"[p_-, p_+] = \left[\frac{n}{n+z^2}, 1\right]")
def all_successes(d: Derivation) -> Calculation:
    """With no failure the lower end stays below 1, and rises as patients are added."""
    return d.between_roots(quadratic.rhs, "p", r"\hat p = 1")


@topic.result(r"[p_-, p_+] = \left[0, \frac{z^2}{n+z^2}\right]")
def no_successes(d: Derivation) -> Calculation:
    """The other boundary mirrors it."""
    return d.between_roots(quadratic.rhs, "p", r"\hat p = 0")


@topic.example(r"[p_-, p_+] = \left[\frac57, 1\right]")
def ten_of_ten(d: Derivation) -> Calculation:
    """Ten of ten leaves room for missing more than a quarter of cases."""
    return d.at(all_successes, "n = 10, z = 2").simplify()


@topic.example(r"[p_-, p_+] = \left[\frac{25}{26}, 1\right]")
def hundred_of_hundred(d: Derivation) -> Calculation:
    """The same estimate from a hundred patients says far more."""
    return d.at(all_successes, "n = 100, z = 2").simplify()


@topic.example(r"[p_-, p_+] = \left[0, \frac16\right]")
def none_of_twenty(d: Derivation) -> Calculation:
    """No event in twenty patients is compatible with one in six."""
    return d.at(no_successes, "n = 20, z = 2").simplify()


topic.text(
    r"""
    The algebra is exact, but the confidence level $2\Phi(z)-1$ still comes from the normal approximation.
    The true coverage is the binomial probability of those samples whose interval holds $p$.
    """
)
topic.counts("n", "The number of successes.", K="p")
topic.define(
    r"C = \sum_{k=0}^n \Pr(K = k) \cdot \begin{cases} 1 & n(k/n - p)^2 \le z^2 p(1-p) \\ 0 & \text{otherwise} \end{cases}",
    "The exact coverage.",
)


@topic.example(r"C < 2\Phi(z) - 1", given=r"n = 10, p = \frac1{60}, z = 2")
def coverage_can_fall_short(d: Derivation) -> Calculation:
    """At this small $p$, one success is already enough to exclude it. Coverage is 85%, not 95%."""
    return (
        d.start("C")
        .eq(r"\Pr(K = 0)", "only this sample covers $p$")
        .eq(r"\left(\frac{59}{60}\right)^{10}")
        .lt(r"2\Phi(2) - 1")
    )
