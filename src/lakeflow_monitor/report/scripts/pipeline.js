// One pipeline's view, in the order in which its alert is diagnosed.

const INCIDENT_COLUMNS = [
  ["Status", (row) => tag(row.status)],
  ["Started", (row) => [time(row.started_at), small(time(row.resolved_at), "to\u00a0")]],
  ["Attempts", (row) => whole(row.attempts)],
  ["Cause", (row) => [row.cause, small(row.failed_flow, "Failed: "), small(row.skipped_flows, "Skipped: ")], "prose"],
  ["Since the last good run", (row) => lines(row.what_changed), "prose"],
];

function volumes(pipeline, days, wanted, tableCount) {
  if (!days.length) return note("No table has reported rows.");
  const names = distinct(days, "table_name");
  const chartOf = (name) =>
    volumeChart(
      days.filter((day) => day.table_name === name),
      pipeline.now_at,
    );
  const chosen = names.includes(wanted) ? wanted : names[0];
  const place = element("div", {}, chartOf(chosen));
  const onchange = ({ target }) => {
    amendAddress({ table: target.value });
    place.replaceChildren(chartOf(target.value));
    releaseCharts();
  };
  const rest = `This has ${names.length} of its ${count(tableCount, "table")}. For others, query table_volumes.`;
  const options = names.map((name) => element("option", { value: name, selected: name === chosen }, name));
  return [element("select", { onchange, ariaLabel: "Table" }, options), place, names.length < tableCount && note(rest)];
}

function downstream(pipeline, readers, alerts) {
  const reader = (row) =>
    row.downstream_pipeline_id === pipeline.pipeline_id
      ? "This pipeline"
      : pipelineLink(row.downstream_pipeline_id, { name: row.downstream_pipeline });
  const columns = [
    ["Pipeline", reader, "name"],
    [
      "Health",
      (row) => pipelines.has(row.downstream_pipeline_id) && tag(pipelines.get(row.downstream_pipeline_id).health),
    ],
    ["Owner", (row) => row.downstream_owner],
    ["Steps away", (row) => whole(row.steps)],
    ["Tables", (row) => [row.table_names, row.table_count > 3 && small(`${whole(row.table_count)} in all`)], "prose"],
    ["Affected", (row) => row.is_assumed && "possibly: its link names no table"],
  ];
  const affected = alerts.find((alert) => alert.affected)?.affected;
  return [
    affected && element("p", {}, "Pipelines that depend on it: ", affected),
    table(readers, columns, { empty: !affected && "Nothing is known to read its tables." }),
    readers[0]?.reader_count > readers.length &&
      note(`These are the nearest of ${count(readers[0].reader_count, "pipeline")}.`),
  ];
}

function pipelineView(pipeline, route) {
  const own = (name) => rowsOf(pipeline, data[name]);
  const [alerts, incidents, tables, expectations] = ["alerts", "incidents", "tables", "expectations"].map(own);
  const tableName = alertsById.get(route.alert)?.table_name;
  return [
    title(pipeline.pipeline, " ", tag(pipeline.health)),
    !alerts.length && element("p", {}, pipeline.health_reason),
    pipelineCoverage(pipeline),
    facts({
      Owner: pipeline.owner,
      Tier: pipeline.tier,
      Kind: pipeline.kind + (pipeline.is_retired ? ", retired" : ""),
      Schedule: pipeline.schedule,
      "Expected every": duration(pipeline.expected_interval_seconds),
      "Last success": time(pipeline.success_at),
      "Next due": time(pipeline.due_at),
      "Median run": duration(pipeline.median_duration_seconds),
      Id: pipeline.pipeline_id,
    }),
    route.alert && !alertsById.has(route.alert) && goneAlert(route.alert),
    alerts.length > 0 && section("Open alerts", pipelineAlerts(alerts, route.alert)),
    element(
      "div",
      { className: "pair" },
      section("Latest error", latestError(pipeline, own("errors"), tableName)),
      section("What changed", changes(pipeline)),
    ),
    section("Timeline", timeline(own("timeline"))),
    section("Tables", tableCounts(tables), tableList(tables, 10)),
    section("Runs by phase", pipelineRuns(pipeline, own("runs").slice(-60), own("missed_runs"))),
    section("Volume", volumes(pipeline, own("volumes"), route.table ?? tableName, tables.length)),
    expectations.length > 0 && failingExpectations(expectations, EXPECTATION_COLUMNS),
    section("Downstream", downstream(pipeline, own("downstream"), alerts)),
    incidents.length > 0 && section("Incidents", table(incidents, INCIDENT_COLUMNS)),
    section("Past alerts", table(own("alert_history"), HISTORY_COLUMNS, { shown: 5, empty: "No alert has opened." })),
    coverageSection(pipeline),
  ];
}
