"""The proved statements, `exact`, `precise` and the floats all tell one story."""

import doctest
import importlib
from fractions import Fraction as F
from pathlib import Path

import mpmath
import pytest
import sympy

import boxproof
import numeric
from boxproof.terms.to_sympy import Bridge
from boxproof.terms.tree import is_op
from numeric import exact, precise, sources
from numeric.formula import formula

ROOT = sympy.sqrt(95)
EXAMPLES = [
    ("wilson.twelve_of_sixteen", "wilson_interval", (12, 16), {"z": 2}, (F(1, 2), F(9, 10))),
    ("wilson.ten_of_ten", "wilson_interval", (10, 10), {"z": 2}, (F(5, 7), 1)),
    ("wilson.hundred_of_hundred", "wilson_interval", (100, 100), {"z": 2}, (F(25, 26), 1)),
    ("wilson.none_of_twenty", "wilson_interval", (0, 20), {"z": 2}, (0, F(1, 6))),
    ("wald.one_of_twenty", "wald_interval", (1, 20), {"z": 2}, ((5 - ROOT) / 100, (5 + ROOT) / 100)),
    ("mcnemar.first_study", "mcnemar_exact", (12, 4), {}, (F(2517, 32768),)),
    ("mcnemar.second_study", "mcnemar_exact", (8, 0), {}, (F(1, 128),)),
]
CALLS = [
    ("wilson_interval", (81, 263), {}),
    ("wilson_interval", (1, 10), {"alpha": 1e-30}),
    ("wald_interval", (81, 263), {"alpha": 0.01}),
    ("all_success_bound", (59,), {}),
    ("zero_failure_bound", (30,), {"alpha": 0.1}),
    ("sample_size", (0.9, 0.03), {}),
    ("mcnemar_exact", (70, 41), {}),
    ("mcnemar_chi2", (12, 4), {}),
    ("paired_variance", (12, 4, 100), {}),
    ("paired_interval", (20, 12, 2, 16), {"z": 2}),
    ("paired_interval", (1, 9, 7, 2), {"z": 2}),
    ("paired_interval", (0, 0, 5, 3), {"z": 2}),
    ("familywise_error", (20,), {}),
    ("bonferroni_z", (20,), {}),
    ("bonferroni_z", (10**15,), {"alpha": 1e-30}),
    ("confusion_metrics", (31, 4, 17, 90), {}),
]


def parts(answer):
    return tuple(answer) if isinstance(answer, tuple) else (answer,)


@pytest.mark.parametrize("name, function, counts, options, expected", EXAMPLES, ids=[row[0] for row in EXAMPLES])
def test_the_proved_example_and_the_functions_agree(name, function, counts, options, expected):
    stated = boxproof.load("statistics")[name].theorem.statement.args[1]
    proved = [Bridge().to_sympy(end) for end in (stated.args if is_op(stated, "interval") else [stated])]
    for values in (proved, parts(getattr(exact, function)(*counts, **options))):
        assert [sympy.expand(a - sympy.S(b)) for a, b in zip(values, expected, strict=True)] == [0] * len(expected)
        assert not any(value.has(sympy.Float) for value in values)
    floats = parts(getattr(numeric, function)(*counts, **options))
    assert floats == pytest.approx(list(map(float, expected)), rel=1e-15, abs=0)


@pytest.mark.parametrize("function, counts, options", CALLS)
def test_the_three_kinds_of_arithmetic_agree(function, counts, options):
    """`exact` evaluates the textbook form, and the other two the stable one."""
    answers = (parts(getattr(module, function)(*counts, **options)) for module in (exact, precise, numeric))
    for symbolic, long, short in zip(*answers, strict=True):
        true = symbolic.evalf(70)
        assert abs(sympy.Float(long, 70) - true) <= abs(true) / 10**50
        assert short == pytest.approx(float(true), rel=2e-15, abs=0)


def test_wilson_is_the_study_formula_in_symbols():
    k, n, z = sympy.symbols("k n z", positive=True)
    bridge = Bridge()
    proved = formula(sources.WILSON)
    bridge.symbols = dict(zip(proved.arguments.values(), (k, n, z), strict=True))
    for end in map(bridge.to_sympy, proved.textbook):
        assert sympy.simplify(n * (k / n - end) ** 2 - z**2 * end * (1 - end)) == 0


def test_exact_values():
    assert exact.paired_variance(12, 4, 100) == F(24, 15625)
    assert exact.all_success_bound(3, alpha=F(1, 8)) == F(1, 2)
    assert exact.familywise_error(20) == 1 - F(19, 20) ** 20
    assert exact.bonferroni_z(1) == sympy.sqrt(2) * sympy.erfinv(sympy.Rational(19, 20))
    assert exact.wilson_interval(0, 1, z=sympy.sqrt(3)) == (0, F(3, 4))


def test_undefined_values_in_every_arithmetic():
    for module in (numeric, exact, precise):
        assert str(module.confusion_metrics(0, 4, 0, 9).ppv) == "nan"
        assert module.confusion_metrics(0, 4, 0, 9).f1 == 0
        assert float(module.confusion_metrics(3, 1, 0, 9).lr_positive) == float("inf")
        assert list(map(str, module.mcnemar_chi2(0, 0))) == ["nan", "nan"]
        assert module.mcnemar_exact(0, 0) == 1


def test_precise_gives_the_digits_asked_for_and_leaves_mpmath_alone():
    before = mpmath.mp.prec
    lower = precise.wilson_interval(10, 10, z=2, digits=300).lower
    assert isinstance(lower, mpmath.mpf) and mpmath.mp.prec == before
    assert mpmath.nstr(lower, 300) == "0." + "714285" * 49 + "714286"


@pytest.mark.parametrize("module", ["exact", "precise", "proportions", "planning", "pairs", "confusion"])
def test_the_examples_in_docstrings(module):
    failed, tried = doctest.testmod(importlib.import_module(f"numeric.{module}"))
    assert tried and not failed


@pytest.mark.parametrize("page", ["numeric.md", "testing.md"])
def test_the_examples_in_the_manual(page):
    file = Path(__file__).parents[2] / "docs" / page
    failed, tried = doctest.testfile(str(file), module_relative=False, encoding="utf-8")
    assert tried and not failed
