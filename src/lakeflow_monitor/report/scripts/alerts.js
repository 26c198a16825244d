// Open alerts, each cause with the alerts that it explains, and the view of an alert that belongs to no one pipeline.

const alertsById = new Map(data.alerts.map((alert) => [alert.alert_id, alert]));
const alertsByCause = Map.groupBy(data.alerts, (alert) => alert.cause_id);
const effectsOf = (cause) => alertsByCause.get(cause.alert_id) ?? [];
const alertName = (alert) => alert.pipeline ?? (alert.rule === "outage" ? "Outage" : words(alert.rule));

function alertLink(alert) {
  const place = pipelines.has(alert.pipeline_id)
    ? { pipeline: alert.pipeline_id, table: alert.table_name }
    : { alert: alert.alert_id };
  return link(place, alertName(alert));
}

function alertMatches(route, alert) {
  const texts = [
    pipelineTexts.get(alert.pipeline_id),
    alert.pipeline,
    alert.table_name,
    alert.owner,
    alert.rule,
    alert.reason,
  ];
  const health = pipelines.get(alert.pipeline_id)?.health;
  return alert.concerns_everyone || (fits(route, { ...alert, health }) && isFound(route, ...texts));
}

function alertItem(alert, name, details, beneath) {
  return element(
    "li",
    {},
    element("div", {}, tag(alert.severity)),
    element("div", {}, name),
    element("div", { className: details ? "" : "brief" }, alert.reason, details),
    element("div", {}, small(time(alert.since_at)), alert.owner !== "(none)" && small(alert.owner)),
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

/** A cause stays while the filters keep it or any alert that it explains. */
function openAlerts(route) {
  const keptEffects = (cause) => effectsOf(cause).filter((alert) => alertMatches(route, alert));
  const causes = (alertsByCause.get(null) ?? []).filter(
    (cause) => alertMatches(route, cause) || keptEffects(cause).length,
  );
  const draw = (cause) => linkedAlert(cause, foldedEffects(cause, keptEffects(cause), !alertMatches(route, cause)));
  const empty = note(data.alerts.length ? "No open alert matches the filters." : "No alert is open.");
  return { causes, content: causes.length ? alertList(causes, draw) : empty };
}

/** An alert in its own view or its pipeline's, with all that is known of it. */
function detailedAlert(alert, beneath) {
  const cause = alertsById.get(alert.cause_id);
  const details = [
    cause && element("p", {}, element("strong", {}, "Caused by: "), alertLink(cause)),
    alert.first_step && element("p", {}, element("strong", {}, "First step: "), alert.first_step),
    alert.link && small(element("a", { href: alert.link }, alert.link)),
    small(alert.alert_id, "Id, for a snooze: "),
  ];
  return alertItem(alert, [element("strong", {}, alert.rule), small(alert.table_name)], details, beneath);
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
