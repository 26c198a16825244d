// What the filters keep. A row is searched by the text that it shows, its ids, and its pipeline's name and owner.

const NOT_HEALTHY = "not healthy";
const NO_MATCH = "Nothing matches the filters.";

const searchable = (text) => text.toLowerCase().replaceAll("_", " ");
const textsOf = (row, columns) =>
  present(columns.map(([, content]) => content(row))).map((part) => part.textContent ?? part);

/** An id is found by its start, and not by a short word such as "cdc", which ids hold by chance. */
const isId = (id, word) => id === word || (word.length >= 6 && id.startsWith(word));

function isFound(route, row, columns) {
  if (!route.search) return true;
  const { pipeline, owner } = pipelines.get(row.pipeline_id) ?? {};
  const text = searchable([pipeline, owner, ...textsOf(row, columns)].join("\n"));
  const ids = present([row.pipeline_id, row.alert_id, row.update_id]).map(searchable);
  const wanted = route.search.split(/\s+/).map(searchable);
  return wanted.every((word) => text.includes(word) || ids.some((id) => isId(id, word)));
}

/** Whether a row has the owner, tier and health that are chosen. What it does not say itself is its pipeline's. */
function fits(route, row) {
  const has = (name) => !route[name] || route[name] === (row[name] ?? pipelines.get(row.pipeline_id)?.[name]);
  const isUnwell = () => pipelines.get(row.pipeline_id)?.health !== "healthy";
  return has("owner") && has("tier") && (route.health === NOT_HEALTHY ? isUnwell() : has("health"));
}

const matches = (route, row, columns) => fits(route, row) && isFound(route, row, columns);
const matching = (route, rows, columns) => rows.filter((row) => matches(route, row, columns));

/** The pipelines that match by their own row, or by a row of their view, which `found_in` then names. */
function matchingPipelines(route) {
  const parts = [
    [data.alerts, ALERT_TEXTS, (row) => `Alert: ${row.rule}`],
    [data.tables, TABLE_COLUMNS, (row) => `Table: ${row.table_name}, ${words(row.status)}`],
    [data.expectations, EXPECTATION_COLUMNS, (row) => `Expectation: ${row.expectation_name}`],
    [
      data.errors,
      ERROR_TEXTS,
      (row) => `${row.is_current ? "Error" : "Past error"}: ${clipped(row.root_cause ?? "", 120)}`,
    ],
  ];
  const found = (route.search ? parts : []).flatMap(([rows, columns, describe]) =>
    matching(route, rows, columns).map((row) => ({ pipeline_id: row.pipeline_id, found_in: describe(row) })),
  );
  const foundBy = Map.groupBy(found, (row) => row.pipeline_id);
  return data.pipelines.flatMap((row) => {
    if (matches(route, row, HEALTH_COLUMNS)) return row;
    return foundBy.has(row.pipeline_id) ? { ...row, ...foundBy.get(row.pipeline_id)[0] } : [];
  });
}

/** What stands in for no rows: the filters must not make it seem that all is well. */
const emptyText = (allRows, ifNoneExist) => (allRows.length ? NO_MATCH : ifNoneExist);
