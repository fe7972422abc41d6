"""What an evaluation found. The text, the JSON and the page all show these values."""

import math
from dataclasses import dataclass, fields, is_dataclass
from typing import NamedTuple

from .margins import Verdict
from .methods import Method, proved_results

TITLES = {
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "ppv": "PPV",
    "npv": "NPV",
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "f1": "F1",
    "mcc": "MCC",
    "youden_j": "Youden's J",
    "lr_positive": "LR+",
    "lr_negative": "LR-",
    "roc_auc": "ROC-AUC",
    "average_precision": "Average precision",
}


@dataclass(frozen=True)
class Subgroup:
    column: str
    value: str

    def __str__(self) -> str:
        return f"{self.column} = {self.value}"


class Confusion(NamedTuple):
    tp: int
    fn: int
    fp: int
    tn: int


@dataclass(frozen=True)
class Estimate:
    estimate: float
    lower: float
    upper: float
    method: Method
    successes: int | None = None
    trials: int | None = None
    design_effect: float | None = None
    undefined_resamples: int | None = None


@dataclass(frozen=True)
class Comparison:
    """Model a minus model b. The adjusted figures hold for the whole family of comparisons at once."""

    a: str
    b: str
    metric: str
    subgroup: Subgroup | None
    difference: float
    lower: float
    upper: float
    lower_adjusted: float
    upper_adjusted: float
    p: float
    p_adjusted: float
    method: Method
    only_a: int | None
    only_b: int | None
    design_effect: float | None
    undefined_resamples: int | None
    margin: float | None
    verdict: Verdict | None
    favours: str | None
    conclusion: str | None


@dataclass(frozen=True)
class Section:
    """The findings for everyone, or for one subgroup."""

    subgroup: Subgroup | None
    rows: int
    patients: int
    positives: int
    negatives: int
    confusion: dict[str, Confusion]
    models: dict[str, dict[str, Estimate]]
    comparisons: list[Comparison]

    @property
    def title(self) -> str:
        return str(self.subgroup or "All patients")


@dataclass(frozen=True)
class Report:
    file: str
    alpha: float
    resamples: int
    seed: int
    aggregate: str | None
    thresholds: dict[str, float]
    notes: list[str]
    sections: list[Section]

    @property
    def comparisons(self) -> list[Comparison]:
        return [comparison for section in self.sections for comparison in section.comparisons]

    @property
    def methods(self) -> list[Method]:
        """Those that were used."""
        used = {found.method for part in self.sections for model in part.models.values() for found in model.values()}
        used |= {comparison.method for comparison in self.comparisons}
        return [method for method in Method if method in used or (method is Method.bonferroni and self.comparisons)]

    @property
    def metrics(self) -> list[str]:
        """Those that some model has."""
        return [name for name in TITLES if any(name in model for model in self.sections[0].models.values())]

    @property
    def level(self) -> str:
        return f"{100 * (1 - self.alpha):.10g}%"

    def as_json(self) -> object:
        everyone, *subgroups = (_fields(section, but="comparisons") for section in self.sections)
        return _plain(
            _fields(self, but="sections")
            | {name: value for name, value in everyone.items() if name != "subgroup"}
            | {"family_size": len(self.comparisons), "comparisons": self.comparisons, "subgroups": subgroups}
            | {"methods": {used: {"description": used.description, "results": used.results} for used in self.methods}}
            | {"definitions": {metric: proved_results(metric) for metric in self.metrics}}
        )


def _fields(record: object, but: str = "") -> dict[str, object]:
    assert is_dataclass(record)
    return {field.name: getattr(record, field.name) for field in fields(record) if field.name != but}


def _plain(value: object) -> object:
    """JSON has neither NaN nor infinity."""
    if isinstance(value, Confusion):
        return value._asdict()
    if is_dataclass(value):
        return _plain(_fields(value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else "Infinity"
    return value
