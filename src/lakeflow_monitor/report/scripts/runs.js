// The charts of runs, with the times at which one was due and missed.

const OUTCOMES = {
  completed: "green",
  failed: "red",
  open: "blue",
  canceled: "grey",
  abandoned: "amber",
  "dry run": "purple",
  missed: "ink",
};
const PHASES = { waiting: "amber", setup: "purple", running: "blue", "not split": "grey" };
const MISSED_MARK = { type: "point", shape: "triangle-up", filled: true, opacity: 1, size: 90, clip: true };

const RUN_COLUMNS = [
  ["Started", (run) => (run.due_at ? `due ${utc(run.due_at)}` : utc(run.started_at))],
  ["Outcome", (run) => run.outcome],
  ["Trigger", (run) => words(run.trigger_cause) + (run.is_full_refresh ? ", full refresh" : "")],
  numberColumn("Duration", "duration_seconds", duration),
  numberColumn("Waiting", "waiting_seconds", duration),
  numberColumn("Setup", "setup_seconds", duration),
  numberColumn("Running", "running_seconds", duration),
  numberColumn("Rows", "row_count"),
];

const isMissed = (run) => run.outcome === "missed";
const isFailed = (run) => run.outcome === "failed";

/** Runs and missed times in one list, the oldest first. */
const withMissed = (runs, missed) =>
  [...runs, ...missed.map((run) => ({ ...run, outcome: "missed", started_at: run.due_at }))].sort(
    (one, other) => one.started_at - other.started_at,
  );

/** A bar is no thinner than can be seen, and a line's last is wider. A continuous update was open until it ended. */
function barsOf(run, isNewest) {
  const thinnest = (isNarrow() ? 25 : 12) * (isNewest ? 2 : 1) * 60e3;
  const ended_at = run.started_at + Math.max(1000 * run.duration_seconds, thinnest);
  if (!run.is_continuous) return { ...run, ended_at };
  return [
    { ...run, ended_at, outcome: "open" },
    { ...run, ended_at, started_at: ended_at - thinnest },
  ];
}

/** A line for each pipeline. A later run covers an earlier one, and a failure is taller, so that it shows behind its retry. */
function fleetRunsChart(shown, runs, missed) {
  const lines = new Map(shown.map((pipeline, line) => [pipeline.pipeline_id, line]));
  const columns = [["Pipeline", (run) => pipelines.get(run.pipeline_id).pipeline, "name"], ...RUN_COLUMNS];
  const newest = new Map(runs.map((run) => [run.pipeline_id, run.started_at]));
  const rows = withMissed(runs, missed).map((run) => ({ ...run, line: lines.get(run.pipeline_id) }));
  return figure(`The runs of ${count(shown.length, "pipeline")} in the last two days`, rows, columns, (values) => ({
    height: 20 * shown.length,
    params: [{ name: "names", value: shown.map((pipeline) => clipped(pipeline.pipeline, isNarrow() ? 16 : 30)) }],
    encoding: {
      ...TOOLTIP,
      x: lastTwoDays("started_at"),
      y: {
        field: "line",
        type: "ordinal",
        scale: { domain: [...lines.values()] },
        axis: { title: null, labelExpr: "names[datum.value]", ticks: false, labelPadding: 6, labelLimit: 220 },
      },
      color: colorBy("outcome", OUTCOMES),
    },
    layer: present([
      runs.length > 0 && {
        data: {
          values: values
            .filter((run) => !isMissed(run))
            .flatMap((run) => barsOf(run, run.started_at === newest.get(run.pipeline_id))),
        },
        mark: { type: "bar", clip: true },
        encoding: {
          x2: { field: "ended_at" },
          size: { condition: { test: "datum.outcome == 'failed'", value: 17 }, value: 10 },
        },
      },
      missed.length > 0 && {
        data: { values: values.filter(isMissed) },
        mark: { ...MISSED_MARK, size: 60, yOffset: 4 },
      },
    ]),
  }));
}

/**
 * Where times lie on the axis of a pipeline's runs. Runs are at least one step apart, so that no retry hides another.
 * A wait that is longer than usual takes as many more steps, up to a limit that leaves room for the runs.
 */
function spacing(runs, now) {
  const times = [...runs.map((run) => run.started_at), now];
  const spans = runs.map((run, index) => times[index + 1] - run.started_at);
  const betweenRuns = spans.slice(0, -1).sort((one, other) => one - other);
  const usual = betweenRuns[Math.floor(betweenRuns.length * 0.7)] || HOUR;
  const mostSteps = Math.max(runs.length / 2, 6);
  const places = [0];
  for (const [index, run] of runs.entries()) {
    const wait = spans[index] - 1000 * run.duration_seconds;
    places.push(places[index] + Math.min(Math.max(wait / usual, 1), mostSteps));
  }
  return (time) => {
    const index = times.findLastIndex((each) => each <= time);
    if (!spans[index]) return places[index] ?? 0;
    return places[index] + ((time - times[index]) / spans[index]) * (places[index + 1] - places[index]);
  };
}

