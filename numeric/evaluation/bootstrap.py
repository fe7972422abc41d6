"""Intervals for the metrics that are not proportions, from one bootstrap of patients that all models share.

Resampling cannot invent a failure that it never saw, so alone it would give a flawless model the interval
[1, 1]. As in Jeffreys' interval for a proportion, each resample therefore gains an imagined patient of
each outcome, whose weight is random with mean one half. Their effect fades as the sample grows.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from .. import confusion_metrics
from ..ranking import average_precision, roc_auc
from ..resampling import WEIGHTED, Floats, Indices, draw_weights
from .cohort import Cohort
from .methods import Method
from .proportions import typical_size
from .report import Estimate

OF_COUNTS = ("balanced_accuracy", "f1", "mcc", "youden_j", "lr_positive", "lr_negative")
OF_SCORES = {"roc_auc": roc_auc, "average_precision": average_precision}
MAX_UNITS = 5000
"""More patients than this are dealt at random into this many bundles. Bundles are independent as patients are."""


@dataclass(frozen=True)
class Draws:
    """A metric in the sample, and in each resample as drawn and with the imagined patients."""

    estimate: float
    plain: Floats
    smoothed: Floats
    patients: float
    """The effective number in the smaller class."""

    def percentiles(self, alpha: float) -> Estimate:
        defined = self.smoothed[~np.isnan(self.plain)]
        lower = upper = math.nan
        if len(defined):
            ends = np.quantile(defined, [alpha / 2, 1 - alpha / 2]).tolist()
            lower, upper = min(ends[0], self.estimate), max(ends[1], self.estimate)
        undefined = len(self.plain) - len(defined)
        return Estimate(self.estimate, lower, upper, Method.bootstrap, undefined_resamples=undefined)

    def __sub__(self, other: "Draws") -> "PairedDraws":
        differences = self.plain - other.plain
        defined = differences[~np.isnan(differences)]
        # Two flawless models never differ in a resample. Yet one more patient could part them by this much.
        error = max(float(defined.std(ddof=1)), 1 / self.patients) if len(defined) > 1 else math.nan
        freedom = max(self.patients - 1, 1)
        return PairedDraws(self.estimate - other.estimate, error, freedom, len(differences) - len(defined))


@dataclass(frozen=True)
class PairedDraws:
    """A difference. Bonferroni's tails lie beyond the last resample, so this uses Student's t, not percentiles."""

    estimate: float
    standard_error: float
    freedom: float
    undefined: int

    def interval(self, alpha: float) -> tuple[float, float]:
        half_width = -stdtrit(self.freedom, alpha / 2) * self.standard_error
        lower, upper = np.clip([self.estimate - half_width, self.estimate + half_width], -1, 1).tolist()
        return lower, upper

    def p_value(self) -> float:
        return float(2 * stdtr(self.freedom, -abs(self.estimate) / self.standard_error))


def resample(cohort: Cohort, cells: dict[str, Indices], resamples: int, seed: int) -> dict[str, dict[str, Draws]]:
    """Draws by model and metric. `cells` has each model's tp, fn, fp and tn, with a column for each patient."""
    rng = np.random.default_rng(seed)
    units = min(cohort.size, MAX_UNITS)
    unit_of = rng.permutation(cohort.size) % units
    tallies = {name: np.array([np.bincount(unit_of, cell, units) for cell in four]) for name, four in cells.items()}
    statistics = {
        (name, metric): weighted(cohort.truth, model.values, unit_of[cohort.patients])
        for name, model in cohort.models.items()
        if model.threshold is not None
        for metric, weighted in WEIGHTED.items()
    }
    counts: dict[str, list[Floats]] = {name: [] for name in cells}
    areas: dict[tuple[str, str], list[Floats]] = {key: [] for key in statistics}
    for weights in draw_weights(units, resamples, rng):
        for name, tally in tallies.items():
            counts[name].append(np.einsum("ij,jk->ik", tally, weights))
        for key, statistic in statistics.items():
            areas[key].append(statistic(weights))

    classes = cohort.count(cohort.truth), cohort.count(~cohort.truth)
    sizes = [typical_size(rows) for rows in classes]
    patients = min(int(rows.sum()) / size for rows, size in zip(classes, sizes, strict=True))
    draws: dict[str, dict[str, Draws]] = {name: {} for name in cells}
    for name, blocks in counts.items():
        drawn = np.hstack(blocks)
        imagined = rng.gamma(0.5, size=drawn.shape) * np.repeat(sizes, 2)[:, None]
        variants = [confusion_metrics(*four) for four in (cells[name].sum(axis=1), drawn, drawn + imagined)]
        for metric in OF_COUNTS:
            observed, plain, smoothed = (getattr(variant, metric) for variant in variants)
            draws[name][metric] = Draws(float(observed), plain, smoothed, patients)
    for (name, metric), blocks in areas.items():
        observed, plain = OF_SCORES[metric](cohort.truth, cohort.models[name].values), np.concatenate(blocks)
        success, failure = rng.gamma(0.5, size=(2, resamples))
        smoothed = (patients * plain + success) / (patients + success + failure)
        draws[name][metric] = Draws(observed, plain, smoothed, patients)
    return draws
