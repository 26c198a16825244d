// A pipeline's errors. Only one that still holds is shown in red, and with its first step.

const ERROR_TEXTS = ["root_cause", "root_cause_class", "message", "category", "flow_name"].map((field) =>
  textColumn(field, field),
);

const ERROR_COLUMNS = [
  ["Root cause", (row) => [row.root_cause, small(row.flow_name)], "prose"],
  timeColumn("Last logged", "event_at"),
  ["Status", (row) => tag(row.is_current ? "current" : "past")],
  numberColumn("Times", "error_count"),
  ["First step", (row) => row.is_current && row.first_step, "prose"],
];

function errorStanding(pipeline, error) {
  if (error.is_of_open_incident) return note("The root cause of the open incident");
  if (error.is_current)
    return note(`An error${error.table_name ? ` of ${error.table_name}` : ""} that no success has followed`);
  const age = duration(Math.max(pipeline.now_at - error.event_at, 0) / 1000);
  const since =
    pipeline.success_at > error.event_at ? "The pipeline has succeeded since." : "No open failure has this error.";
  return note(tag("past"), ` It was logged ${age} ago. ${since}`);
}

/** It leads with the error of the table that the address is about, if that has one. */
function latestError(pipeline, errors, tableName) {
  if (!errors.length) return note("No error in its last 30 days of events.");
  const error = errors.find((row) => row.is_current && tableName && row.table_name === tableName) ?? errors[0];
  const others = errors.filter((row) => row !== error);
  return [
    errorStanding(pipeline, error),
    element("pre", { className: error.is_current ? "error" : "past" }, error.root_cause),
    small(error.message, "Logged as: "),
    error.is_current && labelled("First step", error.first_step),
    facts({
      "Last logged": time(error.event_at),
      Times: whole(error.error_count),
      Category: error.category,
      Class: error.root_cause_class,
      Flow: error.flow_name,
      Update: error.update_id,
    }),
    others.length > 0 && fold(count(others.length, "other error"), () => table(others, ERROR_COLUMNS)),
  ];
}