/** A bar for each run, split into its phases, with a cross above one that failed. The axis ends now. */
function phaseChart(pipeline, runs, missed) {
  const longest = Math.max(...runs.map((run) => run.duration_seconds), 1);
  const [unit, size] = timeUnit(longest);
  const rows = withMissed(runs, missed);
  const now = Math.max(pipeline.now_at, rows.at(-1).started_at + 1);
  const placeOf = spacing(runs, now);
  const end = placeOf(now);
  const halfWidth = Math.min(0.4, end / 40);
  const bar = (run) => ({
    ...run,
    place: placeOf(run.started_at),
    length: run.duration_seconds / size,
    waiting: run.waiting_seconds / size,
    setup: run.setup_seconds / size,
    running: run.running_seconds / size,
    "not split": run.running_seconds == null ? run.duration_seconds / size : 0,
  });
  const ticks = [...new Set(rows.map((run) => run.started_at))];
  const axis = {
    ...stepAxis("labels[indexof(places, datum.value)]"),
    values: ticks.map(placeOf),
    grid: false,
    labelFlush: 40,
  };
  const x = (field) => ({ field, type: "quantitative", scale: { domain: [-0.5, end], nice: false }, axis });
  const y = (field) => ({
    field,
    type: "quantitative",
    scale: { domain: [0, (1.15 * longest) / size] },
    axis: { title: unit, tickCount: 4 },
  });
  const colors = colorBy("key", { ...PHASES, failed: "red", missed: "ink" });
  const gap = pipeline.health === "overdue" && { from: placeOf(pipeline.success_at ?? 0), place: end };
  return figure(
    `The length of each run of ${pipeline.pipeline} by phase, and the runs that it missed`,
    rows.toReversed(),
    RUN_COLUMNS,
    (values) => ({
      height: 160,
      params: [
        { name: "places", value: ticks.map(placeOf) },
        { name: "labels", value: ticks.map((time) => utc(time).slice(5)) },
      ],
      layer: present([
        gap && {
          name: "gap",
          data: { values: [gap] },
          mark: { type: "rect", color: color("red-tint") },
          encoding: { x: x("from"), x2: { field: "place" } },
        },
        {
          name: "runs",
          data: { values: values.filter((run) => !isMissed(run)).map(bar) },
          transform: [
            { fold: Object.keys(PHASES) },
            { stack: "value", groupby: ["place"], as: ["bottom", "top"] },
            { calculate: `datum.place - ${halfWidth}`, as: "left" },
            { calculate: `datum.place + ${halfWidth}`, as: "right" },
          ],
          mark: "rect",
          encoding: {
            ...TOOLTIP,
            x: x("left"),
            x2: { field: "right" },
            y: y("top"),
            y2: { field: "bottom" },
            color: colors,
          },
        },
        runs.some(isFailed) && {
          data: { values: values.filter(isFailed).map(bar) },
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
          encoding: { ...TOOLTIP, x: x("place"), y: y("length") },
        },
        missed.length > 0 && {
          name: "missed",
          data: { values: values.filter(isMissed).map(bar) },
          mark: { ...MISSED_MARK, color: color("ink"), y: "height", yOffset: -6 },
          encoding: { ...TOOLTIP, x: x("place") },
        },
        {
          data: { values: [{ place: end }] },
          encoding: { x: x("place") },
          layer: [
            { mark: { type: "rule", color: color("ink"), strokeDash: [3, 3] } },
            { mark: { type: "text", text: "now", align: "right", y: 6, dx: -4, color: color("ink") } },
          ],
        },
      ]),
    }),
  );
}

/** What the chart shows of a gap, in words. */
function missedText(pipeline, missed) {
  const wait = pipeline.success_at && duration((pipeline.now_at - pipeline.success_at) / 1000);
  const latest = missed.slice(-3).map((run) => utc(run.due_at));
  return [
    pipeline.health === "overdue" &&
      wait &&
      labelled("Overdue", `The shaded gap is ${wait}, from the last success to ${utc(pipeline.now_at)}.`),
    missed.length > 0 &&
      labelled(
        "Missed",
        `${count(missed[0].missed_count, "run")} in 30 days, ${missed.length > 3 ? "the latest " : ""}due at ${latest.join(", ")}.`,
      ),
  ];
}

function pipelineRuns(pipeline, runs, missed) {
  if (!runs.length) return [missedText(pipeline, missed), note("No update has run.")];
  const drawn = missed.filter((run) => run.due_at >= runs[0].started_at);
  return [
    missedText(pipeline, missed),
    phaseChart(pipeline, runs, drawn),
    missed[0]?.missed_count > missed.length &&
      note(`Only the last ${missed.length} missed runs are marked. For others, query missed_runs.`),
  ];
}
