"""The exact interval. SciPy proposes each end, and the proved binomial tail decides."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import sources
from .arguments import broadcast, unwrapped
from .floats import PLAIN, as_plain, float_function
from .multiplicity import ALPHA
from .records import Interval, Numbers
from .special import MAX_TRIALS, off_whole, require_countable, scipy_special

TOLERANCE = 1e-14
"""An end is accepted if it is this close to the true one, in proportion."""

Excess = Callable[..., Any]
"""A tail less its allowance, as a function of k, n, p and alpha."""
_excess_at_lower = float_function(sources.LOWER_END)
_excess_at_upper = float_function(sources.UPPER_END)


def exact_interval(k: Numbers, n: Numbers, *, alpha: Numbers = ALPHA) -> Interval:
    """The Clopper-Pearson interval for `k` successes in `n` trials. Its coverage is never below 1 - `alpha`."""
    is_plain = type(k) in PLAIN and type(n) in PLAIN and type(alpha) is float
    plain = (k, n, alpha) if is_plain else as_plain((k, n, alpha))
    return (plain and _of_one(*plain)) or _of_arrays(k, n, alpha)


def _of_one(k: Any, n: Any, alpha: Any) -> Interval | None:
    if not (0 <= k <= n and 1 <= n <= MAX_TRIALS):
        return None
    lower, upper = _guesses(scipy_special(), k + 0.0, n + 0.0, alpha)
    return Interval(
        _zero(_excess_at_lower, 1, lower, k, n, alpha) if k else 0.0,
        _zero(_excess_at_upper, -1, upper, k, n, alpha) if k < n else 1.0,
    )


def _of_arrays(k: Any, n: Any, alpha: Any) -> Interval:
    import scipy.special

    _excess_at_lower(k, n, 0.0, alpha), _excess_at_upper(k, n, 0.0, alpha)  # they check the arguments
    k, n, alpha = (array.astype(float) for array in broadcast(k=k, n=n, alpha=alpha))
    require_countable(np.max(n, initial=0))
    ends = np.zeros(k.shape), np.ones(k.shape)
    sides = (k > 0, _excess_at_lower, 1), (k < n, _excess_at_upper, -1)
    for end, guess, (sought, excess, rises) in zip(ends, _guesses(scipy.special, k, n, alpha), sides, strict=True):
        end[sought] = _zeros(excess, rises, guess[sought], k[sought], n[sought], alpha[sought])
    return Interval(*map(unwrapped, ends))


def _guesses(special: Any, k: Any, n: Any, alpha: Any) -> tuple[Any, Any]:
    lower = special.betaincinv(k, off_whole(k, n - k + 1), alpha / 2)
    return lower, special.betainccinv(k + 1, off_whole(k + 1, n - k), alpha / 2)


def _zeros(excess: Excess, rises: int, guess: NDArray[Any], k: Any, n: Any, alpha: Any) -> Any:
    """The guesses, except that those near which the excess does not change sign are found again."""
    guess = np.clip(np.nan_to_num(guess), 0, 1)
    below, above = (rises * excess(k, n, np.minimum(guess * (1 + side), 1), alpha) for side in (-TOLERANCE, TOLERANCE))
    wrong = ~((below <= 0) & (above > 0))
    points = zip(*(array[wrong].tolist() for array in (guess, k, n, alpha)), strict=True)
    guess[wrong] = [_zero(excess, rises, *point) for point in points]
    return guess


def _zero(excess: Excess, rises: int, guess: float, k: float, n: float, alpha: float) -> float:
    """Step ever further from the guess until the excess changes sign, and then bisect the last step."""
    guess = guess if 0 < guess <= 1 else 0.5
    miss = rises * excess(k, n, guess, alpha)
    if abs(miss) <= TOLERANCE * alpha:
        return guess

    def is_past(p: float) -> Any:
        return (rises * excess(k, n, p, alpha) > 0) != (miss > 0)

    near, reach = guess, TOLERANCE / 2
    while 0 < (far := guess / (1 + reach) if miss > 0 else min(guess * (1 + reach), 1.0)) < 1 and not is_past(far):
        near, reach = far, 16 * reach
    while abs(far - near) > TOLERANCE * near and near != (middle := (near + far) / 2) != far:
        near, far = (near, middle) if is_past(middle) else (middle, far)
    return near
