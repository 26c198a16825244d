// The expectations that rows have broken.

const EXPECTATION_COLUMNS = [
  textColumn("Table", "table_name", "name"),
  textColumn("Rule", "expectation_name", "name"),
  ["Action", (row) => words(row.action), "", (row) => row.action],
  timeColumn("Counted from", "counted_from_at"),
  numberColumn("Checked rows", "checked_records"),
  numberColumn("Failed rows", "failed_records"),
  numberColumn("Rate", "failure_rate", percent),
];

function failingExpectations(rules, columns, empty) {
  const isCut = rules.some((row) => row.rule_count > 20);
  return section(
    "Failing expectations",
    rules.length > 0 &&
      note(
        `Of the updates that reported from ${utc(freshness.now_at - 2 * DAY)} to ${utc(freshness.now_at)}. `,
        "Each is counted from its start, which for a continuous one can be much earlier. ",
        "The rate is failed rows over checked rows, so a large update weighs more. ",
        isCut && "A pipeline shows its 20 worst rules. For others, query expectation_results.",
      ),
    sortableTable("rules", rules, columns, { order: "The highest rate comes first.", shown: 25, empty }),
  );
}

function qualityView(route) {
  const columns = [PIPELINE_COLUMN, OWNER_COLUMN, ...EXPECTATION_COLUMNS];
  const rules = matching(route, data.expectations, columns);
  const empty = emptyText(data.expectations, "No row has broken an expectation in the last two days.");
  return [
    title(countOf(rules.length, data.expectations.length, "failing expectation")),
    failingExpectations(rules, columns, empty),
  ];
}
