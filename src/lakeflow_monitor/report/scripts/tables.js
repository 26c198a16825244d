// Tables. A column is [heading, row => content, class, row => what it sorts by], and the last two may be left out.

const textColumn = (heading, field, className = "") => [heading, (row) => row[field], className, (row) => row[field]];
const timeColumn = (heading, field) => [heading, (row) => time(row[field]), "", (row) => row[field]];
const numberColumn = (heading, field, format = whole) => [
  heading,
  (row) => format(row[field]),
  "number",
  (row) => row[field],
];

const PIPELINE_COLUMN = [
  "Pipeline",
  (row) => pipelineLink(row.pipeline_id, { name: row.pipeline, table: row.table_name }),
  "name",
  (row) => pipelines.get(row.pipeline_id)?.pipeline ?? row.pipeline,
];
const ownerOf = (row) => row.owner ?? pipelines.get(row.pipeline_id)?.owner;
const OWNER_COLUMN = ["Owner", ownerOf, "", ownerOf];

const plainHeading = ([heading, , className = ""]) => element("th", { className, scope: "col" }, heading);

/** A column that is blank in every row is left out. */
function table(rows, columns, { shown = 10, empty, drawHeading = plainHeading } = {}) {
  if (!rows.length) return empty && note(empty);
  const used = columns.filter(([, content]) => rows.some((row) => present([content(row)]).length));
  const cell = (row, [heading, content, className = ""]) => {
    const node = element("td", { className }, content(row));
    node.dataset.heading = heading;
    return node;
  };
  const drawRow = (row) =>
    element(
      "tr",
      {},
      used.map((column) => cell(row, column)),
    );
  const body = element("tbody");
  const more = firstRows(body, rows, shown, drawRow);
  const head = element("thead", {}, element("tr", {}, used.map(drawHeading)));
  return [element("div", { className: "scroll" }, element("table", {}, head, body)), more];
}

/** Blanks come last in either direction. */
function sorted(rows, valueOf, direction) {
  const compare = (one, other) =>
    typeof one === "string" ? one.localeCompare(other, "en", { numeric: true }) : one - other;
  const sign = direction === "descending" ? -1 : 1;
  const known = rows.filter((row) => valueOf(row) != null);
  known.sort((one, other) => sign * compare(valueOf(one), valueOf(other)));
  return [...known, ...rows.filter((row) => valueOf(row) == null)];
}

/** A table that its headings sort. `order` says how the rows come until then, and `name` keeps the choice in the address. */
function sortableTable(name, rows, columns, { order, ...options }) {
  if (rows.length < 2) return table(rows, columns, options);
  const key = `sort_${name}`;
  const place = element("div", { className: "sortable" });

  function draw() {
    const [chosen, way] = currentRoute()[key]?.split("-") ?? [];
    const direction = way === "descending" ? way : "ascending";
    const sortsBy = columns.find(([heading]) => heading === chosen)?.[3];
    const drawHeading = (column) => {
      const [heading, , className, valueOf] = column;
      if (!valueOf) return plainHeading(column);
      const descends = heading === chosen ? direction === "ascending" : className === "number";
      const onclick = () => {
        amendAddress({ [key]: `${heading}-${descends ? "descending" : "ascending"}` });
        draw();
        place.querySelector("[aria-sort] button").focus();
      };
      const ariaSort = heading === chosen ? direction : null;
      return element("th", { className, scope: "col", ariaSort }, element("button", { onclick }, heading));
    };
    const caption = note(sortsBy ? `Sorted by ${chosen.toLowerCase()}, ${direction}.` : order);
    const inOrder = sortsBy ? sorted(rows, sortsBy, direction) : rows;
    place.replaceChildren(caption, ...present(table(inOrder, columns, { ...options, drawHeading })));
  }

  draw();
  return place;
}
