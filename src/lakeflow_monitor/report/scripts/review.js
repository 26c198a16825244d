// The last 30 days' service and cost, by owner and by pipeline.

const OWNER_AS_NAME = textColumn("Owner", "owner", "name");

const SERVICE_COLUMNS = [
  numberColumn("Runs due", "runs_due"),
  numberColumn("Met", "runs_met"),
  numberColumn("Share met", "met_share", percent),
  numberColumn("Available", "available_share", percent),
  numberColumn("Incidents", "incidents"),
  numberColumn("Mean time to recover", "recovery_seconds", duration),
];

const SHORTFALL_COLUMN = [
  "Why it falls short",
  (row) => [
    row.runs_met < row.runs_due &&
      line(`Missed ${whole(row.runs_due - row.runs_met)} of ${count(row.runs_due, "run")}`),
    row.unavailable_seconds > 0 && line(`Unavailable for ${duration(row.unavailable_seconds)}`),
  ],
  "name",
];

const price = (row) => (row.list_cost == null ? "no price" : `${money(row.list_cost)} ${row.currency_code}`);
const COST_COLUMNS = [
  numberColumn("Units billed", "usage_quantity"),
  ["List cost", price, "number", (row) => row.list_cost],
];

/** The rows of pipelines that match, and of the owners that match or have one of those. SQL has added up the owners'. */
function reviewRows(route, rows, ownerColumns, pipelineColumns) {
  const ofPipelines = matching(
    route,
    rows.filter((row) => row.pipeline_id != null),
    pipelineColumns,
  );
  const owners = distinct(ofPipelines, "owner");
  const totals = rows.filter((row) => row.pipeline_id == null && row.tier === (route.tier || null));
  const isKept = (row) => owners.includes(row.owner) || (!route.health && matches(route, row, ownerColumns));
  return [totals.filter(isKept), ofPipelines];
}

function period(rows) {
  const days = [...distinct(rows, "first_day"), ...distinct(rows, "last_day")].sort();
  return rows.length > 0 && `From ${days[0]} to ${days.at(-1)}, in UTC days. `;
}

function serviceLevels(route) {
  const ownerColumns = [OWNER_AS_NAME, ...SERVICE_COLUMNS];
  const columns = [
    PIPELINE_COLUMN,
    OWNER_COLUMN,
    textColumn("Environment", "environment"),
    ...SERVICE_COLUMNS,
    SHORTFALL_COLUMN,
  ];
  const [owners, ofPipelines] = reviewRows(route, data.service_levels, ownerColumns, columns);
  const order = "The worst come first, by the lower of share met and available.";
  const empty = emptyText(data.service_levels, "No pipeline has been observed in these days.");
  const [production, others] = [true, false].map((wanted) => owners.filter((row) => row.is_production === wanted));
  return [
    section(
      "Service levels by owner",
      note(
        period(data.service_levels),
        "Each due run and each observed minute counts once, so a pipeline that runs often weighs more in the share met. ",
        "Shares are rounded down.",
      ),
      sortableTable("owners", production, ownerColumns, {
        order,
        shown: 25,
        empty: others.length ? "None is in production." : empty,
      }),
    ),
    others.length > 0 &&
      section(
        "Non-production by owner",
        note("These pipelines are left out of the totals above."),
        sortableTable("non_production", others, ownerColumns, { order, shown: 25 }),
      ),
    section(
      "Service levels by pipeline",
      sortableTable("levels", ofPipelines, columns, { order: `${order} Non-production comes last.`, empty }),
    ),
  ];
}

function totalCost(rows) {
  const totals = sumBy(
    rows.filter((row) => row.list_cost != null),
    "currency_code",
    ["list_cost"],
  );
  return labelled("Total", totals.map(price).join(" and "));
}

function costs(route) {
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
  const ownerColumns = [OWNER_AS_NAME, ...COST_COLUMNS];
  const columns = [PIPELINE_COLUMN, OWNER_COLUMN, ...COST_COLUMNS];
  const [owners, ofPipelines] = reviewRows(route, data.costs, ownerColumns, columns);
  const options = { order: "The highest cost comes first.", empty: emptyText(data.costs, "Nothing was billed.") };
  const byCurrency = [...Map.groupBy(owners, (row) => row.currency_code)];
  return [
    section(
      "Cost by owner",
      note(period(data.costs), "At the effective list price, before your own discounts, in every environment."),
      totalCost(owners),
      byCurrency.map(([currency, rows]) => currency && costChart(currency, rows, ownerColumns)),
      sortableTable("owner_costs", owners, ownerColumns, { ...options, shown: 25 }),
    ),
    section("Cost by pipeline", totalCost(ofPipelines), sortableTable("costs", ofPipelines, columns, options)),
  ];
}

const reviewView = (route) => [
  title("The last 30 days"),
  (route.search || route.health) &&
    lead("The search and health choose which owners are shown. They do not change an owner's totals."),
  serviceLevels(route),
  costs(route),
];
