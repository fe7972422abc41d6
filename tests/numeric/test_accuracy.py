"""Errors in units of the last place, against the textbook formulas at 150 digits."""

import math

import mpmath
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import numeric

ULPS = 8
mp = mpmath.MPContext()
mp.dps = 150

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
counts = st.integers(1, 15).flatmap(lambda digits: st.integers(1, 10**digits))
cells = st.integers(0, 3) | counts.map(lambda count: count // 4)
levels = st.floats(-30, -0.001).map(lambda exponent: 10**exponent)


@st.composite
def samples(draw):
    n = draw(counts)
    few = min(n, draw(cells))
    return draw(st.sampled_from([few, n - few, n // 3])), n


def assert_close(function, arguments, true, scales=None, **options):
    """Both roads are tested: Python numbers and arrays."""
    for convert in (int, np.atleast_1d):
        got = np.ravel(function(*map(convert, arguments), **options))
        for value, wanted, scale in zip(got, true, scales or true, strict=True):
            assert abs(float(value) - wanted) <= ULPS * math.ulp(float(scale)) + 1e-120


def critical(alpha, m=1):
    return mp.sqrt(2) * mp.erfinv(1 - mp.mpf(alpha) / m)


def wilson(k, n, z):
    p = mp.mpf(k) / n
    centre, half = p + z**2 / (2 * n), z * mp.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
    return (centre - half) / (1 + z**2 / n), (centre + half) / (1 + z**2 / n)


@seeded
@given(samples(), levels)
def test_wilson(sample, alpha):
    k, n = sample
    assert_close(numeric.wilson_interval, sample, wilson(k, n, critical(alpha)), alpha=alpha)
    lower, upper = numeric.wilson_interval(k, n, alpha=alpha)
    assert 0 <= lower <= k / n <= upper <= 1


def test_wilson_always_holds_its_estimate():
    k, n = np.tril_indices(300)[::-1]
    k, n = k[1:], n[1:]
    for z in (1e-9, 1.96, 11):
        lower, upper = numeric.wilson_interval(k, n, z=z)
        assert ((lower >= 0) & (lower <= k / n) & (k / n <= upper) & (upper <= 1)).all()


@seeded
@given(samples(), levels)
def test_wald(sample, alpha):
    """An end that falls near 0 is a difference, so it is judged on the scale of the other end."""
    p = mp.mpf(sample[0]) / sample[1]
    half = critical(alpha) * mp.sqrt(p * (1 - p) / sample[1])
    assert_close(numeric.wald_interval, sample, (p - half, p + half), [p + half] * 2, alpha=alpha)


@seeded
@given(counts, levels)
def test_bounds_and_multiplicity(n, alpha):
    root = mp.mpf(alpha) ** (mp.mpf(1) / n)
    assert_close(numeric.all_success_bound, [n], [root], alpha=alpha)
    assert_close(numeric.zero_failure_bound, [n], [1 - root], alpha=alpha)
    assert_close(numeric.familywise_error, [n], [1 - (1 - mp.mpf(alpha)) ** n], alpha=alpha)
    assert_close(numeric.bonferroni_z, [n], [critical(alpha, n)], alpha=alpha)


@seeded
@given(st.tuples(cells, cells, cells, cells).filter(any), levels)
def test_paired_interval_and_variance(table, alpha):
    a, b, c, d = map(mp.mpf, table)
    n, z = a + b + c + d, critical(alpha)
    margins, cross = (a + b) * (c + d) * (a + c) * (b + d), a * d - b * c
    phi = (max(cross - n / 2, 0) if cross > 0 else cross) / mp.sqrt(margins) if margins else 0
    (down_a, up_a), (down_b, up_b) = ([abs(end - k / n) for end in wilson(k, n, z)] for k in (a + b, a + c))
    lower = (b - c) / n - mp.sqrt(down_a**2 - 2 * phi * down_a * up_b + up_b**2)
    upper = (b - c) / n + mp.sqrt(up_a**2 - 2 * phi * up_a * down_b + down_b**2)
    assert_close(numeric.paired_interval, table, (lower, upper), [max(-lower, upper)] * 2, alpha=alpha)
    assert_close(numeric.paired_variance, (*table[1:3], sum(table)), [((b + c) / n - ((b - c) / n) ** 2) / n])


def test_paired_interval_stays_between_minus_one_and_one():
    a, b, c, d = np.indices((3, 40, 40, 3)).reshape(4, -1)[:, 1:]
    for alpha in (0.5, 0.05, 1e-12):
        lower, upper = numeric.paired_interval(a, b, c, d, alpha=alpha)
        difference = (b - c) / (a + b + c + d)
        assert ((lower >= -1) & (lower <= difference) & (difference <= upper) & (upper <= 1)).all()


@seeded
@given(counts, counts)
def test_the_mcc_of_a_flawless_test_is_exactly_one(ill, well):
    assert numeric.confusion_metrics(47653039, 0, 0, 5).mcc == 1
    assert numeric.confusion_metrics(ill, 0, 0, well).mcc == 1
    assert numeric.confusion_metrics([0], [ill], [well], [0]).mcc == [-1]
