"""The method behind each figure, and the proved results that it is built on."""

from enum import StrEnum
from typing import NamedTuple

from ..formula import proved
from ..sources import built_on


class Method(StrEnum):
    wilson = "wilson"
    clustered_wilson = "clustered_wilson"
    bootstrap = "bootstrap"
    mcnemar = "mcnemar"
    clustered_mcnemar = "clustered_mcnemar"
    paired_bootstrap = "paired_bootstrap"
    bonferroni = "bonferroni"

    @property
    def caption(self) -> str:
        return _ACCOUNTS[self].caption

    @property
    def description(self) -> str:
        return _ACCOUNTS[self].description

    @property
    def results(self) -> list[str]:
        account = _ACCOUNTS[self]
        behind = (name for function in account.functions for name in built_on()[f"numeric.{function}"])
        return _proved(*account.results, *behind)


class _Account(NamedTuple):
    caption: str
    description: str
    results: tuple[str, ...]
    functions: tuple[str, ...] = ()


_ACCOUNTS = {
    Method.wilson: _Account(
        "Wilson",
        "Wilson's score interval, on the patients in the metric's own denominator. Its algebra is proved. "
        "Its coverage rests on a normal approximation.",
        ("wilson.roots",),
        ("wilson_interval",),
    ),
    Method.clustered_wilson: _Account(
        "Wilson, effective n",
        "Wilson's interval with the number of rows divided by a design effect, which is estimated from how patients "
        "differ. Where no failure is seen, a patient's rows count as copies. Its coverage is simulated, not proved.",
        ("wilson.roots", "bootstrap.design_effect"),
        ("wilson_interval",),
    ),
    Method.bootstrap: _Account(
        "bootstrap",
        "Percentiles of a bootstrap of whole patients. Each resample gains an imagined half patient of each outcome, "
        "since resampling cannot invent a failure that it never saw. Resamples in which a metric is undefined are "
        "counted and left out. Its coverage is simulated, not proved.",
        ("bootstrap.no_failure_to_resample",),
    ),
    Method.mcnemar: _Account(
        "McNemar",
        "McNemar's exact test, with Newcombe's interval for the difference: among the positives for sensitivity, and "
        "among the negatives for specificity. The discordant counts are the patients whom only the first model gets "
        "right, and only the second. The interval is approximate, so in a close case it can differ from the test.",
        ("mcnemar.exact_p_value", "mcnemar.null_law", "discordance.difference"),
        ("mcnemar_exact", "paired_interval"),
    ),
    Method.clustered_mcnemar: _Account(
        "McNemar, effective n",
        "McNemar's test and Newcombe's interval, with the counts of rows divided by the design effect of the paired "
        "difference. The test is then approximate. Its level and the interval's coverage are simulated, not proved.",
        ("mcnemar.exact_p_value", "bootstrap.design_effect", "discordance.difference"),
        ("mcnemar_exact", "paired_interval"),
    ),
    Method.paired_bootstrap: _Account(
        "paired bootstrap",
        "Both models are scored on the same resamples of whole patients. The interval and the p-value come from the "
        "standard error of the difference, by Student's t. That error is never taken to be less than one patient's "
        "share of the smaller class. Its coverage is simulated, not proved.",
        ("paired.variance",),
    ),
    Method.bonferroni: _Account(
        "Bonferroni",
        "The family is every comparison in this report, subgroups included. An adjusted p-value is multiplied by its "
        "size, and an adjusted interval divides alpha by it. Margins are judged on the adjusted interval. Each "
        "model's own intervals are not adjusted, and analyses that were tried but are not here are not counted.",
        ("multiplicity.bonferroni",),
    ),
}


def proved_results(metric: str) -> list[str]:
    """The result that defines a metric."""
    of_counts = [name for name in built_on()["numeric.confusion_metrics"] if name.endswith(f".{metric}")]
    return _proved(*of_counts or [f"curves.{metric}"])


def _proved(*names: str) -> list[str]:
    """A report names no result that has not been proved in this run."""
    return [proved(name).name for name in dict.fromkeys(names)]
