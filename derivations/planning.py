r"""Planning a study

Precision is the width of an interval. Power is the chance of rejecting a stated null hypothesis when a
stated alternative is true. A study can have one without the other, so plan for each. The formulas here
are for precision, away from 0 and 1, and they are guides and not guarantees.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic("n > 0", "z > 0", "h > 0", "0 < p < 1", real=r"\pi")
HALF_WIDTH = r"h = z\sqrt{\frac{p(1-p)}{n}}"
topic.approximation(HALF_WIDTH, "The half-width of the interval, by the normal approximation.")


@topic.result(r"n = \frac{z^2 p(1-p)}{h^2}")
def sample_size(d: Derivation) -> Calculation:
    """Choose the half-width that you can live with, guess $p$, and round the answer up. Halving the width takes
    four times the patients.
    """
    return d.solve(HALF_WIDTH, "n")


@topic.result(r"p(1-p) \le \frac14")
def largest_variance(d: Derivation) -> Calculation:
    """The guess may be wrong, so look for the worst case. The hardest proportion to pin down is one half."""
    return (
        d.start("p(1-p)")
        .eq(r"\frac14 - \left(p - \frac12\right)^2", "complete the square")
        .le(r"\frac14", "a square is not negative")
    )


@topic.result(r"n \le \frac{z^2}{4h^2}")
def conservative_sample_size(d: Derivation) -> Calculation:
    """So this many patients are enough, whatever $p$ turns out to be."""
    return (
        d.use(largest_variance)
        .start("n")
        .rewrite(sample_size, "the sample size")
        .le(r"\frac{z^2}{4h^2}", "the largest variance")
    )


topic.assume(
    r"N_+ \sim \operatorname{Binomial}(N, \pi)", r"The cases among $N$ consecutive patients, at prevalence $\pi$."
)


@topic.result(r"\mathbb{E}[N_+] = N\pi")
def expected_cases(d: Derivation) -> Calculation:
    """For sensitivity only these patients count: at a prevalence of 2%, a hundred cases take five thousand
    patients. And that is an average. About half of such cohorts will fall short of it.
    """
    return d.expectation("N_+")
