// The views of all pipelines that the filters keep.

const TIMELINE_LINES = 25;

function overview(route, shown) {
  const { causes, content } = openAlerts(route);
  const pages = causes.filter((alert) => alert.severity === "page").length;
  const healthy = shown.filter((pipeline) => pipeline.health === "healthy").length;
  const errors = within(shown, data.error_hours);
  return [
    title(
      `${count(pages, "page")}, ${count(causes.length - pages, "ticket")}, ${healthy} of ${count(shown.length, "pipeline")} healthy`,
    ),
    section("Open alerts", content),
    section("Runs in the last two days", timeline(shown)),
    section(
      "Errors by hour",
      errors.length
        ? hourlyChart("Errors and warnings by hour", errors, { errors: "red", warnings: "amber" })
        : note("No error or warning in the last two days."),
    ),
    section("Incidents", recentIncidents(shown)),
  ];
}

function recentIncidents(shown) {
  const recent = within(shown, data.incidents).filter((incident) => incident.is_recent);
  if (!recent.length) return note("No update has failed lately.");
  const tableOf = (rows) => table(rows, [PIPELINE_COLUMN, ...INCIDENT_COLUMNS]);
  const inOutage = recent.filter((incident) => incident.is_in_outage);
  return [
    tableOf(recent.filter((incident) => !incident.is_in_outage)),
    inOutage.length > 0 && fold(`${count(inOutage.length, "incident")} of an outage`, () => tableOf(inOutage)),
  ];
}

function timeline(shown) {
  const recent = data.runs.filter((run) => run.is_recent);
  if (!within(shown, recent).length) return note("No update has run.");
  const chartOf = (some) => timelineChart(some, within(some, recent));
  const rest = shown.slice(TIMELINE_LINES);
  return [
    chartOf(shown.slice(0, TIMELINE_LINES)),
    rest.length > 0 && fold(count(rest.length, "more pipeline"), () => chartOf(rest)),
  ];
}

/** How many rows have each value, such as "3 active, 1 failed". */
const tally = (rows, column) =>
  [...Map.groupBy(rows, (row) => row[column])]
    .map(([value, alike]) => `${whole(alike.length)} ${words(value)}`)
    .join(", ");

function pipelinesView(route, shown) {
  const columns = [
    PIPELINE_COLUMN,
    ["Health", (row) => tag(row.health)],
    ["Owner", (row) => row.owner],
    ["Tier", (row) => row.tier],
    ["Last success", (row) => time(row.success_at)],
    ["Reason", (row) => row.health_reason, "prose"],
  ];
  return [
    title(count(shown.length, "pipeline")),
    section(
      "Health",
      note(tally(shown, "health")),
      table(shown, columns, { shown: 250, empty: "No pipeline to show." }),
    ),
  ];
}

function gatewaysView(route, shown) {
  const gateways = shown.filter((pipeline) => pipeline.is_gateway);
  return [
    title(count(gateways.length, "gateway")),
    gateways.map((gateway) => {
      const [tables, hours] = [rowsOf(gateway, data.tables), rowsOf(gateway, data.gateway_hours)];
      const found = tables.filter((row) => isFound(route, row.table_name));
      return element(
        "section",
        { ariaLabel: gateway.pipeline },
        element("h2", {}, pipelineLink(gateway.pipeline_id), " ", tag(gateway.health)),
        tables.length > 0 && note(`${count(tables.length, "table")}: ${tally(tables, "status")}`),
        hours.length > 0 && hourlyChart("Rows by hour", hours, { change_rows: "blue", snapshot_rows: "purple" }),
        table(found.length ? found : tables, TABLE_COLUMNS, { shown: 5, empty: "It has logged no table." }),
      );
    }),
  ];
}

function qualityView(route, shown) {
  const rules = within(shown, data.expectations);
  return [
    title("Data quality"),
    section(
      "Failing expectations",
      table(rules, [PIPELINE_COLUMN, ...EXPECTATION_COLUMNS], {
        shown: 25,
        empty: "No row has broken an expectation in the last two days.",
      }),
    ),
  ];
}
