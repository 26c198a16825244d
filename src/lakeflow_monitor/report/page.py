"""Puts the rows, the style, the scripts and the charting library into one file."""

import gzip
import json
from base64 import b64encode
from datetime import UTC, datetime
from hashlib import sha256
from importlib.metadata import distribution
from importlib.resources import files

import vl_convert
from jinja2 import Environment, StrictUndefined

from lakeflow_monitor.warehouse import Row, micros

Results = dict[str, list[Row]]
# The files of scripts/, which become one module in this order.
SCRIPTS = (
    *("rows", "text", "route", "elements", "tables", "search", "figures", "charts", "runs"),
    *("alerts", "coverage", "errors", "history", "gateways", "quality", "pipeline", "fleet", "review", "start"),
)


def source(name: str) -> str:
    return files("lakeflow_monitor.report").joinpath(name).read_text(encoding="utf-8")


def packed(results: Results) -> str:
    """Gzipped JSON in base64, which is small, and in which no log text can be taken for markup. Times are in ms."""
    columns = {
        name: {column: [row[column] for row in rows] for column in (rows[0] if rows else ())}
        for name, rows in results.items()
    }
    text = json.dumps(columns, separators=(",", ":"), default=lambda moment: micros(moment) // 1000)
    return b64encode(gzip.compress(text.encode(), compresslevel=6)).decode()


def fingerprint(script: str) -> str:
    """For the page's security policy, which lets no other script run."""
    return "sha256-" + b64encode(sha256(script.encode()).digest()).decode()


def render(results: Results) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["fingerprint"] = fingerprint
    environment.filters["utc"] = lambda moment: f"{moment:%Y-%m-%d %H:%M}" if moment else "none"
    return environment.from_string(source("template.html")).render(
        freshness=results["freshness"][0],
        written_at=datetime.now(UTC),
        rows=packed(results),
        style=source("style.css"),
        library=vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;"),
        licence=distribution("vl-convert-python").read_text("licenses/LICENSE"),
        script="\n".join(source(f"scripts/{name}.js") for name in SCRIPTS),
    )
