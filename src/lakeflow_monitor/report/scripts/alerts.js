// Open alerts, each cause with the alerts that it explains, and the view of an alert that belongs to no one pipeline.

const alertsById = new Map(data.alerts.map((alert) => [alert.alert_id, alert]));
const alertsByCause = Map.groupBy(data.alerts, (alert) => alert.cause_id);
const effectsOf = (cause) => alertsByCause.get(cause.alert_id) ?? [];
const alertName = (alert) => alert.pipeline ?? (alert.rule === "outage" ? "Outage" : words(alert.rule));

/** The address names the pipeline too, so that it leads there in a later report, which may not have the alert. */
const alertPlace = (alert) => ({
  pipeline: pipelines.has(alert.pipeline_id) && alert.pipeline_id,
  alert: alert.alert_id,
});
const alertLink = (alert) => link(alertPlace(alert), alertName(alert));

function holder(alert) {
  if (alert.acknowledged_by) return `taken by ${alert.acknowledged_by}`;
  return alert.severity === "page" ? "not taken" : "";
}

const ALERT_TEXTS = [
  ["Name", alertName],
  ...["severity", "rule", "table_name", "reason", "owner"].map((field) => textColumn(field, field)),
  timeColumn("Since", "since_at"),
  ["Who has it", holder],
];

const alertMatches = (route, alert) => alert.concerns_everyone || matches(route, alert, ALERT_TEXTS);

function alertItem(alert, name, details, beneath) {
  return element(
    "li",
    {},
    element("div", {}, tag(alert.severity)),
    element("div", {}, name),
    element("div", { className: details ? "" : "brief" }, alert.reason, details),
    element(
      "div",
      {},
      small(time(alert.since_at)),
      alert.owner !== "(none)" && small(alert.owner),
      element("small", { className: "holder" }, holder(alert)),
    ),
    beneath,
  );
}

function alertList(alerts, draw) {
  const list = element("ul", { className: "alerts" });
  const pages = alerts.filter((alert) => alert.severity === "page");
  return [list, firstRows(list, alerts, Math.max(pages.length + 5, 15), draw)];
}

/** An alert among those of other pipelines. */
function linkedAlert(alert, beneath) {
  const rule = alert.pipeline && element("span", { className: "note" }, alert.rule);
  return alertItem(alert, [alertLink(alert), " ", rule, small(alert.table_name)], null, beneath);
}

function foldedEffects(cause, effects, open = false) {
  if (!effects.length) return null;
  const all = effectsOf(cause).length;
  const summary = `It explains ${count(all, "alert")}${effects.length < all ? `, of which the filters keep ${effects.length}` : ""}`;
  return element(
    "details",
    { open },
    element("summary", {}, summary),
    alertList(effects, (alert) => linkedAlert(alert)),
  );
}

const keptEffects = (route, cause) => effectsOf(cause).filter((alert) => alertMatches(route, alert));

/** A cause stays while the filters keep it or any alert that it explains. */
const matchingCauses = (route) =>
  (alertsByCause.get(null) ?? []).filter((cause) => alertMatches(route, cause) || keptEffects(route, cause).length);

function openAlerts(route, causes) {
  const draw = (cause) =>
    linkedAlert(cause, foldedEffects(cause, keptEffects(route, cause), !alertMatches(route, cause)));
  return causes.length ? alertList(causes, draw) : note(emptyText(data.alerts, "No alert is open."));
}

const sinceLastGoodRun = (text) => text && labelled("Changed since the last good run", lines(text));

/** Who has an alert, or how to take it, and what people have noted. */
function handling(alert) {
  const notes = (data.notes ?? []).filter((row) => row.alert_id === alert.alert_id);
  // A user's own rule may give an id that a shell would take apart.
  const id = /^[\w.:-]+$/.test(alert.alert_id) ? alert.alert_id : "ALERT_ID";
  return [
    alert.acknowledged_by
      ? labelled("Taken by", [alert.acknowledged_by, alert.acknowledged_at && [", at ", time(alert.acknowledged_at)]])
      : labelled("To take it", element("code", {}, `lakeflow-monitor ack ${id} --by NAME`)),
    notes.map((row) => element("blockquote", {}, row.note, small([row.noted_by, " ", time(row.noted_at)]))),
  ];
}

/** An alert in its own view or its pipeline's, with all that is known of it. */
function detailedAlert(alert, beneath) {
  const cause = alertsById.get(alert.cause_id);
  const details = [
    labelled("Caused by", cause && alertLink(cause)),
    labelled("First step", alert.first_step),
    sinceLastGoodRun(alert.what_changed),
    handling(alert),
    alert.link && small(element("a", { href: alert.link }, alert.link)),
    small(element("a", { href: address(alertPlace(alert)), title: "A link to this alert" }, alert.alert_id), "Id: "),
  ];
  return alertItem(alert, [element("strong", {}, alert.rule), small(alert.table_name)], details, beneath);
}

/** The alert that the address names comes first, and is marked. */
function pipelineAlerts(alerts, chosenId) {
  const isChosen = (alert) => alert.alert_id === chosenId;
  const draw = (alert) =>
    Object.assign(detailedAlert(alert, foldedEffects(alert, effectsOf(alert))), {
      ariaCurrent: isChosen(alert) ? "true" : null,
    });
  return alertList(
    alerts.toSorted((one, other) => isChosen(other) - isChosen(one)),
    draw,
  );
}

function alertView(alert) {
  const effects = effectsOf(alert);
  return [
    title(alertName(alert)),
    section(
      "The alert",
      alertList([alert], (row) => detailedAlert(row)),
      small(alert.affected, "Affected: "),
    ),
    effects.length > 0 &&
      section(
        `It explains ${count(effects.length, "alert")}`,
        alertList(effects, (row) => linkedAlert(row)),
      ),
  ];
}
