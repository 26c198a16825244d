// What the monitor cannot see, so that "healthy" is not taken for "watched".

const gapsByPipeline = Map.groupBy(data.coverage, (row) => row.pipeline_id);
const gapsOf = (pipeline) => gapsByPipeline.get(pipeline.pipeline_id) ?? [];
const gapNames = (pipeline) =>
  gapsOf(pipeline)
    .map((row) => words(row.gap))
    .join(", ");

const GAP_COLUMNS = [
  ["Gap", (row) => words(row.gap), "name"],
  ["What is not seen", (row) => row.description, "prose"],
  ["How to close it", (row) => [row.fix, small(row.setting, "Setting: ")], "prose"],
];

/** A line for beneath the heading of a view of many pipelines. */
function fleetCoverage(shown) {
  const withGaps = shown.filter((pipeline) => gapsOf(pipeline).length);
  if (!withGaps.length) return null;
  const healthy = withGaps.filter((pipeline) => pipeline.health === "healthy").length;
  const pipelinesWithGaps = `${withGaps.length} of ${count(shown.length, "pipeline")}`;
  return caution(
    `Not fully watched: ${pipelinesWithGaps}${healthy ? `, including ${healthy} shown as healthy` : ""}. `,
    element("a", { href: address({ ...filtersOf(currentRoute()), view: "coverage", search: null }) }, "See the gaps"),
  );
}

/** The same for one pipeline. */
const pipelineCoverage = (pipeline) =>
  gapsOf(pipeline).length > 0 && caution(`Not fully watched: ${gapNames(pipeline)}. See Coverage, below.`);

const coverageSection = (pipeline) =>
  section(
    "Coverage",
    table(gapsOf(pipeline), GAP_COLUMNS, {
      empty: pipeline.is_retired ? "It is retired, and no longer watched." : "No gap is known.",
    }),
  );

function coverageView(route) {
  const [name, ...advice] = GAP_COLUMNS;
  const health = ["Health", (row) => tag(pipelines.get(row.pipeline_id)?.health)];
  const columns = [PIPELINE_COLUMN, health, OWNER_COLUMN, ...advice];
  const gaps = matching(route, data.coverage, [name, ...columns]);
  const kinds = [...Map.groupBy(gaps, (row) => row.gap)].sort(([, one], [, other]) => one.length - other.length);
  return [
    title(`${count(gaps.length, "gap")} in ${count(distinct(gaps, "pipeline_id").length, "pipeline")}`),
    lead(
      "A pipeline with a gap may be healthy only because nothing is watching for that fault. The rarest gaps come first.",
    ),
    !gaps.length && note(emptyText(data.coverage, "No gap is known.")),
    kinds.map(([gap, rows]) =>
      section(`${capitalized(words(gap))}: ${count(rows.length, "pipeline")}`, table(rows, columns, { shown: 3 })),
    ),
  ];
}
