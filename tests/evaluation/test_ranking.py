import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boxproof
from boxproof.kernel.points.evaluation import Evaluator
from numeric import average_precision, bootstrap_difference, roc_auc
from numeric.resampling import WEIGHTED, draw_weights

quick = settings(derandomize=True, deadline=None, max_examples=100)
score = st.one_of(st.integers(0, 4).map(float), st.floats(allow_nan=False))
classes = st.tuples(*[st.lists(score, min_size=1, max_size=12)] * 2)


def columns(positives, negatives):
    return [1] * len(positives) + [0] * len(negatives), positives + negatives


@quick
@given(classes)
def test_against_every_pair(sample):
    positives, negatives = sample
    wins = sum(Fraction(2 * (x > y) + (x == y), 2) for x in positives for y in negatives)
    assert roc_auc(*columns(*sample)) == float(wins / (len(positives) * len(negatives)))
    precisions = [sum(y >= x for y in positives) / sum(y >= x for y in positives + negatives) for x in positives]
    assert average_precision(*columns(*sample)) == pytest.approx(np.mean(precisions), rel=1e-14)


class Curve(Evaluator):
    """Evaluates a statement of the topic `curves` exactly, at a sample."""

    def __init__(self, positives, negatives):
        super().__init__()
        levels = sorted({*positives, *negatives}, reverse=True)
        tp, fp = ([sum(x >= level for x in scores) for level in levels] for scores in (positives, negatives))
        self.levels = len(levels)
        self.sequences = {
            "T": [0, *(Fraction(count, len(positives)) for count in tp)],
            "F": [0, *(Fraction(count, len(negatives)) for count in fp)],
            "P": [None, *(Fraction(right, right + wrong) for right, wrong in zip(tp, fp, strict=True))],
        }

    def variable(self, symbol):
        return Fraction(
            self.levels if symbol.name == "L" else self.sequences[symbol.name][int(self.value(*symbol.sub))]
        )


@pytest.mark.parametrize("function", [roc_auc, average_precision])
@quick
@given(classes)
def test_against_the_proved_sum(function, sample):
    result = boxproof.load("statistics")[f"curves.{function.__name__}"]
    assert result.theorem
    assert function(*columns(*sample)) == pytest.approx(float(Curve(*sample).value(result.rhs)), rel=1e-14)


@pytest.mark.parametrize("function", [roc_auc, average_precision])
class TestArguments:
    def test_one_class_is_undefined(self, function):
        assert all(math.isnan(function(truth, range(len(truth)))) for truth in ([], [0, 0], [1, 1]))

    def test_columns_of_any_kind_and_none_is_changed(self, function):
        scores = np.array([0.9, 0.1, 0.5])
        assert function(pd.Series([True, False, True], dtype="boolean"), pd.Series(scores, dtype="Float64")) == 1
        assert function(np.array([1, 0, 1], np.int8), scores) == 1
        assert scores.tolist() == [0.9, 0.1, 0.5]

    def test_large_integers_do_not_tie(self, function):
        assert function([0, 1], [2**60, 2**60 + 1]) == 1

    @pytest.mark.parametrize(
        ("truth", "scores", "cause"),
        [
            ([0, 2], [1, 2], r"truth\[1\] is 2"),
            ([0, None], [1, 2], "truth must hold only real numbers, with none missing"),
            ([0, math.nan], [1, 2], r"truth\[1\] is nan"),
            ([0, 1], pd.Series(["2", "10"]), "real numbers"),
            (["no", "yes"], [1, 2], "real numbers"),
            ([0, 1], [1, math.nan], r"scores\[1\] is NaN"),
            ([0, 1], [1j, 2], "real numbers"),
            ([0, 1], np.ma.array([1, 2], mask=[0, 1]), r"scores\[1\] is NaN"),
            ([0, 1], [[1, 2], [3, 4]], "one dimension"),
            ([0, 1], [1, 2, 3], "one length"),
        ],
    )
    def test_refuses(self, function, truth, scores, cause):
        with pytest.raises(ValueError, match=cause):
            function(truth, scores)


