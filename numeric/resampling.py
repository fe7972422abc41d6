"""The bootstrap of whole patients.

A resample only changes how often each patient counts. So the scores are sorted once, and a metric
becomes a function of the patients' weights, evaluated for a block of resamples at a time. Counts are
kept in the narrowest integers that can hold them, since the time goes on moving them through memory.
"""

import math
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import ArgumentError
from .ranking import Scores, checked

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Counts = NDArray[np.unsignedinteger]
Statistic = Callable[[Counts], Floats]
"""From weights, with a row for each patient and a column for each resample, to a value for each resample.

A column adds up to the number of patients.
"""

BLOCK = 32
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
        raise ArgumentError(f"metric must be {' or '.join(WEIGHTED)}, not {metric!r}")
    if not 0 < alpha < 1:
        raise ArgumentError(f"alpha must satisfy 0 < alpha < 1, not {alpha}")
    if not isinstance(resamples, int | np.integer) or resamples < 1:
        raise ArgumentError(f"resamples must be a positive integer, not {resamples!r}")
    (is_positive, a), (_, b) = checked(truth, scores_a), checked(truth, scores_b)
    owners = _numbered(patients, len(is_positive))
    if is_positive.all() or not is_positive.any():
        return Difference(math.nan, math.nan, math.nan, math.nan, resamples)

    of_a, of_b = (WEIGHTED[metric](is_positive, scores, owners) for scores in (a, b))
    count = int(owners.max()) + 1
    everyone = np.ones((count, 1), np.uint8)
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


def draw_weights(patients: int, resamples: int, rng: np.random.Generator) -> Iterator[Counts]:
    """How often each patient is drawn, in blocks of resamples."""
    for done in range(0, resamples, BLOCK):
        size = min(BLOCK, resamples - done)
        weights = np.zeros((patients, size), np.min_scalar_type(patients))
        for column, drawn in zip(weights.T, rng.integers(patients, size=(size, patients)), strict=True):
            np.add.at(column, drawn, weights.dtype.type(1))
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

    def statistic(weights: Counts) -> Floats:
        on_step, halves_lost = tally(weights)
        beaten = _running_total(halves_lost)
        pairs = np.einsum("ij->j", on_step).astype(float) * beaten[-1]
        return _ratio(np.einsum("ij,ij->j", on_step, beaten, dtype=float), pairs)

    return statistic


def weighted_average_precision(truth: NDArray[np.bool_], scores: Scores, patients: Indices) -> Statistic:
    """Average precision as a function of the weights of the patients, who are numbered from 0."""
    levels = np.unique(scores[truth])
    step = len(levels) - levels.searchsorted(scores, "right")  # From the top; the last step is below every positive.
    tally = _tally(len(levels) + 1, patients, (step[truth], patients[truth]), (step, patients))

    def statistic(weights: Counts) -> Floats:
        entering, passing = tally(weights)
        found, flagged = _running_total(entering), _running_total(passing)
        has_negatives = flagged[-1] > found[-1]
        # Until something is flagged nothing enters, so the precision there is left at 0.
        precision = found / np.maximum(flagged, 1, out=flagged)
        return _ratio(np.einsum("ij,ij->j", entering, precision), found[-1] * has_negatives)

    return statistic


WEIGHTED = {"roc_auc": weighted_roc_auc, "average_precision": weighted_average_precision}


def _tally(steps: int, patients: Indices, *kinds: tuple[Indices, Indices]) -> Callable[[Counts], Counts]:
    """From weights to the weight on each step, for each kind of row. A kind gives its rows' steps and patients."""
    from scipy.sparse import csr_array  # Here, so that importing numeric stays quick.

    places = np.concatenate([kind * steps + step for kind, (step, _) in enumerate(kinds)])
    owners = np.concatenate([owner for _, owner in kinds])
    count = int(patients.max()) + 1
    # No total can pass that of a resample in which every draw is the patient with the most rows.
    most_rows = max(int(np.bincount(owner).max(initial=1)) for _, owner in kinds)
    ones = np.ones(len(places), np.min_scalar_type(count * most_rows))
    matrix = csr_array((ones, (places, owners)), shape=(len(kinds) * steps, count))
    return lambda weights: np.asarray(matrix @ weights).reshape(len(kinds), steps, -1)


def _running_total(counts: Counts) -> Counts:
    """Down each column. No total overflows, so neighbouring columns can be added as one 64-bit number."""
    packed = counts if counts[0].nbytes % 8 else counts.view(np.uint64)
    return packed.cumsum(axis=0, dtype=packed.dtype).view(counts.dtype)


def _ratio(above: Floats, below: Floats | Counts) -> Floats:
    return above / np.where(below > 0, below, np.nan)


def _numbered(patients: ArrayLike, rows: int) -> Indices:
    names = np.asarray(patients)
    if names.shape != (rows,):
        raise ArgumentError(
            f"patients must name the patient of each of the {rows} rows, not have the shape {names.shape}"
        )
    try:
        # NaN differs from itself. In a list of text, NumPy would have spelt it "nan", and 1 as "1".
        if (names == (np.asarray(patients, object) if names.dtype.kind == "U" else names)).all():
            return np.unique(names, return_inverse=True)[1]
    except TypeError:
        pass
    raise ArgumentError("patients must be all numbers or all text, with none missing")
