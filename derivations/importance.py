r"""Significant is not the same as important

A test asks whether an effect is zero. A clinic asks whether it is large enough to change a decision,
and that margin has to come from the consequences, in advance. Nor does a result that misses
significance show equivalence: for that, the whole interval must lie inside the accepted range.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic("n > 0", r"\tau > 0", r"\Delta > 0", "z > 0")
topic.approximation(
    r"Z = \frac{\Delta\sqrt n}{\tau}",
    r"The test statistic of an effect $\Delta$ whose standard error is $\tau/\sqrt n$.",
)


@topic.result(r"Z > z \iff n > \left(\frac{z\tau}{\Delta}\right)^2")
def any_effect_becomes_significant(d: Derivation) -> Calculation:
    """However small the effect and however strict the test, some sample is large enough."""
    return d.start("Z > z").unfold().iff(r"\sqrt n > \frac{z\tau}{\Delta}", "rearrange")


@topic.example(r"0 < \delta < \frac1{100}", given=r"\delta \in \left[\frac1{1000}, \frac3{1000}\right]")
def detectable_but_useless(d: Derivation) -> Calculation:
    """This interval for a gain excludes zero. It also excludes one point in a hundred, the least gain worth having."""
    return d.start("0").lt(r"\frac1{1000}").le(r"\delta").le(r"\frac3{1000}").lt(r"\frac1{100}")
