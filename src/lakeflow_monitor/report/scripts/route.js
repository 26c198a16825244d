// The view and the filters live in the address, after the #, so that links and Back work.

const FILTERS = ["search", "owner", "tier", "health"];

const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const filtersOf = (route) => Object.fromEntries(FILTERS.map((name) => [name, route[name]]));
const isFiltered = (route) => FILTERS.some((name) => route[name]);
const address = (route) => `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;

/** The address of another view, with the filters kept. */
const addressOf = (place) => address({ ...place, ...filtersOf(currentRoute()) });

/** The text of some columns, for each pipeline. */
function textsByPipeline(...sources) {
  const texts = new Map();
  for (const [rows, ...columns] of sources) {
    for (const row of rows)
      texts.set(row.pipeline_id, [texts.get(row.pipeline_id), ...columns.map((name) => row[name])].join(" "));
  }
  return texts;
}

const alertTexts = textsByPipeline([data.alerts, "rule", "reason"]);
const pipelineTexts = textsByPipeline(
  [data.pipelines, "pipeline", "pipeline_id", "owner"],
  [data.tables, "table_name"],
  [data.errors, "root_cause_class", "root_cause", "message", "category"],
);

/** Whether every word of the search is in one of the texts. */
function isFound(route, ...texts) {
  if (!route.search) return true;
  const lowered = texts.join(" ").toLowerCase();
  return route.search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lowered.includes(word));
}

const fits = (route, row) => ["owner", "tier", "health"].every((name) => !route[name] || route[name] === row[name]);

const matchingPipelines = (route) =>
  data.pipelines.filter(
    (row) => fits(route, row) && isFound(route, pipelineTexts.get(row.pipeline_id), alertTexts.get(row.pipeline_id)),
  );

/** The rows that belong to some pipelines. */
function within(shown, rows) {
  const ids = new Set(distinct(shown, "pipeline_id"));
  return rows.filter((row) => ids.has(row.pipeline_id));
}