@pytest.fixture
def study():
    rng = np.random.default_rng(1)
    truth = rng.random(400) < 0.3
    return truth, rng.normal(1.5 * truth).round(1), rng.normal(truth).round(1)


@pytest.mark.parametrize("function", [roc_auc, average_precision])
@pytest.mark.parametrize("patients", [3, 60])
def test_weights_are_the_same_as_repeating_rows(function, patients, study):
    truth, scores = study[0][: 2 * patients], study[1][: 2 * patients]
    owners = np.arange(2 * patients) % patients
    statistic = WEIGHTED[function.__name__](truth, scores, owners)
    for block in draw_weights(patients, 37, np.random.default_rng(0)):
        assert (block.sum(axis=0) == patients).all()
        repeats = block.T.astype(int)[:, owners]
        expected = [function(truth.repeat(times), scores.repeat(times)) for times in repeats]
        np.testing.assert_allclose(statistic(block), expected, rtol=1e-13)


@pytest.mark.parametrize("function", [roc_auc, average_precision])
@pytest.mark.parametrize(
    ("patients", "rows_each"), [(5, 25), (5, 51), (8, 32), (255, 1), (256, 1), (255, 257), (256, 256)]
)
def test_no_count_overflows_when_one_patient_is_drawn_every_time(function, patients, rows_each):
    rng = np.random.default_rng(0)
    owners = np.arange(patients).repeat(rows_each)
    truth, scores = rng.random(len(owners)) < 0.1, rng.random(len(owners))
    weights = np.zeros((patients, 8), np.min_scalar_type(patients))
    weights[0], weights[1] = patients - np.arange(8) % 2, np.arange(8) % 2
    expected = [function(truth.repeat(times), scores.repeat(times)) for times in weights.T.astype(int)[:, owners]]
    np.testing.assert_allclose(WEIGHTED[function.__name__](truth, scores, owners)(weights), expected, rtol=1e-13)


def test_the_bootstrap_agrees_with_delong(study):
    truth, a, b = study
    gain = np.subtract(*(np.sign(scores[truth][:, None] - scores[~truth]) / 2 for scores in (a, b)))
    error = math.sqrt(sum(means.var(ddof=1) / len(means) for means in (gain.mean(0), gain.mean(1))))
    found = bootstrap_difference(truth, a, b, patients=range(400))
    assert found.estimate == pytest.approx(gain.mean())
    assert (found.lower, found.upper) == pytest.approx(gain.mean() + 1.96 * error * np.array([-1, 1]), abs=0.2 * error)
    assert (found.p < 0.05) == (found.lower > 0)


def test_copies_of_rows_add_nothing(study):
    names = [f"P{number:03}" for number in range(400)]
    once = bootstrap_difference(*study, patients=names, resamples=200)
    assert bootstrap_difference(*np.tile(study, 3), patients=names * 3, resamples=200) == pytest.approx(once)
    assert bootstrap_difference(*study, patients=names, resamples=200, seed=1) != once


def test_undefined_resamples_are_counted():
    found = bootstrap_difference([1] + [0] * 9, range(10), range(10), patients=range(10))
    assert found[:4] == (0, 0, 0, 1)
    assert found.undefined / 2000 == pytest.approx(0.9**10, abs=0.03)
    assert bootstrap_difference([0, 0], [1, 2], [2, 1], patients=[1, 2]).undefined == 2000


@pytest.mark.parametrize(
    "bad",
    [{"metric": "f1"}, {"alpha": 1}, {"resamples": 0}, {"patients": [1]}, {"patients": [1, math.nan]},
     {"patients": ["a", None]}, {"patients": [1, "1"]},
     {"patients": ["a", math.nan]}, {"patients": pd.array(["a", pd.NA])}],
)  # fmt: skip
def test_the_bootstrap_refuses(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        bootstrap_difference([0, 1], [1, 2], [2, 1], **{"patients": [1, 2]} | bad)
