r"""What a bootstrap can and cannot do

Many metrics have no handy formula for their variance. A bootstrap does without one: it imitates running the
study again, by drawing from the patients in hand. So it must draw what the study drew.

1. Draw as many patients as the study had, with replacement.
2. Keep all the images of each, and both models' predictions for them.
3. Compute the metric, or the difference, just as for the real data.
4. Repeat many times, and report how many resamples left the metric undefined.

With the predictions fixed, this measures only the luck of the test set. It does not measure what another
training run would change, or what another hospital would.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic(r"m \in \mathbb{Z}", r"m \ge 1", r"n \in \mathbb{Z}", r"n \ge 1")
topic.exchangeable("Y_j", "The $m$ rows of one patient, whose order does not matter.")
topic.define(r"v = \operatorname{Var}(Y_1)", "The variance of one row.")
topic.define(r"\rho = \frac{\operatorname{Cov}(Y_1, Y_2)}{v}", "The correlation of two rows of one patient.")


@topic.result(
    r"\operatorname{Var}\left(\frac1m \sum_{j=1}^m Y_j\right) = \frac vm \cdot (1 + (m-1)\rho)", given="v > 0"
)
def design_effect(d: Derivation) -> Calculation:
    """Independent rows would give the variance $v/m$. Resampling rows in place of patients assumes just that,
    and misses the second factor. With ten images a patient and a correlation of one half the factor is 5.5,
    and the interval comes out less than half as wide as it should be.
    """
    return (
        d.start(r"\operatorname{Var}\left(\frac1m \sum_{j=1}^m Y_j\right)")
        .eq(r"\frac{1}{m^2} \sum_{j=1}^m \sum_{k=1}^m \operatorname{Cov}(Y_j, Y_k)", "bilinearity")
        .eq(r"\frac{mv + m(m-1)\rho v}{m^2}", "count the pairs")
    )


@topic.result(
    r"\frac{\sum_{i=1}^n w_i x_i}{\sum_{i=1}^n w_i} = 1", given=[r"w_i \ge 0", r"\sum_{i=1}^n w_i > 0", "x_i = 1"]
)
def no_failure_to_resample(d: Derivation) -> Calculation:
    """Case $i$ is drawn $w_i$ times, and was detected if $x_i$ is 1.

    If every case was detected, every resample that holds a case has sensitivity 1. The interval is one point,
    because a bootstrap cannot invent a failure that it never saw. Use Wilson's interval or an exact bound.
    """
    return (
        d.start(r"\frac{\sum_{i=1}^n w_i x_i}{\sum_{i=1}^n w_i}")
        .eq(r"\frac{\sum_{i=1}^n w_i}{\sum_{i=1}^n w_i}", "no failure")
        .eq("1")
    )
