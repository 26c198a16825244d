"""Writes the AI/BI dashboard's JSON from its SQL and layout: python -m tools.dashboard."""

import json
import re
from typing import Any

import yaml

from tools import ROOT

FOLDER = ROOT / "resources/dashboard"
OUTPUT = FOLDER / "monitor.lvdash.json"
Json = dict[str, Any]


def slug(title: str) -> str:
    return title.lower().replace(" ", "_")


def label(column: str) -> Json:
    return {"fieldName": column, "displayName": column.replace("_", " ").capitalize()}


def query(name: str, dataset: str, columns: list[str], *, summed: str | None = None, every_row: bool = False) -> Json:
    fields = [
        {"name": column, "expression": f"SUM(`{column}`)" if column == summed else f"`{column}`"} for column in columns
    ]
    return {"name": name, "query": {"datasetName": dataset, "fields": fields, "disaggregated": every_row}}


def widget(title: str, kind: str, version: int, queries: list[Json], encodings: Json) -> Json:
    spec = {
        "version": version,
        "widgetType": kind,
        "encodings": encodings,
        "frame": {"showTitle": True, "title": title},
    }
    return {"name": slug(title), "queries": queries, "spec": spec}


def table(item: Json) -> Json:
    rows = query("main_query", item["data"], item["columns"], every_row=True)
    return widget(item["title"], "table", 2, [rows], {"columns": [label(column) for column in item["columns"]]})


def bar_chart(item: Json) -> Json:
    scales = {"x": "temporal", "y": "quantitative", "color": "categorical"}
    sums = query("main_query", item["data"], [item[channel] for channel in scales], summed=item["y"])
    encodings = {channel: {**label(item[channel]), "scale": {"type": scale}} for channel, scale in scales.items()}
    return widget(item["title"], "bar", 3, [sums], encodings)


def global_filter(item: Json, datasets: dict[str, str]) -> Json:
    """It applies to each dataset whose SQL names its field."""
    field = item["field"]
    names = [name for name, sql in datasets.items() if re.search(rf"\b{field}\b", sql)]
    queries = [query(f"{name}_{field}", name, [field]) for name in names]
    fields = [{**label(field), "queryName": each["name"]} for each in queries]
    return widget(item["title"], item["type"], 2, queries, {"fields": fields})


def page(title: str, kind: str, widgets: list[Json], width: int, height: int) -> Json:
    layout = [
        {"widget": each, "position": {"x": 0, "y": row * height, "width": width, "height": height}}
        for row, each in enumerate(widgets)
    ]
    return {"name": slug(title), "displayName": title, "pageType": kind, "layout": layout}


def dashboard() -> Json:
    layout = yaml.safe_load((FOLDER / "layout.yml").read_text())
    datasets = {path.stem: path.read_text() for path in sorted(FOLDER.glob("*.sql"))}
    pages = [
        page(title, "PAGE_TYPE_CANVAS", [table(item) if "columns" in item else bar_chart(item) for item in items], 6, 7)
        for title, items in layout["pages"].items()
    ]
    filters = [global_filter(item, datasets) for item in layout["filters"]]
    return {
        "datasets": [
            {"name": name, "displayName": name, "queryLines": sql.splitlines(keepends=True)}
            for name, sql in datasets.items()
        ],
        "pages": [*pages, page("Filters", "PAGE_TYPE_GLOBAL_FILTERS", filters, 1, 2)],
    }


if __name__ == "__main__":
    OUTPUT.write_text(json.dumps(dashboard(), indent=2) + "\n")
