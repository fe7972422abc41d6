// The figures. Their frames are in the HTML and stretch with the page; these functions fill in the data.

const trace = (plot, selector, path) => one(selector, plot).setAttribute("d", path);

function place(element, coordinates) {
  for (const [name, value] of Object.entries(coordinates)) element.style.setProperty(`--${name}`, value);
}

function drawScores(screen, threshold) {
  const plot = one("#scores");
  const peak = Math.max(0.024, ...screen.present.shares); // a steady scale, until the curves outgrow it
  for (const [name, direction] of [["present", -1], ["absent", 1]]) {
    const bars = screen[name].shares.map((share, i) => `M${scores[i] - 0.9} 0v${(direction * share) / peak}h.8V0z`);
    trace(plot, `.${name}.flagged`, bars.filter((_, i) => scores[i] >= threshold).join(""));
    trace(plot, `.${name}.faded`, bars.filter((_, i) => scores[i] < threshold).join(""));
  }
  place(plot, { at: (threshold - 1) / setup.levels });
}

/** The inverse of the placing above: the threshold nearest to a pointer. */
function thresholdAt(event) {
  const { left, width } = one("#scores").getBoundingClientRect();
  return 1 + Math.round(setup.levels * Math.min(1, Math.max(0, (event.clientX - left) / width)));
}

function drawCurve(plot, line, baseline, x, y) {
  trace(plot, ".line", line);
  trace(plot, ".area", `${line}V0H0z`);
  trace(plot, ".baseline", baseline);
  one(".point", plot).hidden = Number.isNaN(y);
  place(plot, { x, y });
}

function drawCurves({ present, absent, precision, values }, prevalence) {
  const corners = present.running.map((recall, i) => `${absent.running[i]} ${recall}`);
  drawCurve(one("#roc"), `M${corners.join("L")}`, "M0 0L1 1", absent.flagged, values.sensitivity);
  const steps = precision.map((height, i) => `V${height}H${present.running[i + 1]}`);
  const staircase = `M0 ${precision[0]}${steps.join("")}`;
  drawCurve(one("#precision-recall"), staircase, `M0 ${prevalence}H1`, values.sensitivity, values.ppv);
}

function drawPopulations(populations) {
  for (const [name, { tp, fp }] of Object.entries(populations)) {
    place(one(`[data-population=${name}]`), { present: tp / (tp + fp) || 0, absent: fp / (tp + fp) || 0 });
  }
}

function drawStudy(study) {
  for (const [rate, { size, estimate, lower, upper }] of Object.entries(study)) {
    const row = one(`[data-interval=${rate}]`);
    row.classList.toggle("empty", size === 0);
    Object.assign(row.dataset, { lower, upper });
    place(row, { x: estimate, lower, upper });
  }
}

const ROLES = { numerator: "numerator and denominator", denominator: "denominator only", mixed: "in the formula" };

function drawAnswer(metric, values) {
  const roles = setup.roles[metric];
  for (const cell of all("[data-cell]")) {
    const role = roles[cell.dataset.cell];
    cell.dataset.role = role ?? "unused";
    setText(one(".role", cell), ROLES[role] ?? "not used");
  }
  const kinds = Object.values(roles);
  const note = kinds.includes("numerator")
    ? "A solid outline marks the numerator. A dashed one marks the rest of the denominator."
    : kinds.length
      ? "This metric combines several rates, so it is no single share of the matrix."
      : "This metric looks at every threshold, and the matrix shows only one.";
  setText(one("#outline-note"), note);
  for (const answer of all("[data-answer]")) {
    answer.hidden = answer.dataset.answer !== metric;
    answer.classList.toggle("is-undefined", Number.isNaN(values[answer.dataset.answer]));
  }
}
