// From a state to numbers. The formulas are generated; this file only feeds them and adds up.

const scores = Array.from({ length: setup.levels }, (_, index) => setup.levels - index); // highest first
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** One group's share at each score, its running share from 0 to 1, and its shares on each side of the threshold. */
function group(separation, threshold) {
  const weights = scores.map((score) => formulas.weight(score, separation));
  const totals = [0];
  for (const weight of weights) totals.push(totals.at(-1) + weight);
  const above = sum(weights.filter((_, i) => scores[i] >= threshold));
  const below = sum(weights.filter((_, i) => scores[i] < threshold));
  return {
    shares: weights.map((weight) => weight / totals.at(-1)),
    running: totals.map((total) => total / totals.at(-1)),
    flagged: above / (above + below),
    cleared: below / (above + below),
  };
}

function screenAt({ separation, prevalence, threshold }) {
  const present = group(separation, threshold);
  const absent = group(-separation, threshold);
  const rates = [present.flagged, present.cleared, absent.flagged, absent.cleared];
  const counts = setup.cells.map((cell) => formulas[cell](setup.people, prevalence, ...rates));
  const [T, F] = [present.running, absent.running];
  const precision = scores.map((_, i) => formulas.precision(prevalence, T[i + 1], F[i + 1]));
  return {
    present,
    absent,
    precision,
    values: {
      ...Object.fromEntries(setup.cells.map((cell, i) => [cell, counts[i]])),
      ...Object.fromEntries(setup.ratios.map((name) => [name, formulas[name](...counts)])),
      roc_auc: sum(scores.map((_, i) => formulas.roc_strip(T[i], T[i + 1], F[i], F[i + 1]))),
      average_precision: sum(scores.map((_, i) => formulas.precision_step(T[i], T[i + 1], precision[i]))),
    },
  };
}

/** What a study would report if its counts were the whole numbers nearest to those expected. */
function studyOf({ study, prevalence }, { sensitivity, specificity }) {
  const measured = (size, rate) => {
    const right = Math.round(size * rate);
    const [lower, upper] = [formulas.wilson_lower, formulas.wilson_upper].map((end) => end(right, size, setup.z));
    return { size, right, estimate: right / size, lower, upper };
  };
  const cases = Math.round(study * prevalence);
  return { sensitivity: measured(cases, sensitivity), specificity: measured(study - cases, specificity) };
}
