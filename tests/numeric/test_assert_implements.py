"""`assert_implements` passes `numeric`, and catches faulty code at its simplest."""

import math
import re

import pytest

import boxproof
import numeric
from boxproof.testing import assert_implements

STATISTICS = boxproof.load("statistics")


@pytest.mark.parametrize(
    "function, result, options",
    [
        (numeric.wilson_interval, "stable.wilson_interval", {}),
        (numeric.wald_interval, "stable.wald_interval", {"abs_tol": 1e-15}),
        (numeric.all_success_bound, "exact_bounds.all_success_bound", {}),
        (numeric.zero_failure_bound, "exact_bounds.zero_failure_bound", {}),
        (numeric.familywise_error, "multiplicity.familywise_error", {}),
        (numeric.bonferroni_z, "stable.critical_value", {"examples": 15}),
        (numeric.mcnemar_exact, "mcnemar.exact_p_value", {"largest": 100}),
        (lambda b, c: numeric.mcnemar_chi2(b, c).statistic, "mcnemar.chi_squared", {}),
        (numeric.paired_variance, "stable.paired_variance", {}),
        (lambda tp, fn, fp: numeric.confusion_metrics(tp, fn, fp, 7).f1, "confusion.f1", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_numeric_implements_its_results(function, result, options):
    assert_implements(function, STATISTICS[result], **{"rel_tol": 1e-14, "examples": 40, **options})


def textbook_wilson(k, n, z):
    p = k / n
    centre, half = p + z * z / (2 * n), z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    return (centre - half) / (1 + z * z / n), (centre + half) / (1 + z * z / n)


def test_an_end_that_misses_one_by_a_hair_is_found_at_the_smallest_count():
    first = next(n for n in range(1, 99) if textbook_wilson(n, n, 1.96)[1] != 1)
    with pytest.raises(AssertionError, match=rf"textbook_wilson\(k={first}, n={first}, z=1.96\)"):
        assert_implements(textbook_wilson, STATISTICS["stable.wilson_interval"], given="k = n, z = 1.96")
    assert_implements(
        textbook_wilson, STATISTICS["stable.wilson_interval"], given="k = n, z = 1.96", exact_at=(), examples=40
    )


@pytest.mark.parametrize(
    "function, result, report",
    [
        (
            lambda b, c: (abs(b - c) - 1) ** 2 / (b + c),
            "mcnemar.chi_squared",
            "(b=0, c=1)\n    returned 0.0\n    should be 1.0",
        ),
        (lambda b, c, n: (b - c) / n if b < 30 else 0, "discordance.difference", "(b=30, c=0, n=30)"),
        (lambda n, p: p * p * (1 - p) / (n * p), "proportion.variance", "(n=1, p=0.0) raised ZeroDivisionError"),
        (lambda n, alpha: math.nan, "exact_bounds.all_success_bound", "returned nan"),
        (lambda p_hat, n, z: (0, 0, 1), "wilson.roots", "gave 3 values, and the formula has 2"),
    ],
)
def test_faults_are_reported(function, result, report):
    with pytest.raises(AssertionError, match=re.escape(report)):
        assert_implements(function, STATISTICS[result])


def test_parameters_can_have_other_names_and_kinds():
    def patients(share, /, unrelated=None, *, width, z):
        return z * z * share * (1 - share) / width**2

    assert_implements(patients, "planning.sample_size", letters={"share": "p", "width": "h"}, examples=30)


@pytest.mark.parametrize(
    "function, result, options, message",
    [
        (lambda x: 1, "wilson.roots", {}, "a formula in (p_hat, z, n), but the function takes (x)"),
        (lambda: 1, "wilson.width_is_positive", {}, "is not an equation"),
        (numeric.mcnemar_exact, "mcnemar.exact_p_value", {"given": "q > 1"}, "mentions q"),
        (numeric.mcnemar_exact, "mcnemar.exact_p_value", {"given": "b < 0", "examples": 5}, "no arguments were found"),
    ],
)
def test_a_test_that_could_check_nothing_is_an_error(function, result, options, message):
    with pytest.raises(boxproof.BoxproofError, match=re.escape(message)):
        assert_implements(function, STATISTICS[result], **options)
