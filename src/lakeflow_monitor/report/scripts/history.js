// What happened to a pipeline: its changes, its timeline and its past alerts.

const HISTORY_COLUMNS = [
  ["Rule", (row) => [row.rule, small(row.table_name)], "name"],
  ["Severity", (row) => tag(row.severity)],
  timeColumn("Opened", "opened_at"),
  ["Closed", (row) => time(row.closed_at) || (row.is_quiet ? "open, and snoozed or muted" : "still open")],
  ["Why", (row) => row.closed_because],
  ["Reason", (row) => row.reason, "prose"],
];

const pastAlert = (id) => data.alert_history.find((row) => row.alert_id === id);

/** For an address whose alert is not among the open ones. */
function goneAlert(id) {
  const alert = pastAlert(id);
  if (!alert) return caution("The alert of this link is not open in this report.");
  const fate = alert.closed_at ? `closed at ${utc(alert.closed_at)}` : "is snoozed or muted";
  return caution(`The alert of this link, ${alert.rule}, ${fate}. It said: ${alert.reason}`);
}

/** Edits and other actions, and changes to tables. What came since the last good run is here unless an alert has said it. */
function changes(pipeline) {
  const own = (name) => rowsOf(pipeline, data[name]);
  const isUnsaid = (incident) =>
    !own("alerts").some((alert) => alert.what_changed && alert.what_changed === incident.what_changed);
  const open = own("incidents").filter((incident) => incident.status === "open" && isUnsaid(incident));
  const actions = own("actions").map((row) => ({
    changed_at: row.acted_at,
    description: `${capitalized(words(row.action))}${row.user_name ? ` by ${row.user_name}` : ""}`,
  }));
  const ofTables = own("table_changes");
  const rows = sorted([...ofTables, ...actions], (row) => row.changed_at, "descending");
  const columns = [timeColumn("When", "changed_at"), textColumn("What", "description", "name")];
  return [
    open.map((incident) => sinceLastGoodRun(incident.what_changed ?? "Nothing that the log shows.")),
    own("alerts").some((alert) => alert.what_changed) &&
      note("In this pipeline alone. Its alerts, above, have what changed upstream too."),
    table(rows, columns, {
      shown: 5,
      empty: "The log has no change to a table, and no edit or other action apart from starts.",
    }),
    ofTables[0]?.change_count > ofTables.length &&
      note(
        `These are the last ${ofTables.length} of ${count(ofTables[0].change_count, "change")} to its tables. For others, query table_changes.`,
      ),
  ];
}

const TIMELINE_COLUMNS = [
  timeColumn("When", "event_at"),
  ["What", (row) => tag(row.kind)],
  [
    "Details",
    (row) => [
      row.description,
      !row.description.includes(row.table_name) && small(row.table_name),
      row.failures_left_out > 0 &&
        small(`${count(row.failures_left_out, "more failure")} came between this and the one before.`),
    ],
    "name",
  ],
];

function timeline(events) {
  const earlier = events.at(-1)?.event_number - 1;
  return [
    table(events, TIMELINE_COLUMNS, { empty: "No edit, change, failure or alert is known." }),
    earlier > 0 && note(`For the ${count(earlier, "earlier event")}, query pipeline_timeline.`),
  ];
}
