// One pipeline's view, in the order in which its alert is diagnosed.

const TABLE_COLUMNS = [
  ["Table", (row) => [row.table_name, row.is_notable && small(row.status_reason)], "name"],
  ["Status", (row) => tag(row.status)],
  ["Phase", (row) => row.phase],
  ["Snapshot", snapshotProgress],
  ["Last refreshed", (row) => time(row.refreshed_at) || "never"],
  ["Age", (row) => duration(row.age_seconds), "number"],
  ["Latency", (row) => duration(row.latency_seconds), "number"],
  ["Rows, 24 h", (row) => whole(row.row_count), "number"],
];

const INCIDENT_COLUMNS = [
  ["Status", (row) => tag(row.status)],
  ["Started", (row) => [time(row.started_at), small(time(row.resolved_at), "to ")]],
  ["Attempts", (row) => whole(row.attempts)],
  ["Cause", (row) => [row.cause, small(row.failed_flow, "Failed: "), small(row.skipped_flows, "Skipped: ")], "prose"],
  ["Since the last good run", (row) => row.what_changed],
];

const EXPECTATION_COLUMNS = [
  ["Table", (row) => row.table_name, "name"],
  ["Rule", (row) => row.expectation_name, "name"],
  ["Action", (row) => words(row.action)],
  ["Failed rows", (row) => whole(row.failed_records), "number"],
  ["Rate", (row) => percent(row.failure_rate), "number"],
];

function snapshotProgress({ snapshot_percent: value, snapshot_attempts: attempts }) {
  const progress = value != null && [
    element("progress", { max: 100, value, ariaLabel: "Snapshot" }),
    ` ${whole(value)}%`,
  ];
  return [progress, attempts > 1 && small(`attempt ${attempts}`)];
}

function latestError([latest, ...others]) {
  if (!latest) return note("No error in its last 30 days of events.");
  const columns = [
    ["Root cause", (row) => [row.root_cause, small(row.flow_name)], "prose"],
    ["Last logged", (row) => time(row.event_at)],
    ["Times", (row) => whole(row.error_count)],
    ["First step", (row) => row.first_step, "prose"],
  ];
  return [
    note(latest.is_of_open_incident ? "The root cause of the open incident" : "The root cause"),
    element("pre", { className: "error" }, latest.root_cause),
    small(latest.message, "Logged as: "),
    latest.first_step && element("p", {}, element("strong", {}, "First step: "), latest.first_step),
    facts({
      "Last logged": time(latest.event_at),
      Times: whole(latest.error_count),
      Category: latest.category,
      Class: latest.root_cause_class,
      Flow: latest.flow_name,
      Update: latest.update_id,
    }),
    others.length > 0 && fold(count(others.length, "other error"), () => table(others, columns)),
  ];
}

function changes(incidents, actions) {
  const open = incidents.filter((incident) => incident.status === "open");
  const columns = [
    ["When", (row) => time(row.acted_at)],
    ["Action", (row) => words(row.action)],
    ["By", (row) => row.user_name, "name"],
  ];
  return [
    open.map((incident) =>
      element(
        "p",
        {},
        "Since the last good run: ",
        element("strong", {}, incident.what_changed ?? "nothing that the log shows"),
      ),
    ),
    table(actions, columns, { shown: 5, empty: "The log has no edit or other action, apart from starts." }),
  ];
}

function volumes(days, wanted, tableCount) {
  if (!days.length) return note("No table has reported rows.");
  const names = distinct(days, "table_name");
  const chartOf = (name) => volumeChart(days.filter((day) => day.table_name === name));
  const chosen = names.includes(wanted) ? wanted : names[0];
  const place = element("div", {}, chartOf(chosen));
  const onchange = ({ target }) => {
    history.replaceState(history.state, "", address({ ...currentRoute(), table: target.value }));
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

const HISTORY_COLUMNS = [
  ["Rule", (row) => [row.rule, small(row.table_name)], "name"],
  ["Severity", (row) => tag(row.severity)],
  ["Opened", (row) => time(row.opened_at)],
  ["Closed", (row) => time(row.closed_at) || "still open"],
  ["Why", (row) => row.closed_because],
  ["Reason", (row) => row.reason, "prose"],
];

function pipelineView(pipeline, route) {
  const own = (name) => rowsOf(pipeline, data[name]);
  const [alerts, incidents, tables, runs, expectations] = ["alerts", "incidents", "tables", "runs", "expectations"].map(
    own,
  );
  const pair = (...sections) => element("div", { className: "pair" }, sections);
  return [
    title(pipeline.pipeline, " ", tag(pipeline.health)),
    !alerts.length && element("p", {}, pipeline.health_reason),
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
    alerts.length > 0 &&
      section(
        "Open alerts",
        alertList(alerts, (alert) => detailedAlert(alert, foldedEffects(alert, effectsOf(alert)))),
      ),
    pair(
      section("Latest error", latestError(own("errors"))),
      section("What changed", changes(incidents, own("actions"))),
    ),
    section("Tables", table(tables, TABLE_COLUMNS, { empty: "It has logged no table." })),
    pair(
      section("Runs by phase", runs.length ? phaseChart(runs.slice(-60).reverse()) : note("No update has run.")),
      section("Volume", volumes(own("volumes"), route.table, tables.length)),
    ),
    expectations.length > 0 && section("Failing expectations", table(expectations, EXPECTATION_COLUMNS)),
    section("Downstream", downstream(pipeline, own("downstream"), alerts)),
    incidents.length > 0 && section("Incidents", table(incidents, INCIDENT_COLUMNS)),
    section("Past alerts", table(own("alert_history"), HISTORY_COLUMNS, { shown: 5, empty: "No alert has opened." })),
  ];
}
