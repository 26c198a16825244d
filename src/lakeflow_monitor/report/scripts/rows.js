// The rows of each query in analyses/report, by its name without `report_`.

async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const results = Object.entries(await new Response(json).json());
  return Object.fromEntries(results.map(([name, columns]) => [name, toRows(columns)]));
}

function toRows(columns) {
  const names = Object.keys(columns);
  return (columns[names[0]] ?? []).map((_, index) => {
    const row = {};
    for (const name of names) row[name] = columns[name][index];
    return row;
  });
}

const data = await unpack(document.getElementById("rows").textContent);
const [freshness] = data.freshness;
const pipelines = new Map(data.pipelines.map((pipeline) => [pipeline.pipeline_id, pipeline]));

const rowsOf = (pipeline, rows) => rows.filter((row) => row.pipeline_id === pipeline.pipeline_id);
const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))];

/** The rows that belong to some pipelines. */
function within(shown, rows) {
  const ids = new Set(distinct(shown, "pipeline_id"));
  return rows.filter((row) => ids.has(row.pipeline_id));
}

/** One row for each value of `key`, with the sums of `columns`. */
function sumBy(rows, key, columns) {
  return [...Map.groupBy(rows, (row) => row[key])].map(([value, group]) => ({
    [key]: value,
    ...Object.fromEntries(columns.map((column) => [column, group.reduce((sum, row) => sum + row[column], 0)])),
  }));
}
