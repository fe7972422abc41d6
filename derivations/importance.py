r"""Significant is not the same as important

A test asks whether an effect is zero. A clinic asks whether it is large enough to change a decision, and that
margin has to come from the consequences, in advance.

The mistake can be made in reverse, too. A result that misses significance does not show that two models are
equivalent: the study may just have been small. For equivalence the whole interval must lie inside the
accepted range, and for non-inferiority its lower end must clear the accepted loss.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic("n > 0", r"\tau > 0", r"\Delta > 0", "z > 0")
topic.approximation(
    r"Z = \frac{\Delta\sqrt n}{\tau}",
    r"The test statistic of an effect $\Delta$ whose standard error is $\tau/\sqrt n$.",
)


@topic.result(r"Z > z \iff n > \left(\frac{z\tau}{\Delta}\right)^2")
def any_effect_becomes_significant(d: Derivation) -> Calculation:
    """However small the effect and however strict the test, some sample is large enough. A small p-value may
    therefore say more about $n$ than about the effect.
    """
    return d.start("Z > z").unfold().iff(r"\sqrt n > \frac{z\tau}{\Delta}", "rearrange")


@topic.example(r"0 < \delta < \frac1{100}", given=r"\delta \in \left[\frac1{1000}, \frac3{1000}\right]")
def detectable_but_useless(d: Derivation) -> Calculation:
    r"""Suppose that the interval for a gain $\delta$ runs from 0.1 to 0.3 percentage points, and that the least
    gain worth having is one point. The study shows both that the gain is real and that it is too small to
    matter.
    """
    return (
        d.start("0")
        .lt(r"\frac1{1000}")
        .le(r"\delta", "the lower end")
        .le(r"\frac3{1000}", "the upper end")
        .lt(r"\frac1{100}", "the least useful gain")
    )
