r"""The confusion matrix and its metrics

A screen sorts people into four cells: true and false positives, and true and false negatives.

| People | Flagged | Cleared |
|---|---|---|
| With the condition | $\mathrm{TP}$ | $\mathrm{FN}$ |
| Without it | $\mathrm{FP}$ | $\mathrm{TN}$ |

Each metric asks its own question of them, and the denominator says whom the question is about. Where a
denominator is zero the metric is undefined, which is not the same as being zero.
"""

from boxproof import Calculation, Derivation, Topic

TP, FN, FP, TN = (rf"\mathrm{{{cell}}}" for cell in ("TP", "FN", "FP", "TN"))
SE, SP, PPV = r"\mathrm{Se}", r"\mathrm{Sp}", r"\mathrm{PPV}"
ILL, WELL, FLAGGED, CLEARED = f"{TP} + {FN}", f"{FP} + {TN}", f"{TP} + {FP}", f"{FN} + {TN}"

topic = Topic(rf"{TP}, {FN}, {FP}, {TN} \ge 0")
topic.define(f"N = {ILL} + {WELL}", "Everyone who was screened.")


def share(d: Derivation, part: str, group: str) -> Calculation:
    """The chance of being in a cell, given a group that holds it."""
    return d.start(rf"\frac{{{part}/N}}{{({group})/N}}", "a conditional probability").simplify("cancel $N$")


@topic.result(rf"{SE} = \frac{{{TP}}}{{{ILL}}}", given=f"{ILL} > 0")
def sensitivity(d: Derivation) -> Calculation:
    """Of those with the condition, how many are flagged?"""
    return share(d, TP, ILL)


@topic.result(rf"{SP} = \frac{{{TN}}}{{{WELL}}}", given=f"{WELL} > 0")
def specificity(d: Derivation) -> Calculation:
    """Of those without it, how many are cleared?"""
    return share(d, TN, WELL)


@topic.result(rf"{PPV} = \frac{{{TP}}}{{{FLAGGED}}}", given=f"{FLAGGED} > 0")
def ppv(d: Derivation) -> Calculation:
    """Of those flagged, how many have the condition?"""
    return share(d, TP, FLAGGED)


@topic.result(rf"\mathrm{{NPV}} = \frac{{{TN}}}{{{CLEARED}}}", given=f"{CLEARED} > 0")
def npv(d: Derivation) -> Calculation:
    """Of those cleared, how many are free of it?"""
    return share(d, TN, CLEARED)


@topic.result(rf"\mathrm{{Acc}} = \frac{{{TP} + {TN}}}{{{ILL} + {WELL}}}", given=f"{ILL} + {WELL} > 0")
def accuracy(d: Derivation) -> Calculation:
    """How many of all the answers are right? When one class is rare, ignoring it scores well."""
    return d.start(rf"\frac{{{TP}}}{{N}} + \frac{{{TN}}}{{N}}", "the two ways to be right")


@topic.result(rf"\mathrm{{BA}} = \frac12\left(\frac{{{TP}}}{{{ILL}}} + \frac{{{TN}}}{{{WELL}}}\right)")
def balanced_accuracy(d: Derivation) -> Calculation:
    """What would accuracy be if the two classes were equally common?"""
    return d.start(rf"\frac{{{SE} + {SP}}}{{2}}", "equal weights")


@topic.result(rf"J = \frac{{{TP}\,{TN} - {FP}\,{FN}}}{{({ILL})({WELL})}}")
def youden_j(d: Derivation) -> Calculation:
    """How much more often are those with the condition flagged than those without?"""
    return d.start(f"{SE} + {SP} - 1").unfold()


@topic.result(rf"\mathrm{{LR}}_+ = \frac{{{TP}\,({WELL})}}{{{FP}\,({ILL})}}", given=f"{FP} > 0")
def lr_positive(d: Derivation) -> Calculation:
    """By what factor does a positive screen multiply the odds of the condition?"""
    return d.start(rf"\frac{{{SE}}}{{1 - {SP}}}", "the chance of a flag, ill over well")


