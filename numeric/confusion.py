"""The metrics of a confusion matrix."""

from . import sources
from .floats import float_function
from .records import Metrics, Numbers

_metrics = float_function(sources.CONFUSION, Metrics)


def confusion_metrics(tp: Numbers, fn: Numbers, fp: Numbers, tn: Numbers) -> Metrics:
    """Every metric of the four counts, which may be expected counts and so need not be whole.

    An undefined ratio is NaN, never 0. A likelihood ratio of something to nothing is infinite.

    >>> confusion_metrics(3, 1, 0, 9).lr_positive
    inf
    """
    return _metrics(tp, fn, fp, tn)  # type: ignore[no-any-return]
