// Numbers and formulas as text.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const one = (selector, root = document) => root.querySelector(selector);

const formatter = (options) => new Intl.NumberFormat("en", { signDisplay: "negative", ...options }).format;
const places = (digits, options) =>
  formatter({ minimumFractionDigits: digits, maximumFractionDigits: digits, ...options });
const [onePlace, threePlaces, roundedPercent] = [places(1), places(3), places(1, { style: "percent" })];
const [twoFigures, allFigures] = [2, 12].map((maximumSignificantDigits) => formatter({ maximumSignificantDigits }));

// Nothing is rounded to "nobody" or "everybody" unless it is so.
const styles = {
  count: (x) => (x === 0 || x >= 0.95 ? onePlace(x) : x < 0.0001 ? x.toExponential(1) : twoFigures(x)),
  percent: (x) => (x > 0 && x < 0.0005 ? "<0.1%" : x >= 0.9995 && x < 1 ? ">99.9%" : roundedPercent(x)),
  decimal: (x) => (x < 100 ? threePlaces(x) : x < 1e7 ? styles.whole(x) : x.toExponential(1)),
  whole: places(0),
  plain: allFigures,
  rate: (x) => allFigures(x < 0.99 ? tidy(x, 4) : 1 - tidy(1 - x, 3)), // formulas take 1 - x, which needs its digits
};

function written(value, style) {
  if (Number.isNaN(value)) return "—";
  return value === Infinity ? "∞" : styles[style](value).replace("-", "−");
}

/** Keeps the text node, since a new one would have the browser rebuild the layout round it. */
function setText(element, text) {
  if (!element.firstChild) element.append(text);
  else if (element.firstChild.data !== text) element.firstChild.data = text;
}

/** Typesets each formula once. A placeholder such as @tp becomes a slot that later only has its text replaced. */
function typeset(root) {
  for (const element of all(".maths", root)) {
    const style = element.classList.contains("display") ? "\\displaystyle " : "";
    katex.render(style + element.textContent, element);
    for (const leaf of all("mtext, .text > .mord", element)) {
      if (leaf.textContent.startsWith("@")) leaf.dataset.show = leaf.textContent.slice(1);
    }
  }
}

/** The text of every slot, by name. */
function captions(state, { values, present, absent }, populations, study) {
  const texts = {
    threshold: written(state.threshold, "whole"),
    p: written(state.prevalence, "plain"),
    N: written(setup.people, "whole"),
    Se: written(values.sensitivity, "rate"),
    Sp: written(values.specificity, "rate"),
    miss_rate: written(present.cleared, "percent"),
    alarm_rate: written(absent.flagged, "percent"),
  };
  for (const [name, style] of Object.entries(setup.styles)) {
    texts[name] = written(values[name], style);
    for (const place in populations) texts[`${place}.${name}`] = written(populations[place][name], style);
  }
  for (const [rate, interval] of Object.entries(study)) {
    for (const count of ["right", "size"]) texts[`study.${rate}.${count}`] = written(interval[count], "whole");
    for (const end of ["lower", "upper"]) texts[`study.${rate}.${end}`] = written(interval[end], "percent");
  }
  return texts;
}
