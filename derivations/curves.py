r"""ROC and precision-recall curves

A threshold gives one point. Lowering it through all $L$ distinct scores, from the highest down, traces
a curve, and tied scores enter together. The two areas summarise how well the score ranks. Neither
chooses a threshold, and neither says whether the score is a calibrated probability.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic(r"L \in \mathbb{Z}", r"L \ge 1", "0 < p < 1")
topic.assume(r"a_i, b_i \ge 0", "The shares of the positives and of the negatives that have the $i$-th highest score.")
topic.define(r"T_i = \sum_{j=1}^i a_j", "The sensitivity, or recall, with the threshold at that score.")
topic.define(r"F_i = \sum_{j=1}^i b_j", "The false positive rate there.")
topic.define(r"P_i = \frac{p\,T_i}{p\,T_i + (1-p)F_i}", "The precision there, by Bayes' rule at prevalence $p$.")
BLIND = ["b_i = a_i", "a_i > 0", r"\sum_{i=1}^L a_i = 1"]


@topic.result(r"\mathrm{AUC} = \sum_{i=1}^L (F_i - F_{i-1})\frac{T_{i-1} + T_i}{2}")
def roc_auc(d: Derivation) -> Calculation:
    """Draw one positive and one negative. The chance that the positive scores higher, with half credit for a tie,
    is the area of the trapezoids under the ROC curve. Prevalence does not appear.
    """
    return d.start(r"\sum_{i=1}^L b_i T_{i-1} + \frac12 \sum_{i=1}^L b_i a_i", "higher, plus half of the ties").eq(
        r"\sum_{i=1}^L b_i \left(T_{i-1} + \frac{a_i}{2}\right)", "width times mean height"
    )


@topic.result(r"\mathrm{AP} = \sum_{i=1}^L (T_i - T_{i-1}) P_i", given="a_i > 0")
def average_precision(d: Derivation) -> Calculation:
    """The mean precision at which a positive is found is the area under steps, not under trapezoids."""
    return d.start(r"\sum_{i=1}^L a_i P_i", "the mean over the positives")


@topic.result(r"\sum_{i=1}^L a_i \left(T_{i-1} + \frac{a_i}{2}\right) = \frac{T_L^2}{2}")
def half_of_all_pairs(d: Derivation) -> Calculation:
    """Each term is the growth of $T_i^2/2$ from one threshold to the next, so the sum telescopes."""
    return d.directly()


@topic.result(r"\mathrm{AUC} = \frac12", given=BLIND)
def blind_roc_auc(d: Derivation) -> Calculation:
    """A score with one law in both classes wins half of its comparisons."""
    return (
        d.use(half_of_all_pairs)
        .start(r"\mathrm{AUC}")
        .eq(r"\sum_{i=1}^L a_i \left(T_{i-1} + \frac{a_i}{2}\right)", "the laws agree")
        .eq(r"\frac{T_L^2}{2}", "half of all pairs")
    )


@topic.result(r"\mathrm{AP} = p", given=BLIND)
def blind_average_precision(d: Derivation) -> Calculation:
    """Its precision is the prevalence at every threshold. So AP must be read against $p$, not against one half."""
    return d.start(r"\mathrm{AP}").eq(r"\sum_{i=1}^L a_i p", "the laws agree")


@topic.example(r"\mathrm{AP} = \frac{p}{2} + \frac{p}{1+p}", given=r"L = 2, a_i = \frac12, b_i = \frac{2i-1}{4}")
def average_precision_depends_on_prevalence(d: Derivation) -> Calculation:
    """With two score levels that carry some information, AP rises with $p$ and the ROC curve does not move."""
    return d.directly()
