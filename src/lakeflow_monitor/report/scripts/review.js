// The last 30 days' service and cost, by owner and by pipeline.

const OWNER_COLUMN = ["Owner", (row) => row.owner, "name"];

const SERVICE_COLUMNS = [
  ["Runs due", (row) => whole(row.runs_due), "number"],
  ["Met", (row) => whole(row.runs_met), "number"],
  ["Share met", (row) => percent(row.met_share), "number"],
  ["Available", (row) => percent(row.available_share), "number"],
  ["Incidents", (row) => whole(row.incidents), "number"],
  ["Mean time to recover", (row) => duration(row.recovery_seconds), "number"],
];

const COST_COLUMNS = [
  ["Units billed", (row) => whole(row.usage_quantity), "number"],
  [
    "List cost",
    (row) => (row.list_cost == null ? "no price" : `${money(row.list_cost)} ${row.currency_code}`),
    "number",
  ],
];

/** SQL has added these up, for each owner and for each owner's tiers. */
const ownerTotals = (route, rows) =>
  rows.filter(
    (row) =>
      row.pipeline_id == null && row.tier === (route.tier || null) && (!route.owner || row.owner === route.owner),
  );

/** The bill can name a pipeline that has no log here. */
function pipelineTotals(route, shown, rows) {
  const kept = new Set(within(shown, rows));
  const isUnlogged = (row) => row.pipeline_id != null && !pipelines.has(row.pipeline_id);
  return rows.filter((row) => kept.has(row) || (isUnlogged(row) && fits(route, row) && isFound(route, row.pipeline)));
}

function costs(route, shown) {
  if (!freshness.has_billing) {
    const example =
      "vars:\n  lakeflow_billing_usage_table: system.billing.usage\n  lakeflow_list_prices_table: system.billing.list_prices";
    const advice =
      "Costs are off. To turn them on, set these two vars for both the build and the report, and build again.";
    return section("Cost by owner", element("p", {}, advice), element("pre", {}, example));
  }
  if (!data.costs) {
    return section(
      "Cost by owner",
      note("pipeline_costs could not be read. Check that it is built, and that you may read it."),
    );
  }
  const byCurrency = [...Map.groupBy(ownerTotals(route, data.costs), (row) => row.currency_code)];
  const columns = [OWNER_COLUMN, ...COST_COLUMNS];
  return [
    section(
      "Cost by owner",
      note(byCurrency.length ? "At list price, before any discount." : "Nothing was billed."),
      byCurrency.map(([currency, owners]) => (currency ? costChart(owners, columns) : table(owners, columns))),
    ),
    section(
      "Cost by pipeline",
      table(
        pipelineTotals(route, shown, data.costs),
        [PIPELINE_COLUMN, ["Owner", (row) => row.owner], ...COST_COLUMNS],
        { empty: "Nothing to show." },
      ),
    ),
  ];
}

function reviewView(route, shown) {
  const options = { empty: "Nothing to show." };
  return [
    title("The last 30 days"),
    (route.search || route.health) &&
      note("An owner's totals follow the filters for owner and tier, and not the search or health."),
    section(
      "Service levels by owner",
      table(ownerTotals(route, data.service_levels), [OWNER_COLUMN, ...SERVICE_COLUMNS], { ...options, shown: 25 }),
    ),
    section(
      "Service levels by pipeline",
      table(
        pipelineTotals(route, shown, data.service_levels),
        [PIPELINE_COLUMN, ["Owner", (row) => row.owner], ...SERVICE_COLUMNS],
        options,
      ),
    ),
    costs(route, shown),
  ];
}
