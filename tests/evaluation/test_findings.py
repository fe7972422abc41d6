import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binomtest

import boxproof
from numeric import bootstrap_difference
from numeric.evaluation import bootstrap
from numeric.evaluation.cohort import Cohort, Model
from numeric.evaluation.margins import judge
from numeric.evaluation.plots import SIDE, curves
from numeric.evaluation.wording import figure

OPTIONS = "--truth truth --model a --model b --patient patient"
# The truth, a's call and b's. Among the positives, 12 favour a and 4 favour b.
COUNTS = {"1,1,1": 80, "1,1,0": 12, "1,0,1": 4, "1,0,0": 4, "0,0,0": 150, "0,1,0": 30, "0,0,1": 9, "0,1,1": 11}


def table(rows, copies=1):
    lines = [f"P{number},{'xy'[number % 2]},{row}" for number, row in enumerate(rows)]
    return "\n".join(["patient,site,truth,a,b", *lines * copies])


def labels(counts=COUNTS, copies=1):
    return table([row for row, count in counts.items() for _ in range(count)], copies)


@pytest.fixture
def scores():
    rng = np.random.default_rng(0)
    truth = rng.random(600) < 0.4
    return truth * 1, rng.normal(1.5 * truth).round(2), rng.normal(truth).round(2)


def scored(columns):
    return table([",".join(map(str, row)) for row in zip(*columns, strict=True)])


def ends(found, suffix=""):
    return found[f"lower{suffix}"], found[f"upper{suffix}"]


def test_proportions_have_their_own_denominators(evaluate):
    found = evaluate(labels(), OPTIONS)["models"]["a"]
    counts = {"sensitivity": (92, 100), "specificity": (159, 200), "ppv": (92, 133), "npv": (159, 167)}
    for metric, (k, n) in (counts | {"accuracy": (251, 300)}).items():
        assert found[metric]["estimate"] == k / n
        assert ends(found[metric]) == pytest.approx(binomtest(k, n).proportion_ci(method="wilson"))
    assert found["f1"]["lower"] < found["f1"]["estimate"] == pytest.approx(184 / 233)
    assert "roc_auc" not in found


def test_mcnemar_within_each_class(evaluate):
    sensitivity, specificity = evaluate(labels(), OPTIONS)["comparisons"]
    assert (sensitivity["difference"], sensitivity["p"]) == pytest.approx((0.08, 2517 / 32768))
    assert (specificity["difference"], specificity["p"]) == pytest.approx((-21 / 200, binomtest(9, 39).pvalue))
    assert specificity["lower_adjusted"] < specificity["lower"] < -21 / 200 < specificity["upper"] < 0


def test_the_family_includes_subgroups(evaluate):
    found = evaluate(labels(), f"{OPTIONS} --by site")
    assert [part["rows"] for part in found["subgroups"]] == [150, 150]
    assert found["family_size"] == len(found["comparisons"]) == 6
    assert all(one["p_adjusted"] == min(1, 6 * one["p"]) for one in found["comparisons"])
    stricter = evaluate(labels(), f"{OPTIONS} --alpha {0.05 / 6} --resamples 2000")
    assert ends(found["comparisons"][0], "_adjusted") == pytest.approx(ends(stricter["comparisons"][0]))


def test_copies_of_rows_add_nothing(evaluate):
    once, copied = (evaluate(labels(copies=copies), OPTIONS) for copies in (1, 5))
    for metric, found in once["models"]["a"].items():
        assert ends(copied["models"]["a"][metric]) == pytest.approx(ends(found))
    for one, other in zip(once["comparisons"], copied["comparisons"], strict=True):
        assert other["p"] == one["p"]
        # Newcombe corrects the correlation by half a row, which weighs a little less among copies.
        assert ends(other) == pytest.approx(ends(one), abs=0.003)


def test_one_patient_with_many_rows_is_one_patient(evaluate):
    (found, _) = evaluate(labels({"1,1,1": 200, "0,0,0": 50}) + "\nQ,x,1,1,0" * 100, OPTIONS)["comparisons"]
    assert found["lower"] < 0 < found["upper"]
    assert found["p"] >= 0.5


@pytest.mark.parametrize("copies", [1, 4])
def test_no_observed_failure_is_not_certainty(evaluate, copies):
    flawless = labels({"1,0.9,0.8": 10, "0,0.1,0.2": 10}, copies)
    found = evaluate(flawless, f"{OPTIONS} --threshold 0.5 --margin 0.05")
    metrics = found["models"]["a"]
    assert metrics["sensitivity"]["lower"] == pytest.approx(10 / (10 + 1.959964**2))
    assert metrics.pop("lr_positive")["upper"] == "Infinity"
    assert metrics.pop("lr_negative")["upper"] > 0.1
    assert all(one["lower"] < 0.9 and one["estimate"] == one["upper"] == 1 for one in metrics.values())
    assert [one["verdict"] for one in found["comparisons"]] == ["inconclusive"] * 4


def test_undefined_is_null_and_counted(evaluate, run):
    found = evaluate(labels({"1,1,0": 1, "0,0,0": 19}), f"{OPTIONS} --by truth --margin 0.1 --html report.html")
    assert [found["models"]["b"]["ppv"][key] for key in ("estimate", "lower", "upper")] == [None] * 3
    assert found["models"]["a"]["youden_j"]["undefined_resamples"] / 400 == pytest.approx(0.95**20, abs=0.07)
    assert [found["comparisons"][2][key] for key in ("difference", "p", "p_adjusted", "verdict")] == [None] * 4
    assert "nan" not in Path("report.html").read_text("utf-8").partition("<body>")[2]
    status, output, _ = run(labels({"0,0.2,0.7": 1}), f"{OPTIONS} --threshold 0.5 --html report.html")
    assert status == 0
    assert "No row is positive" in output


