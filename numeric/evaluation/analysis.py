"""Cohorts -> a report: each model's metrics, then every pair of models, as one family."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from boxproof.errors import BoxproofError

from ..cells import CELLS, share
from ..resampling import Indices
from .bootstrap import OF_SCORES, Draws, PairedDraws, resample
from .cohort import Cohort, Model
from .margins import judge
from .methods import Method
from .plan import COMPARED, Plan
from .proportions import PairedProportions, proportion
from .report import Comparison, Confusion, Estimate, Report, Section

MAX_WORK = 5 * 10**10
"""Rows times columns of scores times resamples."""
FEW_PATIENTS = 20
PROPORTIONS = ("sensitivity", "specificity", "ppv", "npv", "accuracy")


def analyse(file: str, cohorts: list[Cohort], plan: Plan) -> Report:
    """The first cohort is everyone."""
    models = cohorts[0].models
    thresholds = {name: model.threshold for name, model in models.items() if model.threshold is not None}
    if sum(len(cohort.truth) for cohort in cohorts) * len(thresholds) * plan.resamples > MAX_WORK:
        raise BoxproofError(
            f"{file}: rows times columns of scores times resamples is over the limit of {MAX_WORK:.0e}; "
            "use --aggregate, or fewer models, --by columns or --resamples"
        )
    family = len(cohorts) * len(list(_pairs(models)))
    sections = [_section(cohort, plan, family) for cohort in cohorts]
    notes = list(_notes(cohorts[0], sections[0], plan))
    return Report(file, plan.alpha, plan.resamples, plan.seed, plan.aggregate, thresholds, notes, sections)


def _pairs(models: dict[str, Model]) -> Iterator[tuple[str, str, str]]:
    for a, b in combinations(models, 2):
        have_scores = None not in (models[a].threshold, models[b].threshold)
        yield from ((a, b, metric) for metric in COMPARED if have_scores or metric not in OF_SCORES)


def _section(cohort: Cohort, plan: Plan, family: int) -> Section:
    truth = cohort.truth
    cells = {
        name: np.array([cohort.count(actual & call) for actual in (truth, ~truth) for call in (m.flags, ~m.flags)])
        for name, m in cohort.models.items()
    }
    draws = resample(cohort, cells, plan.resamples, plan.seed)
    return Section(
        cohort.subgroup,
        rows=len(truth),
        patients=cohort.size,
        positives=int(truth.sum()),
        negatives=int((~truth).sum()),
        confusion={name: Confusion(*four.sum(axis=1).tolist()) for name, four in cells.items()},
        models={name: _estimates(cells[name], draws[name], plan.alpha) for name in cells},
        comparisons=[_compare(cohort, draws, *pair, plan, family) for pair in _pairs(cohort.models)],
    )


def _estimates(cells: Indices, draws: dict[str, Draws], alpha: float) -> dict[str, Estimate]:
    proportions = {}
    for metric in PROPORTIONS:
        successes, trials = (cells[list(map(CELLS.index, part))].sum(axis=0) for part in share(metric))
        proportions[metric] = proportion(successes, trials, alpha)
    return proportions | {name: drawn.percentiles(alpha) for name, drawn in draws.items()}


def _compare(
    cohort: Cohort, draws: dict[str, dict[str, Draws]], a: str, b: str, metric: str, plan: Plan, family: int
) -> Comparison:
    only_a = only_b = effect = undefined = None
    difference: PairedDraws | PairedProportions
    if metric in OF_SCORES:
        difference = draws[a][metric] - draws[b][metric]
        method, p, undefined = Method.paired_bootstrap, difference.p_value(), difference.undefined
    else:
        among = cohort.truth if metric == "sensitivity" else ~cohort.truth
        right_a, right_b = (cohort.models[name].flags == cohort.truth for name in (a, b))
        counts = (cohort.count(among & x & y) for x in (right_a, ~right_a) for y in (right_b, ~right_b))
        difference = PairedProportions(*counts)
        method, p, effect = difference.method, difference.p_value(plan.alpha), difference.design_effect(plan.alpha)
        _, only_a, only_b, _ = difference.table

    adjusted = difference.interval(plan.alpha / family)
    margin = plan.margins.get(metric, plan.margins.get(None))
    judgement = (None, None, None) if margin is None or math.isnan(p) else judge(a, b, *adjusted, margin)
    return Comparison(
        a,
        b,
        metric,
        cohort.subgroup,
        difference.estimate,
        *difference.interval(plan.alpha),
        *adjusted,
        p,
        float(np.minimum(p * family, 1)),
        method,
        only_a,
        only_b,
        effect,
        undefined,
        margin,
        *judgement,
    )


def _notes(cohort: Cohort, found: Section, plan: Plan) -> Iterator[str]:
    """What a reader should know before trusting the figures."""
    if plan.aggregate:
        yield f"Each patient is one row, the {plan.aggregate} of their rows, and is positive if any of them is."
    elif plan.patient is None:
        yield "Every row is taken to be another patient. If patients repeat, the intervals are too narrow."
    elif found.rows > found.patients:
        yield "Patients repeat. Estimates count rows; intervals and p-values allow for the rows that share a patient."
    for kind, rows in (("positive", cohort.truth), ("negative", ~cohort.truth)):
        patients = np.count_nonzero(cohort.count(rows))
        if not patients:
            yield f"No row is {kind}, so most metrics are undefined."
        elif patients < FEW_PATIENTS:
            yield f"The {kind} patients number only {patients}, so the bootstrap intervals are rough."
    for name, model in cohort.models.items():
        if model.threshold is None:
            continue
        if not model.values.min() < model.threshold <= model.values.max():
            span = f"{model.values.min():g} to {model.values.max():g}"
            yield f"The scores of {name} run from {span}, all on one side of the threshold {model.threshold:g}."
        if len(levels := np.unique(model.values)) <= 3:
            yield f"{name} is read as scores, though its only values are {', '.join(f'{x:g}' for x in levels)}."
        if found.models[name]["roc_auc"].upper < 0.5:
            yield f"{name} ranks worse than chance. Higher scores must mean the positive class."
    if plan.thresholds and all(model.threshold is None for model in cohort.models.values()):
        yield "Every model's column holds labels, so --threshold is not used."
