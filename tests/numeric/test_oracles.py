"""Against enumeration with fractions, root finding with mpmath, and published figures."""

import math
from fractions import Fraction as F

import mpmath
import numpy as np
import pytest
import scipy.special
from hypothesis import given, settings
from hypothesis import strategies as st

import numeric
from numeric import exact

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=30)
samples = st.integers(1, 40).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))
levels = st.sampled_from([0.05, 0.01, 0.5, 1e-9])
mp = mpmath.MPContext()
mp.dps = 30


def mass(k, n, p):
    return math.comb(n, k) * p**k * (1 - p) ** (n - k)


def crossing(function, low, high):
    return float(mp.findroot(function, (mp.mpf(low), mp.mpf(high)), solver="bisect", maxsteps=120, verify=False))


def p_value(b, c):
    """The chance of a split at least as uneven."""
    m = b + c
    return sum(mass(j, m, F(1, 2)) for j in range(m + 1) if abs(2 * j - m) >= abs(b - c))


@seeded
@given(samples, st.floats(0.1, 8))
def test_wilson_ends_are_where_the_score_reaches_z(sample, z):
    k, n = sample
    estimate = mp.mpf(k) / n

    def score(p):
        return abs(estimate - p) - z * mp.sqrt(p * (1 - p) / n)

    inside = mp.mpf(10) ** -20
    ends = (crossing(score, 0, estimate - inside) if k else 0, crossing(score, estimate + inside, 1) if k < n else 1)
    assert numeric.wilson_interval(k, n, z=z) == pytest.approx(ends, rel=2e-15, abs=0)


@settings(seeded, max_examples=12)
@given(samples, levels)
def test_exact_ends_are_where_a_tail_reaches_half_alpha(sample, alpha):
    k, n = sample
    lower = crossing(lambda p: sum(mass(j, n, p) for j in range(k, n + 1)) - alpha / 2, 0, 1) if k else 0
    upper = crossing(lambda p: sum(mass(j, n, p) for j in range(k + 1)) - alpha / 2, 0, 1) if k < n else 1
    for counts in (k, np.int64(k)):
        assert numeric.exact_interval(counts, n, alpha=alpha) == pytest.approx((lower, upper), rel=2e-14, abs=0)


def test_exact_interval_of_a_rare_event_in_a_huge_sample():
    k, n = 1000, 200_000_000
    lower, upper = map(mp.mpf, numeric.exact_interval(k, n))
    assert float(sum(mass(j, n, lower) for j in range(k))) == pytest.approx(0.975, rel=1e-12)
    assert float(sum(mass(j, n, upper) for j in range(k + 1))) == pytest.approx(0.025, rel=1e-11)


@pytest.mark.parametrize(("k", "n", "alpha"), [(4, 375_632_814, 0.4), (12, 905_994_481, 1e-23), (30, 10**6, 0.05)])
def test_exact_interval_keeps_its_digits_for_a_few_events_in_millions(k, n, alpha):
    def at_most(count, p):
        return sum(mass(j, n, mp.mpf(p)) for j in range(count + 1))

    for counts in (k, np.int64(k)):
        lower, upper = numeric.exact_interval(counts, n, alpha=alpha)
        with mp.workdps(70):
            assert 1 - at_most(k - 1, lower * (1 - 1e-13)) < alpha / 2 < 1 - at_most(k - 1, lower * (1 + 1e-13))
        assert at_most(k, upper * (1 + 1e-12)) < alpha / 2 < at_most(k, upper * (1 - 1e-12))


def test_a_sample_size_takes_fractions_as_they_are():
    assert numeric.sample_size(F(1, 3), F(1, 3), z=3) == 18
    assert numeric.sample_size([F(1, 3), F(1, 2)], F(1, 3), z=3).tolist() == [18, 21]


@pytest.mark.parametrize("guess", [0.9, 1e-200, 0.0, 1.0, math.nan])
def test_a_wrong_proposal_from_scipy_is_put_right(monkeypatch, guess):
    right = numeric.exact_interval([0, 3, 10], 10)
    for name in ("betaincinv", "betainccinv"):
        monkeypatch.setattr(scipy.special, name, lambda a, b, level: np.full(a.shape, guess))
    np.testing.assert_allclose(numeric.exact_interval([0, 3, 10], 10), right, rtol=2e-14)


