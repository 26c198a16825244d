// The views of open alerts and of health, for all pipelines that the filters keep.

const CHART_LINES = 25;

const HEALTH_COLUMNS = [
  PIPELINE_COLUMN,
  ["Health", (row) => tag(row.health)],
  OWNER_COLUMN,
  textColumn("Tier", "tier"),
  timeColumn("Last success", "success_at"),
  ["Reason", (row) => [row.health_reason, small(gapNames(row), "Not fully watched: ")], "prose"],
  ["Found in", (row) => row.found_in, "name"],
];

function overview(route) {
  const shown = matchingPipelines(route);
  const causes = matchingCauses(route);
  const pages = causes.filter((alert) => alert.severity === "page").length;
  const healthy = shown.filter((pipeline) => pipeline.health === "healthy").length;
  const isAllHidden = data.pipelines.length > 0 && !shown.length;
  return [
    title(
      `${count(pages, "page")}, ${count(causes.length - pages, "ticket")}, ${healthy} of ${count(shown.length, "pipeline")} healthy`,
    ),
    fleetCoverage(shown),
    section("Open alerts", openAlerts(route, causes), hiddenAlerts(route, shown)),
    !isAllHidden && [
      section("Runs in the last two days", recentRuns(shown)),
      section("Errors by hour", recentErrors(shown)),
      section("Incidents", recentIncidents(route)),
    ],
  ];
}

/** A search for a table does not find an alert about its whole pipeline, which may be why the table is late. */
function hiddenAlerts(route, shown) {
  const hidden = within(shown, data.alerts).filter((alert) => !alertMatches(route, alert));
  return (
    hidden.length > 0 &&
    note(
      `The pipelines that match have ${count(hidden.length, "other open alert")}. `,
      link({ view: "pipelines" }, "See those pipelines"),
    )
  );
}

function recentRuns(shown) {
  const runs = data.runs.filter((run) => run.is_recent);
  const missed = data.missed_runs.filter((run) => run.due_at > freshness.now_at - 2 * DAY);
  if (!within(shown, [...runs, ...missed]).length) return note("No update has run in the last two days.");
  const chartOf = (some) => fleetRunsChart(some, within(some, runs), within(some, missed));
  const rest = shown.slice(CHART_LINES);
  return [
    note(
      `Up to ${utc(freshness.now_at)}, with at most 200 runs and 60 missed times of each pipeline. The worst pipelines come first.`,
    ),
    chartOf(shown.slice(0, CHART_LINES)),
    rest.length > 0 && fold(count(rest.length, "more pipeline"), () => chartOf(rest)),
  ];
}

function recentErrors(shown) {
  const errors = within(shown, data.error_hours);
  if (!errors.length) return note("No error or warning in the last two days.");
  return hourlyChart("Errors and warnings by hour", errors, { errors: "red", warnings: "amber" });
}

function recentIncidents(route) {
  const columns = [PIPELINE_COLUMN, ...INCIDENT_COLUMNS];
  const recent = data.incidents.filter((incident) => incident.is_recent);
  const found = matching(route, recent, columns);
  if (!found.length) return note(emptyText(recent, "None is open, and none ended in the last two days."));
  const inOutage = found.filter((incident) => incident.is_in_outage);
  return [
    table(
      found.filter((incident) => !incident.is_in_outage),
      columns,
    ),
    inOutage.length > 0 && fold(`${count(inOutage.length, "incident")} of an outage`, () => table(inOutage, columns)),
  ];
}

function pipelinesView(route) {
  const shown = matchingPipelines(route);
  const empty = emptyText(data.pipelines, "No pipeline to show.");
  return [
    title(countOf(shown.length, data.pipelines.length, "pipeline")),
    fleetCoverage(shown),
    section(
      "Health",
      shown.length > 0 && note(tally(shown, "health")),
      sortableTable("health", shown, HEALTH_COLUMNS, { order: "The worst health comes first.", shown: 250, empty }),
    ),
  ];
}
