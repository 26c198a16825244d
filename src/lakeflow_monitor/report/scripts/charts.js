// The charts, as Vega-Lite specifications. Log text goes in as data, and never into an expression.

const HOUR = 3600e3;
const TOOLTIP = { tooltip: { field: "tooltip" } };

const colorBy = (field, colors) => ({
  field,
  scale: { domain: Object.keys(colors), range: Object.values(colors).map(color) },
});

const COUNT_AXIS = {
  title: null,
  labelExpr: "datum.value % 1 ? '' : format(datum.value, '~s')",
  tickCount: 4,
  minExtent: 34,
};

const stepAxis = (labelExpr) => ({
  title: null,
  ticks: false,
  labelExpr,
  labelAngle: 0,
  labelOverlap: "greedy",
  labelSeparation: 16,
  labelPadding: 8,
});

function lastTwoDays(field) {
  const domain = [freshness.event_at - 48 * HOUR, freshness.event_at + HOUR];
  const step = (isNarrow() ? 24 : 6) * HOUR;
  const values = Array.from({ length: 9 }, (_, index) => (Math.ceil(domain[0] / step) + index) * step);
  const axis = { title: null, values, labelFlush: false, labelExpr: "utcFormat(datum.value, '%d %b %H:%M')" };
  return { field, type: "quantitative", scale: { domain, nice: false, zero: false }, axis };
}

const OUTCOMES = {
  completed: "green",
  failed: "red",
  open: "blue",
  canceled: "grey",
  abandoned: "amber",
  validation: "purple",
};

const RUN_COLUMNS = [
  ["Started", (run) => utc(run.started_at)],
  ["Outcome", (run) => run.outcome],
  ["Trigger", (run) => words(run.trigger_cause) + (run.is_full_refresh ? ", full refresh" : "")],
  ["Duration", (run) => duration(run.duration_seconds), "number"],
  ["Waiting", (run) => duration(run.waiting_seconds), "number"],
  ["Setup", (run) => duration(run.setup_seconds), "number"],
  ["Running", (run) => duration(run.running_seconds), "number"],
  ["Rows", (run) => whole(run.row_count), "number"],
];

/** A line for each pipeline, and a bar for each run, no thinner than can be seen. */
function timelineChart(shown, runs) {
  const lines = new Map(shown.map((pipeline, line) => [pipeline.pipeline_id, line]));
  const columns = [["Pipeline", (run) => pipelines.get(run.pipeline_id).pipeline, "name"], ...RUN_COLUMNS];
  const bar = (run) => ({
    ...run,
    line: lines.get(run.pipeline_id),
    ended_at: run.started_at + 1000 * Math.max(run.duration_seconds, isNarrow() ? 1500 : 720),
  });
  const failedOnTop = (one, other) => (one.outcome === "failed") - (other.outcome === "failed");
  return figure("Each pipeline's runs in the last two days", runs, columns, (values) => ({
    height: 18 * shown.length,
    data: { values: values.map(bar).sort(failedOnTop) },
    params: [{ name: "names", value: shown.map((pipeline) => clipped(pipeline.pipeline, isNarrow() ? 16 : 30)) }],
    mark: { type: "bar", clip: true, height: 11 },
    encoding: {
      ...TOOLTIP,
      x: lastTwoDays("started_at"),
      x2: { field: "ended_at" },
      y: {
        field: "line",
        type: "ordinal",
        scale: { domain: [...lines.values()] },
        axis: { title: null, labelExpr: "names[datum.value]", ticks: false, labelPadding: 6, labelLimit: 220 },
      },
      color: colorBy("outcome", OUTCOMES),
    },
  }));
}

/** Stacked bars by hour. `colors` names the columns to draw. */
function hourlyChart(description, rows, colors) {
  const names = Object.keys(colors);
  const columns = [
    ["Hour", (row) => utc(row.hour_at)],
    ...names.map((name) => [words(name), (row) => whole(row[name]), "number"]),
  ];
  return figure(description, sumBy(rows, "hour_at", names), columns, (values) => ({
    height: 100,
    data: { values: values.map((row) => ({ ...row, until: row.hour_at + 0.9 * HOUR })) },
    transform: [{ fold: names }, { stack: "value", groupby: ["hour_at"], as: ["bottom", "top"] }],
    mark: { type: "rect", clip: true },
    encoding: {
      ...TOOLTIP,
      x: lastTwoDays("hour_at"),
      x2: { field: "until" },
      y: { field: "top", type: "quantitative", axis: COUNT_AXIS },
      y2: { field: "bottom" },
      color: { ...colorBy("key", colors), legend: { labelExpr: "replace(datum.label, '_', ' ')" } },
    },
  }));
}

