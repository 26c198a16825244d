// Puts a chart on the page with Vega-Embed, along with its tooltips and its table.

// The charts are SVG, so they take their colours from the style sheet, and follow a switch of theme.
const color = (name) => `var(--${name})`;
const isNarrow = () => matchMedia("(max-width: 760px)").matches;
const drawnCharts = new Map();

/** Frees the charts that have left the page, and hides a tooltip that one of them left behind. */
function releaseCharts() {
  for (const [node, drawing] of drawnCharts) {
    if (!node.isConnected) {
      drawing.then((chart) => chart?.finalize());
      drawnCharts.delete(node);
    }
  }
  document.getElementById("vg-tooltip-element")?.classList.remove("visible");
}

async function draw(node, specification) {
  // A chart takes its width from the page, so it waits until it is there and the text has been painted.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (!node.isConnected) return null;
  const text = { labelColor: color("ink"), titleColor: color("ink"), labelFontSize: 11, titleFontWeight: 400 };
  const config = {
    font: "system-ui, sans-serif",
    background: null,
    view: { stroke: null },
    aria: false,
    axis: { ...text, gridColor: color("line"), domainColor: color("line"), tickColor: color("line") },
    legend: { ...text, orient: "top", title: null, offset: 8, columns: isNarrow() ? 2 : 0, symbolOpacity: 1 },
  };
  const size = { width: "container", autosize: { type: "fit-x", contains: "padding" }, padding: 2 };
  // `ast` has Vega interpret its expressions, since the page's security policy forbids eval.
  const chart = await vegaEmbed(
    node,
    { ...specification, ...size, config },
    { actions: false, renderer: "svg", ast: true },
  );
  Object.assign(node, {
    role: "img",
    ariaLabel: specification.description,
    ariaRoleDescription: "chart",
    ariaBusy: "false",
  });
  return chart;
}

/** A chart, and under it the same figures as a table. `columns` are those of the table and of the tooltips. */
function figure(description, rows, columns, specify, { hasTable = true } = {}) {
  const tooltipOf = (row) =>
    Object.fromEntries(columns.map(([heading, text]) => [heading, text(row)]).filter(([, text]) => text));
  const specification = { description, ...specify(rows.map((row) => ({ ...row, tooltip: tooltipOf(row) }))) };
  const node = element("div", { className: "chart", ariaBusy: "true" });
  node.style.minHeight = `${specification.height + 45}px`;
  drawnCharts.set(node, draw(node, specification));
  return element("figure", {}, node, hasTable && fold("Figures as a table", () => table(rows, columns, { shown: 50 })));
}