@topic.result(rf"\mathrm{{LR}}_- = \frac{{{FN}\,({WELL})}}{{{TN}\,({ILL})}}", given=f"{TN} > 0")
def lr_negative(d: Derivation) -> Calculation:
    """By what factor does a negative screen multiply them?"""
    return d.start(rf"\frac{{1 - {SE}}}{{{SP}}}", "the chance of no flag, ill over well")


@topic.result(rf"F_1 = \frac{{2\,{TP}}}{{2\,{TP} + {FP} + {FN}}}", given=f"{TP} + {FP} + {FN} > 0")
def f1(d: Derivation) -> Calculation:
    """How far do the flagged and the affected overlap? True negatives do not enter at all."""
    return d.start(rf"\frac{{2\,{TP}}}{{({FLAGGED}) + ({ILL})}}", "the overlap, over the mean size")


@topic.result(rf"F_1 = \frac{{2}}{{1/{PPV} + 1/{SE}}}", given=f"{TP} > 0")
def f1_is_a_harmonic_mean(d: Derivation) -> Calculation:
    """So it is pulled towards the worse of precision and recall."""
    return d.start("F_1").unfold().eq(rf"\frac{{2}}{{({FLAGGED})/{TP} + ({ILL})/{TP}}}", "divide by the overlap")


@topic.result(rf"\frac{{\partial}}{{\partial {TN}}} F_1 = 0")
def f1_ignores_true_negatives(d: Derivation) -> Calculation:
    """Clearing any number of healthy people earns it nothing."""
    return d.start(rf"\frac{{\partial}}{{\partial {TN}}} F_1").compute()


@topic.result("F_1 = 0", given=f"{FN} > 0")
def f1_without_positive_screens(d: Derivation) -> Calculation:
    """If nobody is flagged, precision is undefined, but this is not: there were cases to find."""
    return d.at(f1, f"{TP} = 0, {FP} = 0").simplify()


MARGINS = [f"{margin} > 0" for margin in (ILL, WELL, FLAGGED, CLEARED)]


# Each pair of margins is multiplied first, so that in floating point too the value stays in [-1, 1].
@topic.result(
    rf"\mathrm{{MCC}} = \frac{{{TP}\,{TN} - {FP}\,{FN}}}{{\sqrt{{({FLAGGED})({CLEARED}) \cdot ({ILL})({WELL})}}}}",
    given=MARGINS,
)
def mcc(d: Derivation) -> Calculation:
    """How well are the screen and the truth correlated?"""
    covariance = rf"\frac{{{TP}}}{{N}} - \frac{{{FLAGGED}}}{{N}} \cdot \frac{{{ILL}}}{{N}}"
    spreads = rf"\sqrt{{({FLAGGED})({CLEARED})/N^2}}\,\sqrt{{({ILL})({WELL})/N^2}}"
    return d.start(rf"\frac{{{covariance}}}{{{spreads}}}", "the correlation of two indicators")


@topic.result(r"-1 \le \mathrm{MCC} \le 1")
def mcc_is_a_correlation(d: Derivation) -> Calculation:
    """It reaches 1 only with no error, and $-1$ only with no right answer."""
    return d.directly()


CELLS = ((TP, ILL, FLAGGED), (FN, ILL, CLEARED), (FP, WELL, FLAGGED), (TN, WELL, CLEARED))
for number, (_, row, column) in enumerate(CELLS, 1):
    topic.define(
        f"m_{number} = ({row})({column})/N",
        "" if number > 1 else "The count expected in each cell if the screen were blind.",
    )
topic.define(
    r"\chi^2 = " + " + ".join(rf"\frac{{({cell} - m_{k})^2}}{{m_{k}}}" for k, (cell, _, _) in enumerate(CELLS, 1)),
    "Pearson's statistic.",
)


@topic.result(r"\mathrm{MCC}^2 = \frac{\chi^2}{N}")
def mcc_and_chi_squared(d: Derivation) -> Calculation:
    """It is the strength of the association that Pearson's test detects, with the sample size taken out."""
    return d.directly()