/** A bar for each run, split into its phases, with a cross above one that failed. */
function phaseChart(runs) {
  const [unit, size] = timeUnit(Math.max(...runs.map((run) => run.duration_seconds)));
  const colors = { waiting: "amber", setup: "purple", running: "blue", "not split": "grey", failed: "red" };
  const bar = (run, index) => ({
    ...run,
    place: runs.length - 1 - index,
    length: run.duration_seconds / size,
    waiting: run.waiting_seconds / size,
    setup: run.setup_seconds / size,
    running: run.running_seconds / size,
    "not split": run.running_seconds == null ? run.duration_seconds / size : 0,
  });
  const y = { type: "quantitative", axis: { title: unit, tickCount: 4 } };
  return figure("The length of each run, by phase", runs, RUN_COLUMNS, (values) => ({
    height: 160,
    data: { values: values.map(bar) },
    params: [{ name: "starts", value: runs.map((run) => utc(run.started_at).slice(5)).reverse() }],
    encoding: {
      ...TOOLTIP,
      x: {
        field: "place",
        type: "ordinal",
        // Empty places keep a few runs from being as wide as the chart.
        scale: { domain: [...Array(Math.max(runs.length, 10)).keys()] },
        axis: stepAxis("starts[datum.value] || ''"),
      },
    },
    layer: present([
      {
        transform: [{ fold: ["waiting", "setup", "running", "not split"] }],
        mark: "bar",
        encoding: {
          y: { ...y, field: "value" },
          color: colorBy("key", colors),
          order: { field: "key", sort: "descending" },
        },
      },
      runs.some((run) => run.outcome === "failed") && {
        transform: [{ filter: { field: "outcome", equal: "failed" } }],
        mark: {
          type: "point",
          shape: "cross",
          angle: 45,
          filled: true,
          opacity: 1,
          size: 60,
          yOffset: -8,
          color: color("red"),
        },
        encoding: { y: { ...y, field: "length" } },
      },
    ]),
  }));
}

/** A dot for each day's rows, on a band for the range that is usual on such a day. */
function volumeChart(days) {
  const upTo = (day) => (day.high_rows == null ? "or more" : `to ${whole(day.high_rows)}`);
  const highest = Math.max(...days.flatMap((day) => [day.row_count, day.usual_rows, day.high_rows]));
  const columns = [
    ["Day", (day) => day.day],
    ["Rows", (day) => whole(day.row_count), "number"],
    ["Usual", (day) => whole(day.usual_rows), "number"],
    ["Range", (day) => day.low_rows != null && `${whole(day.low_rows)} ${upTo(day)}`, "number"],
    ["Verdict", (day) => day.verdict + (day.is_full_refresh ? ", full refresh" : "")],
  ];
  const y = { type: "quantitative", axis: COUNT_AXIS };
  const colors = { "usual range": "blue-tint", usual: "blue", outside: "red", "not judged": "grey" };
  return figure("Rows a day, against the usual range", days.toReversed(), columns, (values) => ({
    height: 160,
    data: { values: values.map((day) => ({ ...day, high_rows: day.high_rows ?? highest })) },
    encoding: { ...TOOLTIP, x: { field: "day", type: "ordinal", axis: stepAxis("slice(datum.value, 5)") } },
    layer: present([
      days.some((day) => day.low_rows != null) && {
        transform: [{ filter: "isValid(datum.low_rows)" }],
        mark: { type: "bar", color: color("blue-tint") },
        encoding: { y: { ...y, field: "low_rows" }, y2: { field: "high_rows" } },
      },
      {
        mark: { type: "circle", size: 55, opacity: 1 },
        encoding: { y: { ...y, field: "row_count" }, color: colorBy("verdict", colors) },
      },
    ]),
  }));
}

/** A bar for each owner, in the order given. */
function costChart(owners, columns) {
  const specify = (values) => ({
    height: 24 * owners.length,
    data: { values },
    mark: { type: "bar", color: color("blue") },
    encoding: {
      ...TOOLTIP,
      x: { field: "list_cost", type: "quantitative", axis: { title: null, tickCount: 5 } },
      y: {
        field: "owner",
        type: "nominal",
        sort: null,
        axis: { title: null, ticks: false, labelPadding: 6, labelLimit: 120 },
      },
    },
  });
  return figure("List cost by owner", owners, columns, specify, { isFolded: false });
}
