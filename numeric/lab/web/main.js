// Events change the state, and the whole page is drawn from it.

typeset(document.body);
const slots = all("[data-show]");
let state = fromAddress(location.hash);

function draw(typedIn) {
  const screen = screenAt(state);
  const populations = mapValues(setup.populations, (prevalence) => screenAt({ ...state, prevalence }).values);
  const study = studyOf(state, screen.values);
  const texts = captions(state, screen, populations, study);
  for (const slot of slots) setText(slot, texts[slot.dataset.show]);
  for (const element of all("[data-metric]")) element.dataset.value = screen.values[element.dataset.metric];
  drawControls(typedIn);
  drawScores(screen, state.threshold);
  drawAnswer(state.metric, screen.values);
  drawPopulations(populations);
  drawCurves(screen, state.prevalence);
  drawStudy(study);
}

/** The input that is in use is left alone, so that typing "0." is not cut back to "0". */
function drawControls(typedIn) {
  for (const input of all("[data-control]")) {
    if (input !== typedIn) input.value = scaleOf(input).write(state[input.dataset.control]);
    input.removeAttribute("aria-invalid");
  }
  one("#study").setAttribute("aria-valuetext", `${state.study} people`);
  one(`[name=metric][value=${state.metric}]`).checked = true;
  let moral = "These are your own settings. Pick a story to see a case worth knowing.";
  for (const button of all("[data-story]")) {
    const story = JSON.parse(button.dataset.story);
    const told = ["separation", "prevalence", "threshold"].every((name) => story[name] === state[name]);
    button.setAttribute("aria-pressed", told);
    if (told) moral = button.dataset.moral;
  }
  setText(one("#moral"), moral);
}

function change(settings, typedIn) {
  state = { ...state, ...settings };
  draw(typedIn);
  toAddress(state);
}

function openProof(name) {
  const body = one("#proof-body");
  body.replaceChildren(document.getElementById(`proof-${name}`).content.cloneNode(true));
  typeset(body);
  if (!one("#proof").open) one("#proof").showModal();
  one("#proof form button").focus();
}

for (const input of all("[data-control]")) {
  const name = input.dataset.control;
  input.addEventListener("input", () => {
    const value = scaleOf(input).read(input.valueAsNumber);
    if (allowed[name](value)) change({ [name]: value }, input);
    else input.setAttribute("aria-invalid", true);
  });
  input.addEventListener("blur", () => drawControls());
}

one(".picker").addEventListener("change", ({ target }) => change({ metric: target.value }));

document.addEventListener("click", ({ target }) => {
  if (target.dataset.story) change(JSON.parse(target.dataset.story));
  if (target.dataset.proof) openProof(target.dataset.proof);
  if (target.id === "proof") target.close(); // the backdrop
});

// A finger moves the threshold only by a tap or a sideways drag, so that it can still scroll past the chart.
const chart = one("#scores");
const dragTo = (event) => change({ threshold: thresholdAt(event) });
chart.addEventListener("pointerdown", (event) => chart.setPointerCapture(event.pointerId));
chart.addEventListener("pointermove", (event) => chart.hasPointerCapture(event.pointerId) && dragTo(event));
chart.addEventListener("click", dragTo);

addEventListener("hashchange", () => {
  clearTimeout(pendingAddress);
  state = fromAddress(location.hash);
  draw();
});

draw();
