r"""One screen in different populations

Fix a screen by its sensitivity and specificity, and let the prevalence $p$ vary. Some metrics describe
the screen, and stay put. Others describe its use in one population, and move a great deal. In practice
the mix of mild and severe cases changes with the population too, and then even sensitivity moves.
"""

from boxproof import Calculation, Derivation, Result, Topic

from . import confusion
from .confusion import FN, FP, PPV, SE, SP, TN, TP

topic = Topic("N > 0", "0 < p < 1", rf"0 \le {SE} \le 1", rf"0 \le {SP} \le 1")
topic.define("N_+ = Np", "The expected numbers with the condition and without it, among $N$ people.")
topic.define("N_- = N(1-p)")
POSITIVE, NEGATIVE = rf"{SE}\,p + (1 - {SP})(1-p)", rf"{SP}\,(1-p) + (1 - {SE})\,p"


@topic.result(rf"{TP} = Np\,{SE}")
def tp(d: Derivation) -> Calculation:
    """Cases that are flagged. These are expected counts, so they need not be whole."""
    return d.start(rf"N_+\,{SE}")


@topic.result(rf"{FN} = Np\,(1 - {SE})")
def fn(d: Derivation) -> Calculation:
    """Cases that are missed."""
    return d.start(f"N_+ - {TP}")


@topic.result(rf"{TN} = N(1-p)\,{SP}")
def tn(d: Derivation) -> Calculation:
    """Healthy people who are cleared."""
    return d.start(rf"N_-\,{SP}")


@topic.result(rf"{FP} = N(1-p)(1 - {SP})")
def fp(d: Derivation) -> Calculation:
    """False alarms. When the condition is rare, they are drawn from nearly everyone."""
    return d.start(f"N_- - {TN}")


@topic.result(f"{TP} + {FN} + {FP} + {TN} = N")
def counts_add_up(d: Derivation) -> Calculation:
    """Everyone is in exactly one cell."""
    return d.start(f"{TP} + {FN} + {FP} + {TN}").eq("N_+ + N_-", "class by class").unfold().simplify()


def from_counts(d: Derivation, metric: Result) -> Calculation:
    """A metric of the confusion matrix, at the expected counts."""
    return d.start(metric.rhs, "from the counts")


topic.text("First, the metrics that are free of prevalence: $p$ cancels from each.")


@topic.result(rf"\frac{{{TP}}}{{{TP} + {FN}}} = {SE}")
def sensitivity(d: Derivation) -> Calculation:
    """It looks only inside one class, so the size of that class cannot matter."""
    return from_counts(d, confusion.sensitivity).unfold().simplify("cancel")


@topic.result(rf"\frac{{{TN}}}{{{FP} + {TN}}} = {SP}")
def specificity(d: Derivation) -> Calculation:
    """Likewise for the other class."""
    return from_counts(d, confusion.specificity).unfold().simplify("cancel")


@topic.result(rf"\mathrm{{BA}} = \frac{{{SE} + {SP}}}{{2}}")
def balanced_accuracy(d: Derivation) -> Calculation:
    """Anything built from those two alone is free of prevalence too."""
    return from_counts(d, confusion.balanced_accuracy)


@topic.result(f"J = {SE} + {SP} - 1")
def youden_j(d: Derivation) -> Calculation:
    """It is zero for any screen that ignores the patient."""
    return from_counts(d, confusion.youden_j)


@topic.result(rf"\mathrm{{LR}}_+ = \frac{{{SE}}}{{1 - {SP}}}", given=f"{SP} < 1")
def lr_positive(d: Derivation) -> Calculation:
    """The weight of evidence in a positive screen."""
    return from_counts(d, confusion.lr_positive)


@topic.result(rf"\mathrm{{LR}}_- = \frac{{1 - {SE}}}{{{SP}}}", given=f"{SP} > 0")
def lr_negative(d: Derivation) -> Calculation:
    """The weight of evidence in a negative one."""
    return from_counts(d, confusion.lr_negative)


topic.text("The others keep $p$.")


