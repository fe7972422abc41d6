"""The metrics that the page offers. Only their wording is here: the rest is read from the proved results."""

from dataclasses import dataclass

from boxproof import BoxproofError, Result
from boxproof.authoring.premises import names, relevant
from boxproof.terms import Sym
from boxproof.terms.tree import symbols

from ..cells import CELL_NAMES, CELLS, share
from ..formula import proved

AREAS = ("roc_auc", "average_precision")


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    style: str
    """How its value is written: percent or decimal."""
    question: str
    remark: str

    @property
    def is_area(self) -> bool:
        return self.name in AREAS

    @property
    def result(self) -> Result:
        return proved(f"{'curves' if self.is_area else 'confusion'}.{self.name}")

    @property
    def prevalence_result(self) -> Result:
        """An example of two prevalences that differ, or else a formula from which prevalence is absent."""
        general = proved(f"{'curves' if self.is_area else 'screening'}.{self.name}")
        for result in general.topic.results:
            if result.short_name == f"{self.name}_depends_on_prevalence":
                return proved(result.name)
        behind = (premise.statement for premise in relevant(general.topic.premises, [general.rhs]))
        if Sym("p") in names(general.rhs, *behind):
            raise BoxproofError(f"{general.place}: no result says whether {self.name} depends on prevalence")
        return general

    @property
    def depends_on_prevalence(self) -> bool:
        return self.prevalence_result.short_name != self.name

    @property
    def roles(self) -> dict[str, str]:
        """The part that each cell of the matrix plays in the formula."""
        if self.is_area:
            return {}
        above, below = share(self.name)
        parts = {cell: "numerator" if cell in above else "denominator" for cell in below}
        return parts or {CELL_NAMES[letter]: "mixed" for letter in symbols(self.result.rhs)}


METRICS = (
    Metric(
        "sensitivity", "Sensitivity", "percent",
        "Of the people with the condition, how many are flagged?",
        "Also called recall. The denominator is the top row: everyone with the condition.",
    ),
    Metric(
        "specificity", "Specificity", "percent",
        "Of the people without the condition, how many are cleared?",
        "The denominator is the bottom row: everyone without the condition.",
    ),
    Metric(
        "ppv", "PPV", "percent",
        "I was flagged. How likely is it that I have the condition?",
        "Positive predictive value, or precision. The denominator is everyone flagged.",
    ),
    Metric(
        "npv", "NPV", "percent",
        "I was cleared. How likely is it that I am free of it?",
        "Negative predictive value. The denominator is everyone cleared.",
    ),
    Metric(
        "accuracy", "Accuracy", "percent",
        "Of all the results, how many are right?",
        "The denominator is everyone, so the larger group has the larger say.",
    ),
    Metric(
        "balanced_accuracy", "Balanced acc.", "percent",
        "What would accuracy be if the groups were the same size?",
        "Balanced accuracy is the mean of sensitivity and specificity.",
    ),
    Metric(
        "f1", "F1", "decimal",
        "How far are the flagged and the affected the same people?",
        "True positives count twice, and true negatives not at all.",
    ),
    Metric(
        "mcc", "MCC", "decimal",
        "How closely does the result follow the truth?",
        "Matthews' correlation runs from −1 to 1. Its denominator holds every row and column total.",
    ),
    Metric(
        "youden_j", "Youden's J", "decimal",
        "How much more often are the affected flagged than the rest?",
        "It is sensitivity plus specificity minus 1, and 0 for a test that guesses.",
    ),
    Metric(
        "lr_positive", "LR+", "decimal",
        "By what factor does a flag multiply the odds of the condition?",
        "The positive likelihood ratio. At 1, a flag tells you nothing.",
    ),
    Metric(
        "lr_negative", "LR−", "decimal",
        "By what factor does being cleared multiply those odds?",
        "The negative likelihood ratio. The nearer to 0, the more it reassures.",
    ),
    Metric(
        "roc_auc", "ROC-AUC", "decimal",
        "How often does someone with the condition outscore someone without?",
        "A tie earns half credit. T is the sensitivity and F the false positive rate at each score.",
    ),
    Metric(
        "average_precision", "Average precision", "decimal",
        "As the threshold falls, at what precision is the average case found?",
        "T is the recall and P the precision at each score. Compare it with the prevalence.",
    ),
)  # fmt: skip

STYLES = dict.fromkeys(CELLS, "count") | {metric.name: metric.style for metric in METRICS}
