r"""Wilson's interval

Wald judges every candidate $p$ by one variance, estimated from the data. Wilson asks of each candidate in
turn: if this were the truth, would the observed $\hat p$ be a surprise? That question is answered with the
variance that the candidate itself implies, so nothing has to be estimated. The interval is the set of
candidates that pass.

A candidate just below 1 has a positive variance whatever was observed. That is why this interval cannot
collapse.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic("n > 0", "z > 0", r"0 \le \hat p \le 1", real="p")
SCORE = r"\left|\frac{\hat p - p}{\sqrt{p(1-p)/n}}\right| \le z"
QUADRATIC = r"(n+z^2)p^2 - (2n\hat p+z^2)p + n\hat p^2 \le 0"


@topic.result(rf"{SCORE} \iff {QUADRATIC}", given="0 < p < 1")
def quadratic(d: Derivation) -> Calculation:
    r"""A candidate passes if $\hat p$ lies within $z$ of its own standard errors. With $p$ above and below the
    line this looks awkward, but it is a quadratic in disguise. At 0 and 1 the score is undefined, and the
    quadratic takes over as the test.
    """
    return d.start(SCORE).iff(r"n(\hat p - p)^2 \le z^2 p(1-p)", "square, and clear the fraction").collect("p")


@topic.result(r"\Delta = 4nz^2\hat p(1-\hat p) + z^4")
def discriminant(d: Derivation) -> Calculation:
    """The terms in $n^2$ cancel, and what is left is Wald's variance, scaled, plus a term that does not depend
    on the data.
    """
    return d.discriminant(quadratic.rhs, "p").expand().eq(r"4nz^2\hat p(1-\hat p) + z^4", "factor")


@topic.result(r"\Delta > 0")
def discriminant_is_positive(d: Derivation) -> Calculation:
    """That extra term keeps the two roots apart, even when every trial had the same outcome."""
    return d.start(r"\Delta").unfold().ge("z^4", "drop the first term").gt("0")


@topic.result(
    r"p_\pm = \frac{\hat p + \frac{z^2}{2n} \pm z\sqrt{\frac{\hat p(1-\hat p)}{n} + \frac{z^2}{4n^2}}}"
    r"{1 + \frac{z^2}{n}}"
)
def roots(d: Derivation) -> Calculation:
    r"""Compare the ends with Wald's. The centre has moved from $\hat p$ towards $1/2$, as if $z^2$ more patients
    had been seen and half of them had been successes. A new term under the root keeps the width from
    vanishing. Both changes fade as $n$ grows.
    """
    return (
        d.roots(quadratic.rhs, "p")
        .eq(r"\frac{2n\hat p + z^2 \pm \sqrt{\Delta}}{2(n+z^2)}", "the discriminant")
        .eq(r"\frac{\hat p + \frac{z^2}{2n} \pm \frac{\sqrt{\Delta}}{2n}}{1 + \frac{z^2}{n}}", "divide through by $2n$")
    )


@topic.result(rf"{QUADRATIC} \iff p_- \le p \le p_+")
def between_the_roots(d: Derivation) -> Calculation:
    """The parabola opens upwards, so the candidates that pass form one interval."""
    return (
        d.start(QUADRATIC).iff(r"(n+z^2)(p - p_-)(p - p_+) \le 0", "factor").iff(r"p_- \le p \le p_+", "opposite signs")
    )


@topic.result(r"0 \le p_- \le \hat p \le p_+ \le 1")
def contains_the_estimate(d: Derivation) -> Calculation:
    r"""The quadratic is not negative at 0 or at 1, and not positive at $\hat p$, so there is a root on each side
    of the estimate. Unlike Wald's, this interval holds only probabilities.
    """
    return d.directly()


@topic.result("p_+ - p_- > 0")
def width_is_positive(d: Derivation) -> Calculation:
    """Nor does it ever shrink to a point."""
    return (
        d.use(discriminant_is_positive)
        .start("p_+ - p_-")
        .eq(r"\frac{\sqrt{\Delta}}{n+z^2}", "subtract the roots")
        .gt("0")
    )


@topic.example(r"[p_-, p_+] = \left[\frac12, \frac9{10}\right]")
def twelve_of_sixteen(d: Derivation) -> Calculation:
    """A test detects twelve of sixteen patients with the disease. Taking $z$ as 2, for a confidence of about
    95%, keeps the arithmetic exact. The estimate is 75%, but the data fit both a coin toss and a test that
    finds nine cases in ten.
    """
    return (
        d.at(roots, r"\hat p = \frac{12}{16}, n = 16, z = 2")
        .eq(r"\left[\frac{7/8 - 1/4}{5/4}, \frac{7/8 + 1/4}{5/4}\right]", "centre and half-width")
        .simplify()
    )


@topic.result(r"[p_-, p_+] = \left[\frac{n}{n+z^2}, 1\right]")
def all_successes(d: Derivation) -> Calculation:
    """With no failure, where Wald's interval collapses, the quadratic factors. The lower end stays below 1, and
    rises as patients are added.
    """
    return d.between_roots(quadratic.rhs, "p", r"\hat p = 1")


@topic.result(r"[p_-, p_+] = \left[0, \frac{z^2}{n+z^2}\right]")
def no_successes(d: Derivation) -> Calculation:
    """Exchanging success and failure gives the other boundary."""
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
    r"C = \sum_{k=0}^n \Pr(K = k) \cdot "
    r"\begin{cases} 1 & n(k/n - p)^2 \le z^2 p(1-p) \\ 0 & \text{otherwise} \end{cases}",
    "The exact coverage.",
)


@topic.example(r"C < 2\Phi(z) - 1", given=r"n = 10, p = \frac1{60}, z = 2")
def coverage_can_fall_short(d: Derivation) -> Calculation:
    """At this small $p$, one success is already enough to exclude it. Coverage is 85%, not 95%."""
    return (
        d.start("C")
        .eq(r"\Pr(K = 0)", "only this sample covers $p$")
        .eq(r"\left(\frac{59}{60}\right)^{10}", "ten failures")
        .lt(r"2\Phi(2) - 1", "the nominal level")
    )


topic.figure(
    "coverage",
    """
    How often each 95% interval really covers $p$, in studies of 25 patients. The curves jump because the
    count is a whole number. Wald's falls short nearly everywhere, and drops off the chart near 0 and 1.
    Wilson's stays close to the promise, with a narrow dip at each end. The exact interval of Clopper and
    Pearson never falls short, and pays for that in width.
    """,
)
