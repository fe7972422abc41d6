"""How well scores rank: the sums curves.roc_auc and curves.average_precision, computed by sorting each class once."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arguments import numbers
from .errors import ArgumentError

Scores = NDArray[np.floating | np.integer]


def roc_auc(truth: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a positive scores higher than a negative, with half credit for a tie.

    `truth` holds 0 and 1, or booleans. The result is NaN unless both classes occur.

    >>> roc_auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    positives, negatives = sorted_classes(truth, scores)
    pairs = len(positives) * len(negatives)
    if not pairs:
        return math.nan
    if len(positives) <= len(negatives):  # Searching costs most, so search for the smaller class.
        return _twice_the_wins(positives, negatives) / (2 * pairs)
    return (2 * pairs - _twice_the_wins(negatives, positives)) / (2 * pairs)


def average_precision(truth: ArrayLike, scores: ArrayLike) -> float:
    """The mean precision at which a positive is found. Tied scores enter together.

    `truth` holds 0 and 1, or booleans. The result is NaN unless both classes occur.

    >>> average_precision([0, 1, 0, 1], [0.1, 0.3, 0.4, 0.3])
    0.6666666666666666
    """
    positives, negatives = sorted_classes(truth, scores)
    if not (len(positives) and len(negatives)):
        return math.nan
    starts = np.flatnonzero(np.r_[True, positives[1:] != positives[:-1]])
    found = len(positives) - starts
    false_alarms = len(negatives) - negatives.searchsorted(positives[starts])
    entering = np.diff(starts, append=len(positives))
    return float((found / (found + false_alarms) * entering).sum() / len(positives))


def sorted_classes(truth: ArrayLike, scores: ArrayLike) -> tuple[Scores, Scores]:
    """The scores of the positives and of the negatives, each ascending."""
    is_positive, values = checked(truth, scores)
    positives, negatives = values.compress(is_positive), values.compress(~is_positive)
    positives.sort()
    negatives.sort()
    return positives, negatives


def checked(truth: ArrayLike, scores: ArrayLike) -> tuple[NDArray[np.bool_], Scores]:
    """Both as arrays, or an ArgumentError that names the broken hypothesis."""
    labels, values = _column(truth, "truth"), _column(scores, "scores")
    if len(labels) != len(values):
        raise ArgumentError(f"truth and scores must have one length, not {len(labels)} and {len(values)}")
    is_positive = labels.astype(bool, copy=False)
    if labels is not is_positive and (strays := labels != is_positive).any():
        raise ArgumentError(f"truth must be 0 or 1, but truth[{strays.argmax()}] is {labels[strays.argmax()]}")
    if (missing := np.isnan(values)).any():
        raise ArgumentError(f"scores must be numbers, but scores[{missing.argmax()}] is NaN")
    return is_positive, values


def _column(given: ArrayLike, name: str) -> Scores:
    values = numbers(name, given)  # Integers stay integers: floats would tie the large ones.
    if values.ndim != 1:
        raise ArgumentError(f"{name} must have one dimension, not the shape {values.shape}")
    return values


def _twice_the_wins(these: Scores, those: Scores) -> int:
    below = those.searchsorted(these)
    tied = those.take(below, mode="clip") == these
    ties = those.searchsorted(these[tied], "right") - below[tied]
    return 2 * int(below.sum()) + int(ties.sum())
