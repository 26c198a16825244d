// The parts that views are made of. Text only ever enters the page as a text node, so none is taken for markup.

const present = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...present(children));
  return node;
}

const TONES = {
  red: ["page", "open", "current", "failure", "failing", "down", "failed", "stalled"],
  amber: ["ticket", "stuck", "overdue", "degraded", "unmonitored", "not_started"],
  blue: ["edit", "change"],
  green: ["healthy", "recovered", "recovery", "active", "complete"],
};

function tag(word) {
  const tone = Object.keys(TONES).find((name) => TONES[name].includes(word)) ?? "";
  return element("span", { className: `tag ${tone}` }, words(word));
}

const title = (...children) => element("h1", { tabIndex: -1 }, children);
const section = (heading, ...children) =>
  element("section", { ariaLabel: heading }, element("h2", {}, heading), children);
const note = (...children) => element("p", { className: "note" }, children);
const lead = (...children) => element("p", { className: "lead" }, children);
const caution = (...children) => element("p", { className: "caution" }, children);
const line = (...children) => element("div", {}, children);
const lines = (text) =>
  text &&
  element(
    "span",
    { className: "lines" },
    text.split("\n").map((each) => element("span", {}, each)),
  );
const labelled = (label, content) => content && element("p", {}, element("strong", {}, `${label}: `), content);
const small = (text, label = "") => text && element("small", {}, label, text);
const time = (milliseconds) => milliseconds != null && element("time", {}, utc(milliseconds));
const link = (place, text) => element("a", { href: addressOf(place) }, text);

/** A link to a pipeline's view, or just its name if the monitor does not know it. */
function pipelineLink(id, { name = id, table } = {}) {
  return pipelines.has(id) ? link({ pipeline: id, table }, pipelines.get(id).pipeline) : name;
}

/** Labelled values. The blank ones are left out. */
function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value);
  const pairs = known.map(([label, value]) => element("div", {}, element("dt", {}, label), element("dd", {}, value)));
  return element("dl", { className: "facts" }, pairs);
}

/** A closed fold, whose content is made when it is first opened. */
function fold(summary, content) {
  const details = element("details", {}, element("summary", {}, summary));
  details.firstChild.addEventListener("click", () => details.append(...present([content()])), { once: true });
  return details;
}

/** Puts the first rows into a parent. Gives a button for the rest, which hands the focus to the first of them. */
function firstRows(parent, rows, shown, draw) {
  parent.append(...rows.slice(0, shown).map(draw));
  if (rows.length <= shown) return null;
  const onclick = ({ target }) => {
    parent.append(...rows.slice(shown).map(draw));
    Object.assign(parent.children[shown], { tabIndex: -1 }).focus();
    target.remove();
  };
  return element("button", { className: "more", onclick }, `Show ${whole(rows.length - shown)} more`);
}