@pytest.mark.parametrize("units", [5000, 150])
def test_areas_agree_with_the_plain_bootstrap_even_in_bundles(evaluate, scores, monkeypatch, units):
    monkeypatch.setattr(bootstrap, "MAX_UNITS", units)
    for one in evaluate(scored(scores), f"{OPTIONS} --threshold 0.5 --resamples 2000")["comparisons"][2:]:
        plain = bootstrap_difference(*scores, patients=range(600), metric=one["metric"])
        assert one["difference"] == pytest.approx(plain.estimate)
        assert ends(one) == pytest.approx((plain.lower, plain.upper), abs=0.01)
        assert (one["p"] < 0.05) == (one["lower"] > 0)


def test_aggregation(evaluate, run):
    rows = "patient,truth,a,b\n1,1,0.9,1\n1,1,0.1,0\n1,1,0.2,0\n2,0,0.1,0\n" + "3,1,0.7,1\n" * 3
    options = f"{OPTIONS} --threshold a=0.7 --aggregate"
    for how, detected in (("max", 2), ("mean", 1)):
        found = evaluate(rows, f"{options} {how}")
        assert [found["confusion"][model]["tp"] for model in "ab"] == [detected] * 2
        assert (found["rows"], found["models"]["a"]["sensitivity"]["method"]) == (3, "wilson")
    assert evaluate(rows + "2,1,0.1,0", f"{options} max")["positives"] == 3
    assert ":9: column 'truth' differs from line 5" in run(rows + "2,1,0.1,0", f"{options} mean")[2]


@pytest.mark.parametrize(
    ("lower", "upper", "verdict", "favours"),
    [
        (0.06, 0.2, "clinically useful", "a"),
        (0.001, 0.003, "merely detectable", "a"),
        (0.05, 0.2, "detectable", "a"),
        (-0.04, 0.045, "equivalent", None),
        (-0.04, 0.05, "non-inferior", "a"),
        (-0.05, 0.2, "inconclusive", None),
    ],
)
def test_verdicts(lower, upper, verdict, favours):
    assert judge("a", "b", lower, upper, 0.05)[:2] == (verdict, favours)
    assert judge("b", "a", -upper, -lower, 0.05)[:2] == (verdict, favours)


def test_margins_are_judged_on_the_adjusted_interval(evaluate):
    first, found, *_ = evaluate(labels(), f"{OPTIONS} --by site --margin specificity=0.035")["comparisons"]
    assert found["upper"] < -0.035 < found["upper_adjusted"]
    assert (first["verdict"], found["verdict"], found["favours"]) == (None, "detectable", "b")


def test_rounding_does_not_look_like_certainty():
    assert [figure(value) for value in (0.99996, 0.00004, 1.0, 0.0)] == ["0.99996", "0.00004", "1.000", "0.000"]


def test_curves_enclose_the_reported_areas(evaluate, scores):
    found = evaluate(scored(scores), f"{OPTIONS} --threshold 0.5")["models"]["a"]
    for metric, lines in curves(Cohort(scores[0] == 1, {"a": Model(scores[1], 0.5)}, np.arange(600))).items():
        x, y = np.array([point.split(",") for point in lines["a"].split()], float).T / SIDE
        assert np.trapezoid(1 - y, x) == pytest.approx(found[metric]["estimate"], abs=5e-4)


def test_text_names_proved_results_and_carries_no_control_codes(run):
    _, output, _ = run(labels().replace(",x,", ",\x1b[31m,"), f"{OPTIONS} --by site")
    assert "0.920     [0.850, 0.959]" in output
    assert "\x1b" not in output
    assert "wilson.roots" in output
    assert boxproof.load("statistics")["wilson.roots"].theorem


def test_a_users_file_is_not_overwritten(run):
    assert run(labels(), f"{OPTIONS} --html data.csv")[0] == 2
    assert Path("data.csv").read_text() == labels()


@pytest.mark.skipif(not shutil.which("chromium") and not os.environ.get("CI"), reason="needs chromium")
def test_the_page(run, scores):
    from playwright.sync_api import sync_playwright

    markup = "<img src=x onerror=alert(1)>"
    content = scored(scores).replace(",x,", f",{markup},").replace(",a,", ",</svg><b>,")
    options = OPTIONS.replace("model a", "model '</svg><b>'")
    assert run(content, f"{options} --threshold 0.5 --by site --margin 0.05 --html report.html")[0] == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, faults = browser.new_page(viewport={"width": 380, "height": 800}, offline=True), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(Path("report.html").resolve().as_uri())
        assert not faults
        assert markup in page.inner_text("#subgroups")
        assert page.locator("img, .katex-error").count() == 0
        assert page.locator("#models polyline").count() == 4
        assert page.locator("#comparisons .whisker").count() == 12
        assert page.locator(".formula .katex").count() == page.locator(".formula").count() > 10
        assert page.locator("figure:not(:has(.sources, .matrix))").count() == 0
        assert page.evaluate("[...document.links].every((link) => document.querySelector(link.hash))")
        assert page.evaluate("document.documentElement.scrollWidth") == 380