@topic.result(rf"{PPV} = \frac{{{SE}\,p}}{{{POSITIVE}}}", given=f"{POSITIVE} > 0")
def ppv(d: Derivation) -> Calculation:
    """Counting gives Bayes' rule."""
    return from_counts(d, confusion.ppv).unfold()


@topic.result(rf"\mathrm{{NPV}} = \frac{{{SP}\,(1-p)}}{{{NEGATIVE}}}", given=f"{NEGATIVE} > 0")
def npv(d: Derivation) -> Calculation:
    """For a rare condition this is near 1, even if the screen is useless."""
    return from_counts(d, confusion.npv).unfold()


@topic.result(rf"\frac{{{PPV}}}{{1 - {PPV}}} = \mathrm{{LR}}_+ \cdot \frac{{p}}{{1-p}}")
def post_test_odds(d: Derivation) -> Calculation:
    """In odds, Bayes' rule is one multiplication: what was known, times the evidence."""
    return d.start(rf"\frac{{{PPV}}}{{1 - {PPV}}}").eq(rf"\frac{{{TP}}}{{{FP}}}", "among the flagged").unfold()


@topic.result(rf"\frac{{\partial}}{{\partial p}} {PPV} > 0", given=f"{SE} > 0, {SP} < 1")
def ppv_rises_with_prevalence(d: Derivation) -> Calculation:
    """The same positive screen means more where the condition is commoner."""
    slope = rf"\frac{{{SE}\,(1 - {SP})}}{{({POSITIVE})^2}}"
    return d.start(rf"\frac{{\partial}}{{\partial p}} {PPV}").eq(slope, "the quotient rule").gt("0")


@topic.result(rf"\mathrm{{Acc}} = p\,{SE} + (1-p)\,{SP}")
def accuracy(d: Derivation) -> Calculation:
    """A mean weighted by prevalence. At 1%, flagging nobody is 99% accurate."""
    return from_counts(d, confusion.accuracy).unfold()


@topic.result(rf"F_1 = \frac{{2\,{SE}\,p}}{{p + {POSITIVE}}}")
def f1(d: Derivation) -> Calculation:
    """It inherits the dependence from precision."""
    return from_counts(d, confusion.f1).unfold()


@topic.result(
    rf"\mathrm{{MCC}} = ({SE} + {SP} - 1)\sqrt{{\frac{{p(1-p)}}{{q(1-q)}}}}", given=[f"q = {POSITIVE}", "0 < q < 1"]
)
def mcc(d: Derivation) -> Calculation:
    """With $q$ the share flagged, this is Youden's $J$ scaled by the two spreads."""
    return from_counts(d, confusion.mcc)


topic.text(
    "To see that $p$ really matters in each, take a screen with 90% sensitivity and 80% specificity "
    "from 5% prevalence, on the left, to 50%, on the right."
)
SCREEN = rf"{SE} = 0.9, {SP} = 0.8"


def at_two_prevalences(metric: Result) -> str:
    rare, common = (metric.formula(f"{SCREEN}, p = {p}, q = {q}") for p, q in (("0.05", "0.235"), ("0.5", "0.55")))
    return rf"{rare} \ne {common}"


@topic.example(at_two_prevalences(ppv))
def ppv_depends_on_prevalence(d: Derivation) -> Calculation:
    """PPV goes from 19% to 82%."""
    return d.directly()


@topic.example(at_two_prevalences(npv))
def npv_depends_on_prevalence(d: Derivation) -> Calculation:
    """NPV goes from 99% to 89%."""
    return d.directly()


@topic.example(at_two_prevalences(accuracy))
def accuracy_depends_on_prevalence(d: Derivation) -> Calculation:
    """Accuracy goes from 80.5% to 85%."""
    return d.directly()


@topic.example(at_two_prevalences(f1))
def f1_depends_on_prevalence(d: Derivation) -> Calculation:
    """$F_1$ goes from 0.32 to 0.86."""
    return d.directly()


@topic.example(at_two_prevalences(mcc))
def mcc_depends_on_prevalence(d: Derivation) -> Calculation:
    """MCC goes from 0.36 to 0.70."""
    return d.directly()
