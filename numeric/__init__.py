"""Statistics of diagnostic tests, as functions that are made from proved results.

A function proves its results at its first call, and their hypotheses are its argument checks. `numeric.exact`
and `numeric.precise` have the closed forms in exact and in arbitrary-precision arithmetic.

The names below are imported on first use, so that `boxproof --help` starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import exact, precise
    from .clopper_pearson import exact_interval
    from .confusion import confusion_metrics
    from .errors import ArgumentError
    from .multiplicity import bonferroni_z, familywise_error
    from .pairs import mcnemar_chi2, mcnemar_exact, paired_interval, paired_variance
    from .performance import coverage, mcnemar_power
    from .planning import sample_size
    from .proportions import all_success_bound, wald_interval, wilson_interval, zero_failure_bound
    from .ranking import average_precision, roc_auc
    from .records import ChiSquared, Interval, Metrics
    from .resampling import bootstrap_difference
    from .screening import screen

__all__ = [
    "ArgumentError", "ChiSquared", "Interval", "Metrics", "all_success_bound", "average_precision", "bonferroni_z",
    "bootstrap_difference", "confusion_metrics", "coverage", "exact", "exact_interval", "familywise_error",
    "mcnemar_chi2", "mcnemar_exact", "mcnemar_power", "paired_interval", "paired_variance", "precise", "roc_auc",
    "sample_size", "screen", "wald_interval", "wilson_interval", "zero_failure_bound",
]  # fmt: skip

_MODULES = {
    "clopper_pearson": "exact_interval",
    "confusion": "confusion_metrics",
    "errors": "ArgumentError",
    "multiplicity": "bonferroni_z familywise_error",
    "pairs": "mcnemar_chi2 mcnemar_exact paired_interval paired_variance",
    "performance": "coverage mcnemar_power",
    "planning": "sample_size",
    "proportions": "all_success_bound wald_interval wilson_interval zero_failure_bound",
    "ranking": "average_precision roc_auc",
    "records": "ChiSquared Interval Metrics",
    "resampling": "bootstrap_difference",
    "screening": "screen",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'numeric' has no attribute {name!r}")
    home = next((module for module, names in _MODULES.items() if name in names.split()), None)
    globals()[name] = (
        getattr(import_module(f".{home}", __name__), name) if home else import_module(f".{name}", __name__)
    )
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
