"""What the functions take, and what they refuse."""

import inspect
import math
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import numeric
from boxproof import BoxproofError
from numeric import exact, precise, sources
from numeric.arrays import BLOCK


@pytest.mark.parametrize("module", [numeric, exact, precise], ids=lambda module: module.__name__)
@pytest.mark.parametrize(
    "function, counts, options, message",
    [
        ("wilson_interval", (17, 16), {}, r"0 \le k \le n fails for k = 17"),
        ("wilson_interval", (-1, 16), {}, r"0 \le k \le n"),
        ("wilson_interval", (0, 0), {}, "fails for n = 0"),
        ("wilson_interval", (1.5, 16), {}, r"k \in \mathbb{Z}"),
        ("wilson_interval", (1, 16), {"z": -2}, "z > 0"),
        ("wilson_interval", (1, 16), {"z": math.inf}, "z "),
        ("wilson_interval", (1, 16), {"z": 2, "alpha": 0.1}, "not both"),
        ("wilson_interval", ("1", 16), {}, "k must"),
        ("wald_interval", (1, 16), {"alpha": 1}, r"0 < \alpha < 1"),
        ("all_success_bound", (3,), {"alpha": -0.5}, r"0 < \alpha < 1"),
        ("zero_failure_bound", (0,), {}, r"n \ge 1"),
        ("familywise_error", (2.5,), {}, r"M \in \mathbb{Z} fails for m = "),
        ("bonferroni_z", (None,), {}, "m must"),
        ("sample_size", (0.5, 0), {}, "h > 0 fails for half_width = 0"),
        ("mcnemar_exact", (-1, 4), {}, r"b \ge 0"),
        ("mcnemar_exact", (10**17, 10**17), {}, "above the limit"),
        ("mcnemar_chi2", (1, math.nan), {}, "c "),
        ("paired_variance", (7, 4, 10), {}, r"b + c \le n"),
        ("paired_interval", (0, 0, 0, 0), {}, "a + b + c + d > 0"),
        ("paired_interval", (5, -1, 0, 0), {}, r"b \ge 0"),
        ("confusion_metrics", (1, -2, 3, 4), {}, r"\mathrm{FN} \ge 0 fails for fn = -2"),
    ],
)
def test_a_bad_argument_is_named(module, function, counts, options, message):
    with pytest.raises(ValueError, match=re.escape(message)) as caught:
        getattr(module, function)(*counts, **options)
    assert isinstance(caught.value, BoxproofError)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: numeric.exact_interval(17, 16), r"0 \le k \le n"),
        (lambda: numeric.exact_interval(0, 0), r"n \ge 1"),
        (lambda: numeric.exact_interval(0.5, 3), r"k \in"),
        (lambda: numeric.exact_interval(1, 3, alpha=1.5), r"0 < \alpha < 1"),
        (lambda: numeric.exact_interval(1, 10**20), "above the limit"),
        (lambda: numeric.coverage("wilson", 10, 0.5), "must be a function"),
        (lambda: numeric.coverage(numeric.wald_interval, 10, 1.5), r"0 \le p \le 1"),
        (lambda: numeric.coverage(numeric.wald_interval, 10**12, 0.5), "above the limit"),
        (lambda: numeric.mcnemar_power(10, 0.7, 0.6), r"p_b + p_c \le 1"),
        (lambda: numeric.mcnemar_power(10, 0.1, 0.2, alpha=0), r"0 < \alpha < 1"),
        (lambda: numeric.wilson_interval([1, 2], [3, 4, 5]), "k (2,), n (3,)"),
        (lambda: numeric.wilson_interval([[1], [1, 2]], 3), "k is not a number or an array"),
        (lambda: numeric.wilson_interval(1, 10**400), "n is not a number or an array"),
        (lambda: numeric.wilson_interval([[1, 2], [9, 3]], 5), "k = 9, n = 5 at index 1, 0"),
        (lambda: numeric.wilson_interval(np.arange(3 * BLOCK), 2 * BLOCK), f"at index {2 * BLOCK + 1}"),
        (lambda: numeric.wilson_interval(pd.Series([1, None], dtype="Int64"), 5), "k = nan at index 1"),
        (lambda: numeric.wilson_interval(np.ma.array([1, 2], mask=[0, 1]), 5), "k = nan at index 1"),
        (lambda: exact.familywise_error(10**15), "above the limit"),
        (lambda: precise.bonferroni_z(3, digits=0), "digits must"),
    ],
)
def test_other_refusals(call, message):
    with pytest.raises(numeric.ArgumentError, match=re.escape(message)):
        call()


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int32, np.uint32, np.int64, np.uint64])
def test_integers_of_any_width_never_overflow(dtype):
    top = int(np.iinfo(dtype).max)
    table = (top // 2, top // 3, top - 1, top)
    for function, counts in [
        (numeric.confusion_metrics, table),
        (numeric.paired_interval, table),
        (numeric.wilson_interval, table[1::2]),
        (numeric.mcnemar_chi2, table[1:3]),
    ]:
        got = function(*(np.array([count], dtype) for count in counts))
        np.testing.assert_allclose(np.ravel(got), function(*counts), rtol=1e-13)


@pytest.mark.parametrize(
    "kind", [list, tuple, np.array, pd.Series, np.float32, lambda k: pd.Series(k, dtype="Int16"), pd.Index]
)
@pytest.mark.parametrize("function", ["wilson_interval", "exact_interval", "mcnemar_exact"])
def test_lists_arrays_and_columns(function, kind):
    function = getattr(numeric, function)
    np.testing.assert_array_equal(function(kind([0, 3, 14]), 14), np.transpose([function(k, 14) for k in (0, 3, 14)]))


@pytest.mark.parametrize("kind", [int, float, np.int16, np.float64, np.array, Fraction, Decimal])
def test_one_number_gives_python_floats(kind):
    interval = numeric.wilson_interval(kind(14), kind(14))
    assert interval == numeric.wilson_interval(14, 14) and {type(end) for end in interval} == {float}


def test_broadcasting():
    lower, _ = numeric.wilson_interval([[1], [2]], [5, 6, 7], alpha=[0.1, 0.05, 0.01])
    assert lower.shape == (2, 3) and lower[1, 2] == pytest.approx(numeric.wilson_interval(2, 7, alpha=0.01).lower)
    for function in (numeric.wilson_interval, numeric.exact_interval, numeric.mcnemar_chi2):
        assert function([], 5)[0].shape == (0,)


@pytest.mark.filterwarnings("error")
def test_undefined_is_nan_in_arrays_without_a_warning():
    metrics = numeric.confusion_metrics([0, 3, 0], [4, 1, 0], 0, [9, 9, 0])
    np.testing.assert_array_equal(metrics.ppv, [math.nan, 1, math.nan])
    np.testing.assert_array_equal(metrics.f1, [0, 6 / 7, math.nan])
    np.testing.assert_array_equal(metrics.lr_positive, [math.nan, math.inf, math.nan])


@pytest.mark.parametrize("name", sources.FUNCTIONS)
def test_an_editor_can_show_each_function(name):
    function = getattr(numeric, name)
    assert function.__name__ == name and function.__doc__
    assert all(p.kind != p.VAR_POSITIONAL for p in inspect.signature(function).parameters.values())


@pytest.mark.parametrize("function", [numeric.wilson_interval, numeric.exact_interval, numeric.mcnemar_exact])
def test_numpy_scalars_give_what_python_numbers_give(function):
    assert function(np.uint8(200), np.uint8(250)) == function(np.float64(200), 250) == function(200, 250)
    with pytest.raises(ValueError, match="hypothesis"):
        function(np.int8(-1), np.int8(5))
