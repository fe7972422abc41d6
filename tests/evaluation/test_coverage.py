"""Clustered intervals keep their coverage, in seeded studies whose true values are known.

Run as a script, this prints the larger simulation of docs/evaluate.md.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pytest
from scipy.stats import norm

from numeric import wilson_interval
from numeric.evaluation.analysis import analyse
from numeric.evaluation.cohort import Cohort, Model
from numeric.evaluation.plan import Plan

PREVALENCE, THRESHOLD = 0.3, 0.8


class Design(NamedTuple):
    """Two equally good models. A row's score is normal with variance 1, about 0 for a negative."""

    patients: int
    rows: str
    correlation: float
    separation: float

    def draw(self, rng):
        sizes = {"1": 1, "5": 5, "1 to about 30": rng.geometric(1 / 6, self.patients)}[self.rows]
        patients = np.repeat(np.arange(self.patients), sizes)
        truth = (rng.random(self.patients) < PREVALENCE)[patients]

        def noise():
            shared, own = rng.normal(size=self.patients)[patients], rng.normal(size=len(patients))
            return np.sqrt(self.correlation) * shared + np.sqrt(1 - self.correlation) * own

        common = noise()
        models = {name: Model(self.separation * truth + (common + noise()) / np.sqrt(2), THRESHOLD) for name in "ab"}
        return Cohort(truth, models, patients)

    def true_values(self):
        def rates(threshold):
            return PREVALENCE * norm.sf(threshold - self.separation), (1 - PREVALENCE) * norm.sf(threshold)

        tp, fp = rates(THRESHOLD)
        found, false_alarms = rates(norm.ppf((np.arange(10**5) + 0.5) / 10**5) + self.separation)
        return {
            "sensitivity": tp / PREVALENCE,
            "ppv": tp / (tp + fp),
            "f1": 2 * tp / (tp + fp + PREVALENCE),
            "roc_auc": norm.cdf(self.separation / np.sqrt(2)),
            "average_precision": np.mean(found / (found + false_alarms)),
        }


DESIGNS = [
    Design(100, "1", 0, 1.6),
    Design(100, "5", 0.2, 1.6),
    Design(100, "5", 0.8, 1.6),
    Design(100, "1 to about 30", 0.8, 1.6),
    Design(100, "1 to about 30", 0.8, 3),
    Design(40, "1 to about 30", 0.8, 1.6),
    Design(500, "1 to about 30", 0.8, 1.6),
]


def simulate(design, studies, resamples):
    """The share of studies in which each 95% interval holds the true value, or no test rejects."""
    rng, true_values, held = np.random.default_rng(0), design.true_values(), Counter()
    for study in range(studies):
        plan = Plan("truth", ["a", "b"], "patient", resamples=resamples, seed=study)
        (found,) = analyse("simulated", [design.draw(rng)], plan).sections
        estimates = found.models["a"]
        by_rows = wilson_interval(estimates["sensitivity"].successes, estimates["sensitivity"].trials)
        held["plain Wilson on rows"] += by_rows.lower <= true_values["sensitivity"] <= by_rows.upper
        for metric, value in true_values.items():
            held[metric] += estimates[metric].lower <= value <= estimates[metric].upper
        for one in found.comparisons:
            held[f"difference in {one.metric}"] += one.lower <= 0 <= one.upper
        held["no adjusted p below 0.05"] += all(one.p_adjusted >= 0.05 for one in found.comparisons)
    return {name: count / studies for name, count in held.items()}


@pytest.mark.parametrize("design", DESIGNS[3:5])
def test_clustered_intervals_cover_where_plain_wilson_does_not(design):
    coverage = simulate(design, studies=200, resamples=200)
    assert coverage.pop("plain Wilson on rows") < 0.9
    assert min(coverage.values()) > 0.9, coverage  # Three standard errors below 0.95.
    assert coverage["ppv"] < 1, "an interval that always covers is too wide"


if __name__ == "__main__":
    columns = [simulate(design, studies=1000, resamples=2000) for design in DESIGNS]
    for name in Design._fields:
        print("|", name, *(f"| {getattr(design, name)}" for design in DESIGNS), "|")
    for name in columns[0]:
        print("|", name, *(f"| {100 * column[name]:.1f}" for column in columns), "|")
