"""What to evaluate and how: the choices that are made before looking at the data."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from boxproof.errors import BoxproofError

MAX_MODELS = 12
RESAMPLES = 2000
COMPARED = ("sensitivity", "specificity", "roc_auc", "average_precision")


class Aggregate(StrEnum):
    max = "max"
    mean = "mean"


@dataclass(frozen=True)
class Plan:
    truth: str
    models: Sequence[str]
    patient: str | None
    """None if every row is another patient."""
    by: Sequence[str] = ()
    positive: str | None = None
    thresholds: Mapping[str | None, float] = field(default_factory=dict)
    """By model. The key None serves every column of scores that has no threshold of its own."""
    margins: Mapping[str | None, float] = field(default_factory=dict)
    """By metric, likewise."""
    aggregate: Aggregate | None = None
    alpha: float = 0.05
    resamples: int = RESAMPLES
    seed: int = 0

    def __post_init__(self) -> None:
        roles = [self.truth, *self.models, *self._patient_column]
        for names in (roles, self.by):
            if repeated := [name for name in names if names.count(name) > 1]:
                raise BoxproofError(f"column {repeated[0]!r} is given twice")
        if len(self.models) > MAX_MODELS:
            raise BoxproofError(f"{len(self.models)} models are given, and the limit is {MAX_MODELS}")
        if not 1e-6 <= self.alpha <= 0.5:
            raise BoxproofError(
                f"--alpha must lie between 0.000001 and 0.5, not {self.alpha}; 0.05 gives 95% intervals"
            )
        if self.resamples * self.alpha < 10:
            needed = math.ceil(10 / self.alpha)
            raise BoxproofError(f"the tails at --alpha {self.alpha} need --resamples {needed} or more")
        if not all(0 < margin < 1 for margin in self.margins.values()):
            raise BoxproofError("--margin must lie between 0 and 1; five percentage points are 0.05")
        if self.margins and len(self.models) < 2:
            raise BoxproofError("--margin judges a difference, so it needs a second --model")
        if self.aggregate and self.patient is None:
            raise BoxproofError("--aggregate needs --patient")

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys([self.truth, *self.models, *self._patient_column, *self.by]))

    @property
    def _patient_column(self) -> list[str]:
        return [] if self.patient is None else [self.patient]


def numbers_by_name(option: str, given: Iterable[str], names: Sequence[str]) -> dict[str | None, float]:
    """Read an option that is repeated as VALUE or NAME=VALUE."""
    found: dict[str | None, float] = {}
    for text in given:
        name, equals, number = text.rpartition("=")
        key = name if equals else None
        if equals and name not in names:
            raise BoxproofError(f"{option} {text}: {name!r} is not one of {', '.join(names)}")
        if key in found:
            raise BoxproofError(f"{option} is given twice; write {option} {names[0]}={number} to set one apart")
        try:
            found[key] = float(number)
        except ValueError:
            found[key] = math.nan
        if not math.isfinite(found[key]):
            raise BoxproofError(f"{option} {text}: {number!r} is not a number such as 0.5")
    return found
