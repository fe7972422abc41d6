"""The geometry of the page's plots. The template draws them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..ranking import sorted_classes
from ..resampling import Floats
from .cohort import Cohort

SIDE = 300
"""The side of a curve's square."""
_LEVELS = 600
"""A curve keeps up to this many thresholds from each class, which is finer than it is drawn."""


@dataclass(frozen=True)
class Axis:
    """A linear scale whose ends are round numbers."""

    ticks: list[float]

    @classmethod
    def covering(cls, values: Iterable[float]) -> "Axis":
        finite = [value for value in values if math.isfinite(value)] or [0.0, 1.0]
        low, high = min(finite), max(finite)
        rough = (high - low) / 5 or 0.1
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = math.floor(round(low / step, 9))
        last = max(math.ceil(round(high / step, 9)), first + 1)
        return cls([round(step * index, 12) for index in range(first, last + 1)])

    def place(self, value: float) -> str:
        return self.length(value - self.ticks[0])

    def length(self, distance: float) -> str:
        return f"{100 * distance / (self.ticks[-1] - self.ticks[0]):.2f}%"


def curves(cohort: Cohort) -> dict[str, dict[str, str]]:
    """The SVG points of the ROC and precision-recall curves of each model that has scores."""
    found: dict[str, dict[str, str]] = {"roc_auc": {}, "average_precision": {}}
    for name, model in cohort.models.items():
        classes = sorted_classes(cohort.truth, model.values)
        if model.threshold is None or not all(map(len, classes)):
            continue
        kept = [scores[:: math.ceil(len(scores) / _LEVELS)] for scores in classes]
        levels = np.unique(np.concatenate([*kept, *(scores[-1:] for scores in classes)]))[::-1]
        # Just above a level and at it, so that a tie is one straight piece even where levels are left out.
        tp, fp = (
            len(scores) - np.column_stack([scores.searchsorted(levels, "right"), scores.searchsorted(levels)]).ravel()
            for scores in classes
        )
        recall = tp / len(classes[0])
        found["roc_auc"][name] = _points(fp / len(classes[1]), recall)
        # Steps, since the area under them is the average precision.
        entered = np.flatnonzero(np.diff(tp)) + 1
        edges = np.column_stack([recall[entered - 1], recall[entered]]).ravel()
        found["average_precision"][name] = _points(edges, np.repeat(tp[entered] / (tp + fp)[entered], 2))
    return found


def _points(x: Floats, y: Floats) -> str:
    return " ".join(dict.fromkeys(f"{SIDE * a:.1f},{SIDE * (1 - b):.1f}" for a, b in zip(x, y, strict=True)))
