// Draws the view that the address names, and keeps the address in step with the filters.

const VIEWS = new Map([
  ["alerts", ["Alerts", overview]],
  ["pipelines", ["Pipelines", pipelinesView]],
  ["gateways", ["Gateways", gatewaysView]],
  ["quality", ["Quality", qualityView]],
  ["review", ["Review", reviewView]],
]);
const [main, form, nav] = ["main", "form", "nav"].map((name) => document.querySelector(name));

function detailView(route) {
  if (pipelines.has(route.pipeline)) return pipelineView(pipelines.get(route.pipeline), route);
  if (alertsById.has(route.alert)) return alertView(alertsById.get(route.alert));
  return [
    title("Not in this report"),
    note(`This report has no ${route.pipeline ? "pipeline" : "open alert"} with that id.`),
  ];
}

function show() {
  const route = currentRoute();
  const isDetail = Boolean(route.pipeline || route.alert);
  const view = VIEWS.has(route.view) ? route.view : "alerts";
  const shown = matchingPipelines(route);
  const tabs = [...VIEWS].map(([name, [label]]) =>
    Object.assign(link({ view: name }, label), { ariaCurrent: name === view && !isDetail ? "page" : null }),
  );
  nav.replaceChildren(...tabs);
  form.hidden = isDetail;
  form.querySelector("output").value = isFiltered(route)
    ? `${shown.length} of ${count(pipelines.size, "pipeline")}`
    : "";
  main.replaceChildren(...present(isDetail ? detailView(route) : VIEWS.get(view)[1](route, shown)));
  document.title = `${main.querySelector("h1").firstChild.textContent} · Lakeflow monitor`;
  releaseCharts();
}

/** Shows the filters of the address. One that this report does not know stays in sight, since it hides everything. */
function fillFilters() {
  const route = currentRoute();
  form.elements.search.value = route.search ?? "";
  for (const name of ["owner", "tier", "health"]) {
    const values = distinct([...data.pipelines, ...data.alerts, route], name)
      .filter(Boolean)
      .sort();
    const select = form.elements[name];
    select.replaceChildren(select.options[0], ...values.map((value) => element("option", { value }, value)));
    select.value = route[name] ?? "";
  }
}

function filterBy(filters) {
  history.replaceState(null, "", address({ view: currentRoute().view, ...filters }));
  show();
}

/** After Back, the focus returns to the link that was followed. In a new view it starts at the heading. */
function moveFocus() {
  const find = () => [...main.querySelectorAll("a")].find((anchor) => anchor.hash === history.state.followed);
  if (history.state?.followed) {
    while (!find() && main.querySelector("button.more")) main.querySelector("button.more").click();
    const followed = find();
    if (followed) {
      followed.closest("details")?.setAttribute("open", "");
      followed.scrollIntoView({ block: "center" });
      return followed.focus();
    }
  }
  scrollTo(0, 0);
  main.querySelector("h1").focus({ preventScroll: true });
}

form.addEventListener("input", () => filterBy(Object.fromEntries(new FormData(form))));
form.addEventListener("reset", () => filterBy({}));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  main.querySelector("h1").focus();
});
document.addEventListener("click", ({ target }) => {
  const anchor = target.closest("a");
  if (anchor) history.replaceState({ followed: main.contains(anchor) && anchor.hash }, "");
});
addEventListener("hashchange", () => {
  fillFilters();
  show();
  moveFocus();
});

history.scrollRestoration = "manual";
fillFilters();
show();
