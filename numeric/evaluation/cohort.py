"""A table and a plan -> the cohorts to analyse: everyone, then each subgroup."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from boxproof.errors import BoxproofError

from ..resampling import Floats, Indices
from .columns import Column, Labels, label
from .plan import Aggregate, Plan
from .report import Subgroup
from .table import Table

MAX_SUBGROUPS = 50


@dataclass(frozen=True)
class Model:
    values: Floats
    """Scores, or labels as 0 and 1."""
    threshold: float | None = None
    """None for labels."""

    @property
    def flags(self) -> Labels:
        """The rows that it calls positive. Averaged labels are a vote, and a tie is positive."""
        return self.values >= (0.5 if self.threshold is None else self.threshold)


@dataclass(frozen=True)
class Cohort:
    truth: Labels
    models: dict[str, Model]
    patients: Indices
    """Numbered from 0, without gaps."""
    subgroup: Subgroup | None = None

    @property
    def size(self) -> int:
        return int(self.patients.max()) + 1

    def count(self, rows: Labels) -> Indices:
        """How many of these rows each patient has."""
        return np.bincount(self.patients[rows], minlength=self.size)

    def part(self, rows: Labels, subgroup: Subgroup) -> "Cohort":
        models = {name: Model(model.values[rows], model.threshold) for name, model in self.models.items()}
        return Cohort(self.truth[rows], models, np.unique(self.patients[rows], return_inverse=True)[1], subgroup)

    def aggregated(self, how: Aggregate) -> "Cohort":
        """One row a patient. A patient with any positive row is positive."""

        def reduced(values: Floats) -> Floats:
            groups = pd.Series(values).groupby(self.patients)
            # Rounding can put the mean of equal scores just below them, and so below the threshold.
            return groups.agg(how.value).clip(groups.min(), groups.max()).to_numpy(dtype=np.float64)

        models = {name: Model(reduced(model.values), model.threshold) for name, model in self.models.items()}
        return Cohort(self.count(self.truth) > 0, models, np.arange(self.size), self.subgroup)


def read_cohorts(table: Table, plan: Plan) -> list[Cohort]:
    reference = Column(table, plan.truth)
    meanings = reference.meanings(plan.positive)
    truth = reference.labels(meanings)
    assert truth is not None  # The meanings came from this column.
    models = {name: _model(Column(table, name), meanings, plan) for name in plan.models}
    patients = np.arange(len(truth)) if plan.patient is None else Column(table, plan.patient).patients()
    everyone = Cohort(truth, models, patients)
    if plan.aggregate is Aggregate.mean:
        _require_one_truth_each(everyone, table, plan)

    cohorts = [everyone]
    for column in plan.by:
        names, groups = Column(table, column).groups()
        if len(cohorts) - 1 + len(names) > MAX_SUBGROUPS:
            raise BoxproofError(
                f"{table.path}: column {column!r} has {len(names):,} values, and the limit is "
                f"{MAX_SUBGROUPS} subgroups in all; put the values into bands first"
            )
        cohorts += [everyone.part(groups == group, Subgroup(column, name)) for group, name in enumerate(names)]
    return [cohort.aggregated(plan.aggregate) for cohort in cohorts] if plan.aggregate else cohorts


def _model(column: Column, meanings: dict[str, bool], plan: Plan) -> Model:
    if column.name not in plan.thresholds and (labels := column.labels(meanings)) is not None:
        return Model(labels.astype(float))
    scores = column.numbers(meanings)
    threshold = plan.thresholds.get(column.name, plan.thresholds.get(None))
    if threshold is None:
        column.refuse(
            lambda text: label(text) not in {*meanings, "0", "1"},
            "is not a label; if these are scores, say from where they are positive, such as --threshold 0.5",
        )
    return Model(scores, threshold)


def _require_one_truth_each(cohort: Cohort, table: Table, plan: Plan) -> None:
    first_rows = np.unique(cohort.patients, return_index=True)[1][cohort.patients]
    if (differs := cohort.truth != cohort.truth[first_rows]).any():
        lines, row = table.cells.index, differs.argmax()
        table.refuse(
            plan.truth,
            lines[row],
            f"differs from line {lines[first_rows[row]]} of the same patient, so it has no mean; "
            "use --aggregate max, or leave --aggregate out",
        )
