// The parts that views are made of. Text only ever enters the page as a text node, so none is taken for markup.

const present = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...present(children));
  return node;
}

const TONES = {
  red: ["page", "open", "failing", "down", "failed", "stalled"],
  amber: ["ticket", "stuck", "overdue", "degraded", "unmonitored", "not_started"],
  green: ["healthy", "recovered", "active", "complete"],
};

function tag(word) {
  const tone = Object.keys(TONES).find((name) => TONES[name].includes(word)) ?? "";
  return element("span", { className: `tag ${tone}` }, words(word));
}

const title = (...children) => element("h1", { tabIndex: -1 }, children);
const section = (heading, ...children) =>
  element("section", { ariaLabel: heading }, element("h2", {}, heading), children);
const note = (...children) => element("p", { className: "note" }, children);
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
  details.addEventListener("toggle", () => details.append(...present([content()])), { once: true });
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

/** Each column is [heading, row => content, class]. One that is blank in every row is left out. */
function table(rows, columns, { shown = 10, empty } = {}) {
  if (!rows.length) return empty && note(empty);
  const used = columns.filter(([, content]) => rows.some((row) => present([content(row)]).length));
  const cell = (row, [heading, content, className = ""]) => {
    const node = element("td", { className }, content(row));
    node.dataset.heading = heading;
    return node;
  };
  const headings = used.map(([heading, , className = ""]) => element("th", { className, scope: "col" }, heading));
  const body = element("tbody");
  const more = firstRows(body, rows, shown, (row) =>
    element(
      "tr",
      {},
      used.map((column) => cell(row, column)),
    ),
  );
  const head = element("thead", {}, element("tr", {}, headings));
  return [element("div", { className: "scroll" }, element("table", {}, head, body)), more];
}

const PIPELINE_COLUMN = [
  "Pipeline",
  (row) => pipelineLink(row.pipeline_id, { name: row.pipeline, table: row.table_name }),
  "name",
];
