"""Fills the template."""

from datetime import UTC, datetime

from jinja2 import Environment, PackageLoader, StrictUndefined

from lakeflow_monitor.report import charts
from lakeflow_monitor.warehouse import Row


def utc(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else ""


def render(marts: dict[str, list[Row]]) -> str:
    environment = Environment(
        loader=PackageLoader("lakeflow_monitor.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["utc"] = utc
    template = environment.get_template("template.html")
    return template.render(marts, charts=charts, written_at=datetime.now(UTC))