@seeded
@given(st.integers(0, 90), st.integers(0, 90))
def test_mcnemar_against_enumeration(b, c):
    assert exact.mcnemar_exact(b, c) == p_value(b, c)
    for got in (numeric.mcnemar_exact(b, c), numeric.mcnemar_exact([b], [c])[0]):
        assert got == pytest.approx(float(p_value(b, c)), rel=0 if b + c <= 64 else 1e-13, abs=0)


@seeded
@given(st.lists(st.sampled_from([-1, 0, 1]), min_size=1, max_size=30))
def test_paired_variance_is_the_variance_of_the_mean_difference(differences):
    n = len(differences)
    mean = F(sum(differences), n)
    expected = sum((difference - mean) ** 2 for difference in differences) / n**2
    assert exact.paired_variance(differences.count(1), differences.count(-1), n) == expected


@seeded
@given(st.tuples(*[st.integers(1, 20)] * 4))
def test_metrics_against_the_patients_themselves(cells):
    truth, flagged = np.repeat([1, 1, 0, 0], cells), np.repeat([1, 0, 1, 0], cells)
    se, sp = flagged[truth == 1].mean(), 1 - flagged[truth == 0].mean()
    ppv, npv = truth[flagged == 1].mean(), 1 - truth[flagged == 0].mean()
    expected = numeric.Metrics(
        se, sp, ppv, npv, (truth == flagged).mean(), (se + sp) / 2, 2 / (1 / se + 1 / ppv),
        np.corrcoef(truth, flagged)[0, 1], se + sp - 1, se / (1 - sp), (1 - se) / sp,
    )  # fmt: skip
    assert numeric.confusion_metrics(*cells) == pytest.approx(expected, abs=1e-12)


@seeded
@given(st.integers(1, 40), st.integers(0, 61), st.sampled_from(["wilson_interval", "wald_interval", "exact_interval"]))
def test_coverage_against_enumeration(n, step, name):
    interval, p = getattr(numeric, name), step / 61
    expected = sum(mass(k, n, F(p)) for k in range(n + 1) if interval(k, n).lower <= p <= interval(k, n).upper)
    assert numeric.coverage(interval, n, p) == pytest.approx(float(expected), rel=1e-13)


def test_coverage_over_a_grid_and_in_a_large_sample():
    assert numeric.coverage(numeric.exact_interval, [[5], [30]], np.linspace(0, 1, 21)).min() >= 0.95
    assert numeric.coverage(numeric.wilson_interval, 10**7, 0.3, alpha=0.1) == pytest.approx(0.9, abs=1e-4)


@seeded
@given(st.integers(1, 18), st.integers(0, 4), st.integers(0, 4), st.sampled_from([1 / 16, 0.05, 0.3]))
def test_power_against_enumeration(n, gains, losses, alpha):
    p_b, p_c = F(gains, 8), F(losses, 8)
    expected = sum(
        math.comb(n, b) * math.comb(n - b, c) * p_b**b * p_c**c * (1 - p_b - p_c) ** (n - b - c)
        for b in range(n + 1)
        for c in range(n - b + 1)
        if p_value(b, c) <= alpha
    )
    assert numeric.mcnemar_power(n, p_b, p_c, alpha=alpha) == pytest.approx(float(expected), rel=1e-12, abs=0)


def test_power_under_the_null_stays_below_alpha():
    sizes = numeric.mcnemar_power([10, 100, 10**5], 0.2, 0.2)
    assert (sizes <= 0.05).all() and sizes[-1] > 0.049


def test_figures_from_newcombe_1998():
    assert numeric.wilson_interval(15, 148) == pytest.approx((0.0624, 0.1605), abs=5e-5)
    assert numeric.exact_interval(15, 148) == pytest.approx((0.0578, 0.1617), abs=5e-5)
    assert numeric.paired_interval(20, 12, 2, 16) == pytest.approx((0.0562, 0.3292), abs=5e-5)


def test_sample_size_takes_decimals_as_typed():
    assert math.ceil(2**2 * 0.95 * (1 - 0.95) / 0.05**2) == 77
    for p in (0.95, np.float32(0.95)):
        size = numeric.sample_size(p, 0.05, z=2)
        assert size == 76 and type(size) is int
    assert numeric.sample_size([0.5, 0.9], [[0.05], [0.1]]).tolist() == [[385, 139], [97, 35]]
