// The state, and its place in the address.

const between = (low, high) => (value) => value >= low && value <= high;
const wholeBetween = (low, high) => (value) => Number.isInteger(value) && between(low, high)(value);

const allowed = {
  separation: between(-setup.widestSeparation, setup.widestSeparation),
  prevalence: between(0.000001, 0.999999),
  threshold: wholeBetween(1, setup.levels + 1),
  study: wholeBetween(1, 1e9),
  metric: (name) => Object.hasOwn(setup.roles, name),
};

/** Each setting that is missing or malformed takes its default. */
function fromAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  return mapValues(setup.defaults, (fallback, name) => {
    const text = fields.get(name)?.trim();
    const value = typeof fallback === "number" ? Number(text) : text;
    return text && allowed[name](value) ? value : fallback;
  });
}

let pendingAddress;

/** Waits for a pause, because browsers limit how often a page may change its address. */
function toAddress(state) {
  clearTimeout(pendingAddress);
  pendingAddress = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(state)}`), 150);
}

const tidy = (value, digits = 12) => Number(value.toPrecision(digits));

/** How an input's position maps to its setting, and back. */
function scaleOf(input) {
  const name = input.dataset.control;
  if (name === "prevalence") return { read: (x) => tidy(x / 100), write: (p) => tidy(p * 100) };
  if (name === "study" && input.type === "range") return { read: (x) => tidy(10 ** x, 2), write: Math.log10 };
  return { read: Number, write: Number };
}
