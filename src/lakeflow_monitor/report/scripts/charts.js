// The charts, as Vega-Lite specifications. Log text goes in as data, and never into an expression.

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
  const domain = [freshness.now_at - 2 * DAY, freshness.now_at + HOUR];
  const step = (isNarrow() ? 24 : 6) * HOUR;
  const values = Array.from({ length: 9 }, (_, index) => (Math.ceil(domain[0] / step) + index) * step);
  const axis = { title: null, values, labelFlush: false, labelExpr: "utcFormat(datum.value, '%d %b %H:%M')" };
  return { field, type: "quantitative", scale: { domain, nice: false, zero: false }, axis };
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

/** A dot for each day's rows, on a band for the range that is usual on such a day. The axis has every day up to now. */
function volumeChart(days, now) {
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
  const start = Date.parse(days[0].day);
  const dayCount = Math.floor((Math.max(now, Date.parse(days.at(-1).day)) - start) / DAY) + 1;
  const domain = Array.from({ length: dayCount }, (_, index) => utc(start + index * DAY).slice(0, 10));
  return figure(
    `Rows a day in ${days[0].table_name}, against the usual range`,
    days.toReversed(),
    columns,
    (values) => ({
      height: 160,
      data: { values: values.map((day) => ({ ...day, high_rows: day.high_rows ?? highest })) },
      encoding: {
        ...TOOLTIP,
        x: { field: "day", type: "ordinal", scale: { domain }, axis: stepAxis("slice(datum.value, 5)") },
      },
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
    }),
  );
}

/** A bar for each owner, in the order given. */
function costChart(currency, owners, columns) {
  const specify = (values) => ({
    height: 24 * owners.length,
    data: { values },
    mark: { type: "bar", color: color("blue") },
    encoding: {
      ...TOOLTIP,
      x: { field: "list_cost", type: "quantitative", axis: { title: currency, tickCount: 5 } },
      y: {
        field: "owner",
        type: "nominal",
        sort: null,
        axis: { title: null, ticks: false, labelPadding: 6, labelLimit: 120 },
      },
    },
  });
  return figure(`List cost by owner, in ${currency}`, owners, columns, specify, { hasTable: false });
}
