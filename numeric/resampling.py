"""The bootstrap of whole patients.

A resample only changes how often each patient counts. So the scores are sorted once, and a metric
becomes a function of the patients' weights, evaluated for a block of resamples at a time.
"""

import math
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .ranking import Scores, checked

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Statistic = Callable[[Floats], Floats]
"""From weights, with a row for each patient and a column for each resample, to a value for each resample."""

BLOCK = 16
"""Resamples at a time: enough for vector instructions, few enough for the cache."""


class Difference(NamedTuple):
    """A's metric minus B's, its interval, the two-sided p-value, and the number of resamples that had no value."""

    estimate: float
    lower: float
    upper: float
    p: float
    undefined: int


def bootstrap_difference(
    truth: ArrayLike,
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    *,
    patients: ArrayLike,
    metric: Literal["roc_auc", "average_precision"] = "roc_auc",
    resamples: int = 2000,
    alpha: float = 0.05,
    seed: int = 0,
) -> Difference:
    """Compare two models on the same rows, by drawing whole patients with both models' scores together.

    `patients` names the patient of each row. The interval is the percentile interval. The p-value is twice
    the share of resamples on the far side of zero, and never below 2 / (resamples + 1). A resample that
    holds one class only is left out of both, and counted in `undefined`.

    A bootstrap cannot invent what it never saw: if both models rank perfectly, the interval is [0, 0].
    """
    if metric not in WEIGHTED:
        raise ValueError(f"metric must be {' or '.join(WEIGHTED)}, not {metric!r}")
    if not 0 < alpha < 1:
        raise ValueError(f"alpha must satisfy 0 < alpha < 1, not {alpha}")
    if not isinstance(resamples, int | np.integer) or resamples < 1:
        raise ValueError(f"resamples must be a positive integer, not {resamples!r}")
    (is_positive, a), (_, b) = checked(truth, scores_a), checked(truth, scores_b)
    owners = _numbered(patients, len(is_positive))
    if is_positive.all() or not is_positive.any():
        return Difference(math.nan, math.nan, math.nan, math.nan, resamples)

    of_a, of_b = (WEIGHTED[metric](is_positive, scores, owners) for scores in (a, b))
    count = int(owners.max()) + 1
    everyone = np.ones((count, 1))
    estimate = (of_a(everyone) - of_b(everyone)).item()
    blocks = draw_weights(count, resamples, np.random.default_rng(seed))
    drawn = np.concatenate([of_a(weights) - of_b(weights) for weights in blocks])
    defined = drawn[~np.isnan(drawn)]
    if not len(defined) or count == 1:  # One patient shows nothing of how patients vary.
        return Difference(estimate, math.nan, math.nan, math.nan, resamples - len(defined))
    lower, upper = np.quantile(defined, [alpha / 2, 1 - alpha / 2]).tolist()
    beyond_zero = int(min((defined <= 0).sum(), (defined >= 0).sum()))
    p = min(1.0, 2 * (beyond_zero + 1) / (len(defined) + 1))
    return Difference(estimate, lower, upper, p, resamples - len(defined))


def draw_weights(patients: int, resamples: int, rng: np.random.Generator) -> Iterator[Floats]:
    """How often each patient is drawn, in blocks of resamples."""
    for done in range(0, resamples, BLOCK):
        weights = np.empty((patients, min(BLOCK, resamples - done)))
        for column in weights.T:
            column[:] = np.bincount(rng.integers(patients, size=patients), minlength=patients)
        yield weights


def weighted_roc_auc(truth: NDArray[np.bool_], scores: Scores, patients: Indices) -> Statistic:
    """ROC-AUC as a function of the weights of the patients, who are numbered from 0."""
    positives, negatives = scores[truth], np.sort(scores[~truth])
    # Positives that no negative separates win the same pairs, so they share a step.
    places = negatives.searchsorted(positives) + negatives.searchsorted(positives, "right")
    _, first, step = np.unique(places, return_index=True, return_inverse=True)
    levels = positives[first]
    # A negative loses half a pair from the step that reaches it, and the other half from the step that passes it.
    reached, passed = (levels.searchsorted(scores[~truth], side) for side in ("left", "right"))
    halves = np.r_[reached, passed], np.tile(patients[~truth], 2)
    tally = _tally(len(levels) + 1, patients, (step, patients[truth]), halves)

    def statistic(weights: Floats) -> Floats:
        on_step, halves_lost = tally(weights)
        beaten = _running_total(halves_lost)
        return _ratio(np.einsum("ij,ij->j", on_step, beaten), np.einsum("ij->j", on_step) * beaten[-1])

    return statistic


def weighted_average_precision(truth: NDArray[np.bool_], scores: Scores, patients: Indices) -> Statistic:
    """Average precision as a function of the weights of the patients, who are numbered from 0."""
    levels = np.unique(scores[truth])
    step = len(levels) - levels.searchsorted(scores, "right")  # From the top; the last step is below every positive.
    positives = step[truth], patients[truth]
    tally = _tally(len(levels) + 1, patients, positives, positives, (step, patients))

    def statistic(weights: Floats) -> Floats:
        entering, *totalled = tally(weights)
        found, flagged = map(_running_total, totalled)
        has_negatives = flagged[-1] > found[-1]
        # Until something is flagged nothing enters, so the precision there is left at 0.
        precision = np.divide(found, np.maximum(flagged, 1, out=flagged), out=flagged)
        return _ratio(np.einsum("ij,ij->j", entering, precision), found[-1] * has_negatives)

    return statistic


WEIGHTED = {"roc_auc": weighted_roc_auc, "average_precision": weighted_average_precision}


def _tally(steps: int, patients: Indices, *kinds: tuple[Indices, Indices]) -> Callable[[Floats], Floats]:
    """From weights to the weight on each step, for each kind of row. A kind gives its rows' steps and patients."""
    from scipy.sparse import csr_array  # Here, so that importing numeric stays quick.

    places = np.concatenate([kind * steps + step for kind, (step, _) in enumerate(kinds)])
    owners = np.concatenate([owner for _, owner in kinds])
    matrix = csr_array((np.ones(len(places)), (places, owners)), shape=(len(kinds) * steps, int(patients.max()) + 1))
    return lambda weights: np.asarray(matrix @ weights).reshape(len(kinds), steps, -1)


def _running_total(values: Floats) -> Floats:
    """Down each column, in place. Read as complex numbers, two columns are summed in the time of one."""
    columns = values if values.shape[1] % 2 else values.view(np.complex128)
    columns.cumsum(axis=0, out=columns)
    return values


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.where(below > 0, below, np.nan)


def _numbered(patients: ArrayLike, rows: int) -> Indices:
    names = np.asarray(patients)
    if names.shape != (rows,):
        raise ValueError(f"patients must name the patient of each of the {rows} rows, not have the shape {names.shape}")
    try:
        # NaN differs from itself. In a list of text, NumPy would have spelt it "nan".
        as_given = np.asarray(patients, object) if names.dtype.kind == "U" else names
        if (as_given == as_given).all():
            return np.unique(names, return_inverse=True)[1]
    except TypeError:
        pass
    raise ValueError("patients must be all numbers or all text, with none missing")
