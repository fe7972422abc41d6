import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from numeric import screen


def by_definition(separation, prevalence, threshold):
    """Textbook definitions at 60 digits, with every pair of scores compared."""
    with mpmath.workdps(60):
        p, scores = mpmath.mpf(prevalence), range(1, 100)

        def law(mean):
            weights = {s: mpmath.npdf(s, mean, 18) for s in scores}
            total = sum(weights.values())
            return {s: weight / total for s, weight in weights.items()}

        def tail(shares, start):
            return sum(share for s, share in shares.items() if s >= start)

        ill, well = law(50 + mpmath.mpf(separation) / 2), law(50 - mpmath.mpf(separation) / 2)

        def precision(s):
            return p * tail(ill, s) / (p * tail(ill, s) + (1 - p) * tail(well, s))

        se, sp, ppv = tail(ill, threshold), 1 - tail(well, threshold), precision(threshold)
        npv = (1 - p) * sp / ((1 - p) * sp + p * (1 - se))
        return {
            "tp": 1000 * p * se,
            "fn": 1000 * p * (1 - se),
            "fp": 1000 * (1 - p) * (1 - sp),
            "tn": 1000 * (1 - p) * sp,
            "sensitivity": se,
            "specificity": sp,
            "ppv": ppv,
            "npv": npv,
            "accuracy": p * se + (1 - p) * sp,
            "balanced_accuracy": (se + sp) / 2,
            "f1": 2 / (1 / se + 1 / ppv),
            "mcc": mpmath.sqrt(se * sp * ppv * npv) - mpmath.sqrt((1 - se) * (1 - sp) * (1 - ppv) * (1 - npv)),
            "youden_j": se + sp - 1,
            "lr_positive": se / (1 - sp),
            "lr_negative": (1 - se) / sp,
            "roc_auc": sum(ill[a] * well[b] * (1 if a > b else 0.5) for a in scores for b in scores if a >= b),
            "average_precision": sum(ill[s] * precision(s) for s in scores),
        }


@pytest.mark.parametrize(
    "state",
    [(25, 0.1, 45), (7.5, 0.9, 2), (-44, 0.3, 61), (97, 1e-6, 99), (200, 0.5, 99), (-200, 0.01, 3), (9, 0.2, 50.5)],
)
def test_agrees_with_the_definitions(state):
    expected = {name: float(value) for name, value in by_definition(*state).items()}
    found = screen(*state)._asdict()
    # The strips' widths are differences of running totals, so an area near 0 is accurate only absolutely.
    assert found.pop("roc_auc") == pytest.approx(expected.pop("roc_auc"), abs=1e-15)
    assert found == pytest.approx(expected, rel=1e-12, abs=0)


def undefined(result):
    return {name for name, value in result._asdict().items() if math.isnan(value)}


def test_flagging_nobody_or_everybody_leaves_ratios_undefined():
    nobody, everybody = screen(20, 0.1, 100), screen(20, 0.1, 1)
    assert undefined(nobody) == {"ppv", "mcc", "lr_positive"}
    assert undefined(everybody) == {"npv", "mcc", "lr_negative"}
    assert (nobody.f1, nobody.specificity, everybody.sensitivity) == (0, 1, 1)


def test_a_score_with_no_information():
    blind = screen(0, 0.3, 40)
    assert (blind.roc_auc, blind.average_precision, blind.mcc) == pytest.approx((0.5, 0.3, 0), abs=1e-14)


def test_other_kinds_of_number_are_computed_in_double_precision():
    assert screen(np.float32(30), Fraction(1, 4), np.uint8(50)) == screen(30, 0.25, 50)


@pytest.mark.parametrize(
    ("state", "blamed"),
    [
        ((30, 0, 50), "prevalence"),
        ((30, 1, 50), "prevalence"),
        ((30, math.nan, 50), "prevalence"),
        ((30, 0.1, 0), "threshold"),
        ((30, 0.1, 101), "threshold"),
        ((math.inf, 0.1, 50), "separation"),
        (([10, 30], 0.1, 50), "separation must be one number"),
        ((30, "0.1", 50), "prevalence"),
    ],
)
def test_senseless_arguments_are_named(state, blamed):
    with pytest.raises(ValueError, match=blamed):
        screen(*state)
