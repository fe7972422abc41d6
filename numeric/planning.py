"""How many patients a given precision needs."""

import numpy as np

from . import exact
from .arguments import broadcast, unwrapped
from .multiplicity import ALPHA, critical_value
from .records import Numbers, Value


def sample_size(p: Numbers, half_width: Numbers, *, alpha: Numbers = ALPHA, z: Numbers | None = None) -> Value:
    """The least whole number of patients that gives a proportion near `p` this half-width, by the normal approximation.

    Decimals count as they are typed, so a size that is whole on paper is not pushed up by rounding.

    >>> sample_size(0.95, 0.05, z=2)
    76
    """
    values = {"p": p, "half_width": half_width, "z": critical_value(alpha, z)}
    arrays = broadcast(**values)
    for place, value in enumerate(values.values()):
        if (given := np.asarray(value)).dtype == object:  # a fraction must not pass through a float
            arrays[place] = np.broadcast_to(given, arrays[place].shape)
    points = zip(*(array.flat for array in arrays), strict=True)
    sizes = [int(exact.sample_size(share, width, z=critical)) for share, width, critical in points]
    return unwrapped(np.array(sizes, dtype=None if sizes else int).reshape(arrays[0].shape))
