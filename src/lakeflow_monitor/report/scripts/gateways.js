// A pipeline's tables, and the view of all gateways.

const TABLE_COLUMNS = [
  ["Table", (row) => [row.table_name, (row.is_unwell || row.is_in_snapshot) && small(row.status_reason)], "name"],
  ["Status", (row) => tag(row.status)],
  ["Phase", (row) => row.phase],
  ["Snapshot", snapshotProgress],
  ["Last refreshed", (row) => time(row.refreshed_at) || "never"],
  numberColumn("Age", "age_seconds", duration),
  numberColumn("Latency", "latency_seconds", duration),
  numberColumn("Rows, 24 h", "row_count"),
];

function snapshotProgress({ snapshot_percent: value, snapshot_attempts: attempts }) {
  const progress = value != null && [
    element("progress", { max: 100, value, ariaLabel: "Snapshot" }),
    ` ${Math.floor(value)}%`,
  ];
  return [progress, attempts > 1 && small(`attempt ${attempts}`)];
}

/** Such as "63 tables: 3 stalled, 60 active. 60 in snapshot." */
function tableCounts(tables) {
  const inSnapshot = tables.filter((row) => row.is_in_snapshot).length;
  const snapshots = inSnapshot ? ` ${whole(inSnapshot)} in snapshot.` : "";
  return tables.length > 0 && note(`${count(tables.length, "table")}: ${tally(tables, "status")}.${snapshots}`);
}

function tableList(tables, fewest) {
  const unwell = tables.filter((row) => row.is_unwell).length;
  return table(tables, TABLE_COLUMNS, {
    shown: Math.max(fewest, Math.min(unwell, 25)),
    empty: "It has logged no table.",
  });
}

function gatewaySection(gateway, found) {
  const [tables, hours] = [rowsOf(gateway, data.tables), rowsOf(gateway, data.gateway_hours)];
  const colors = { change_rows: "blue", snapshot_rows: "purple" };
  return element(
    "section",
    { ariaLabel: gateway.pipeline },
    element("h2", {}, pipelineLink(gateway.pipeline_id), " ", tag(gateway.health)),
    small(gapNames(gateway), "Not fully watched: "),
    tableCounts(tables),
    hours.length > 0 && hourlyChart(`Rows by hour through ${gateway.pipeline}`, hours, colors),
    found.length < tables.length && note(`The search keeps ${whole(found.length)} of them.`),
    tableList(found, 5),
  );
}

/** A gateway is shown with the tables that match. If none does but its heading does, it is shown with all. */
function gatewaysView(route) {
  const gateways = data.pipelines.filter((pipeline) => pipeline.is_gateway);
  const heading = [textColumn("Health", "health"), ["Gaps", gapNames]];
  const sections = gateways.flatMap((gateway) => {
    const tables = rowsOf(gateway, data.tables);
    const found = matching(route, tables, TABLE_COLUMNS);
    if (found.length) return gatewaySection(gateway, found);
    return matches(route, gateway, heading) ? gatewaySection(gateway, tables) : [];
  });
  return [
    title(countOf(sections.length, gateways.length, "gateway")),
    sections.length ? sections : note(emptyText(gateways, "No monitored pipeline is a gateway.")),
  ];
}
