// Draws the view that the address names, and keeps the address in step with the filters.

const VIEWS = new Map([
  ["alerts", ["Alerts", overview]],
  ["pipelines", ["Pipelines", pipelinesView]],
  ["gateways", ["Gateways", gatewaysView]],
  ["quality", ["Quality", qualityView]],
  ["coverage", ["Coverage", coverageView]],
  ["review", ["Review", reviewView]],
]);
const [main, form, nav] = ["main", "form", "nav"].map((name) => document.querySelector(name));

/** An alert opens in its pipeline's view, also once it has closed. */
function detailView(route) {
  const alert = alertsById.get(route.alert) ?? pastAlert(route.alert);
  const pipeline = pipelines.get(alert?.pipeline_id ?? route.pipeline);
  if (pipeline) return pipelineView(pipeline, route);
  if (alertsById.has(route.alert)) return alertView(alert);
  return [
    title("Not in this report"),
    note(`This report has no ${route.pipeline ? "pipeline" : "open alert"} with that id.`),
  ];
}

function show() {
  const route = currentRoute();
  const isDetail = Boolean(route.pipeline || route.alert);
  const view = VIEWS.has(route.view) ? route.view : "alerts";
  const tabs = [...VIEWS].map(([name, [label]]) =>
    Object.assign(link({ view: name }, label), { ariaCurrent: name === view && !isDetail ? "page" : null }),
  );
  nav.replaceChildren(...tabs);
  form.hidden = isDetail;
  main.replaceChildren(...present(isDetail ? detailView(route) : VIEWS.get(view)[1](route)));
  const heading = main.querySelector("h1").firstChild.textContent;
  form.querySelector("output").value = isFiltered(route) ? heading : "";
  document.title = `${heading} · Lakeflow monitor`;
  releaseCharts();
}

/** Shows the filters of the address. One that this report does not know stays in sight, since it hides everything. */
function fillFilters() {
  const route = currentRoute();
  form.elements.search.value = route.search ?? "";
  for (const name of ["owner", "tier", "health"]) {
    const known = present(distinct([...data.pipelines, ...data.alerts], name)).sort();
    const values = new Set(present([name === "health" && NOT_HEALTHY, known, route[name]]));
    const select = form.elements[name];
    select.replaceChildren(select.options[0], ...[...values].map((value) => element("option", { value }, value)));
    select.value = route[name] ?? "";
  }
}

/** Each change of the filters is a step for Back. The keystrokes of one search make one step. */
function filterBy(filters, isTyping = false) {
  const route = currentRoute();
  const next = address({ ...route, ...filtersOf(filters) });
  if (next === address(route)) return;
  const isNextKey =
    isTyping && history.state?.isTyping && Math.abs(filters.search.length - (route.search ?? "").length) === 1;
  history[isNextKey ? "replaceState" : "pushState"]({ isTyping }, "", next);
  show();
}

const unfolders = () => [...main.querySelectorAll("summary, button.more")];

/** After Back, what was unfolded is so again, and the focus is on the link that was followed. A new view starts at its heading. */
function restoreView() {
  const { unfolded = [], followed } = history.state ?? {};
  for (const [index, text] of unfolded) {
    if (unfolders()[index]?.textContent === text) unfolders()[index].click();
  }
  const anchor = main.querySelectorAll("a")[followed];
  if (anchor) anchor.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
  (anchor ?? main.querySelector("h1")).focus({ preventScroll: true });
}

function rememberClick({ target, isTrusted }) {
  const [anchor, unfolder] = [target.closest("a"), target.closest("summary, button.more")];
  if (anchor) remember({ followed: [...main.querySelectorAll("a")].indexOf(anchor) });
  if (unfolder && isTrusted) {
    const step = [unfolders().indexOf(unfolder), unfolder.textContent];
    remember({ unfolded: [...(history.state?.unfolded ?? []), step] });
  }
}

form.addEventListener("input", ({ target }) =>
  filterBy(Object.fromEntries(new FormData(form)), target === form.elements.search),
);
form.elements.search.addEventListener("blur", () => remember({ isTyping: false }));
form.addEventListener("reset", () => filterBy({}));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  main.querySelector("h1").focus();
});
document.addEventListener("click", rememberClick, { capture: true });
addEventListener("hashchange", () => {
  fillFilters();
  show();
  restoreView();
});

history.scrollRestoration = "manual";
fillFilters();
show();
if (history.state) restoreView();
