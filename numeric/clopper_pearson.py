"""The exact interval. SciPy proposes each end, and the proved binomial tail decides."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import sources
from .arguments import broadcast, unwrapped
from .floats import PLAIN, float_function
from .multiplicity import ALPHA
from .records import Interval, Numbers
from .special import MAX_TRIALS, require_countable, scipy_special

TOLERANCE = 1e-14
"""An end is accepted if it is this close to the true one, in proportion."""

_excess_at_lower = float_function(sources.LOWER_END)
_excess_at_upper = float_function(sources.UPPER_END)


def exact_interval(k: Numbers, n: Numbers, *, alpha: Numbers = ALPHA) -> Interval:
    """The Clopper-Pearson interval for `k` successes in `n` trials. Its coverage is never below 1 - `alpha`."""
    if type(k) in PLAIN and type(n) in PLAIN and type(alpha) is float and (found := _quickly(k, n, alpha)):
        return found
    from scipy.special import betainccinv, betaincinv

    _excess_at_lower(k, n, 0.0, alpha), _excess_at_upper(k, n, 0.0, alpha)  # they check the arguments
    k, n, alpha = (array.astype(float) for array in broadcast(k=k, n=n, alpha=alpha))
    require_countable(np.max(n, initial=0))
    lower, upper = np.zeros(k.shape), np.ones(k.shape)
    for end, sought, excess, rises, guess in (
        (lower, k > 0, _excess_at_lower, 1, betaincinv(k, n - k + 1, alpha / 2)),
        (upper, k < n, _excess_at_upper, -1, betainccinv(k + 1, n - k, alpha / 2)),
    ):
        end[sought] = _zero(excess, rises, guess[sought], k[sought], n[sought], alpha[sought])
    return Interval(unwrapped(lower), unwrapped(upper))


def _quickly(k: Any, n: Any, alpha: float) -> Interval | None:
    """SciPy's answer for one count, if both tails come out right there."""
    if not 0 <= k <= n <= MAX_TRIALS:
        return None
    special, slack = scipy_special(), TOLERANCE * alpha
    lower = special.betaincinv(k + 0.0, n - k + 1.0, alpha / 2) if k else 0.0
    upper = special.betainccinv(k + 1.0, n - k + 0.0, alpha / 2) if k < n else 1.0
    if (
        0 <= lower < upper <= 1
        and (abs(_excess_at_lower(k, n, lower, alpha)) <= slack or k == 0)
        and (abs(_excess_at_upper(k, n, upper, alpha)) <= slack or k == n)
    ):
        return Interval(lower, upper)
    return None


def _zero(excess: Callable[..., Any], rises: int, guess: NDArray[Any], *counts_and_alpha: NDArray[Any]) -> Any:
    """The guesses, except that those near which the excess does not change sign are found again by bisection."""

    def is_beyond(p: NDArray[Any], among: Any) -> Any:
        k, n, alpha = (array[among] for array in counts_and_alpha)
        return rises * excess(k, n, p, alpha) > 0

    guess = np.clip(np.nan_to_num(guess), 0, 1)
    below, above = guess * (1 - TOLERANCE), np.minimum(guess * (1 + TOLERANCE), 1)
    wrong = is_beyond(below, ...) | ~is_beyond(above, ...)
    # Positive floats are in the order of their bits, so halving those ends within 62 steps.
    low, high = (np.full(wrong.sum(), end).view(np.int64) for end in (0.0, 1.0))
    while (high - low > 1).any():
        middle = (low + high) // 2
        beyond = is_beyond(middle.view(float), wrong)
        low, high = np.where(beyond, low, middle), np.where(beyond, middle, high)
    guess[wrong] = (low if rises > 0 else high).view(float)
    return guess
