"""What the preview prints at its end."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from lakeflow_monitor.preview.folder import Fetched
from lakeflow_monitor.text import shown
from lakeflow_monitor.warehouse import DEFAULT_FOLDER, Row, Warehouse

MOST_ITEMS = 10


def count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def section(title: str, items: list[str], rest: str = "the report") -> Iterator[str]:
    if items:
        yield f"\n{title}"
        yield from (f"  {item}" for item in items[:MOST_ITEMS])
    if items[MOST_ITEMS:]:
        yield f"  {len(items) - MOST_ITEMS} more are in {rest}."


def fleet_lines(healths: list[Row], fetched: Fetched) -> Iterator[str]:
    source = shown(fetched.origin, 500)
    if not healths:
        yield f"There is no event in {source}."
        return
    pipelines = count(sum(row["pipeline_count"] for row in healths), "pipeline")
    moments = [row["observed_at"] for row in healths if row["observed_at"]]
    yield f"{pipelines} in {source}" + (f", as of {max(moments):%Y-%m-%d %H:%M} UTC:" if moments else ":")
    yield "  " + ", ".join(f"{row['pipeline_count']:.0f} {row['verdict']}" for row in healths)


def silent_lines(pipelines: list[Row]) -> Iterator[str]:
    names = [shown(row["pipeline"], 80) for row in pipelines]
    if names:
        listed = ", ".join(names[:MOST_ITEMS]) + (", ..." if names[MOST_ITEMS:] else "")
        yield f"  Left out, with no event in these days: {count(len(names), 'pipeline')} ({listed})"


def alert_lines(alerts: list[Row]) -> Iterator[str]:
    pages = [alert for alert in alerts if alert["severity"] == "page"]
    for title, chosen in (("page", pages), ("ticket", [] if pages else alerts)):
        items = [f"{shown(row['subject'], 80)} ({shown(row['rule'])}): {shown(row['reason'], 160)}" for row in chosen]
        yield from section(f"{count(len(chosen), title)} would be open:", items)
    if not pages:
        yield "\nNobody would be paged now."
    elif len(alerts) > len(pages):
        yield f"  The report also has {count(len(alerts) - len(pages), 'ticket')}."


def gap_lines(gaps: list[Row], folder: Path) -> Iterator[str]:
    if gaps:
        yield "\nHealthy is not the same as watched. What the monitor cannot see:"
    for gap in gaps:
        example = ("such as " if gap["pipeline_count"] > 1 else "") + shown(gap["pipeline"], 80)
        yield f"  {gap['gap']}, in {count(gap['pipeline_count'], 'pipeline')} ({example}): {shown(gap['description'])}"
        yield f"    {shown(gap['fix'], 300)}"
    if gaps:
        yield f"  The settings are in {folder / 'seeds/pipeline_settings.csv'}. Run this again after a change."
    if any(gap["setting"] == "lakeflow_sources" for gap in gaps):
        yield "  lakeflow_sources is for a deployed monitor. Here, --warehouse-id adds METRICS, and --days history."


def summary(warehouse: Warehouse, folder: Path, fetched: Fetched, warnings: list[str]) -> str:
    option = "" if folder in (DEFAULT_FOLDER, Path()) else f" --folder {shlex.quote(str(folder))}"
    unread = [f"  {shown(name, 80)}: {shown(reason)}" for name, reason in sorted(fetched.unread.values())]
    lines = [
        *fleet_lines(warehouse.rows("preview_healths"), fetched),
        *silent_lines(warehouse.rows("preview_silent_pipelines", unread=list(fetched.unread))),
        *alert_lines(warehouse.rows("preview_alerts")),
        *gap_lines(warehouse.rows("preview_gaps", unread=list(fetched.unread)), folder),
        *([f"\n{count(len(unread), 'pipeline')} could not be read:", *unread] if unread else []),
        *section("Note:", [shown(text, 600) for text in fetched.remarks + warnings], str(folder / "logs/dbt.log")),
        f"\nThe report is {folder / 'report.html'}",
        f"Next, see what would have paged, and whom: lakeflow-monitor backtest{option}",
    ]
    return "\n".join(lines)
