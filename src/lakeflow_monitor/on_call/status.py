"""`lakeflow-monitor status`: what is open, who has it, what is snoozed, and whether the monitor is fresh."""

import json
from collections.abc import Iterator
from datetime import datetime
from difflib import get_close_matches

from lakeflow_monitor import CommandError
from lakeflow_monitor.on_call.alerts import heading, open_alerts
from lakeflow_monitor.on_call.options import parser, text
from lakeflow_monitor.text import clock, shown
from lakeflow_monitor.warehouse import Row, Warehouse

SNOOZE_COLUMNS = ("alert_id", "rule", "pipeline_name", "pipeline_id")


def main(arguments: list[str]) -> int:
    flags = parser(
        "status",
        "[--owner NAME] [--json]",
        "Shows what is open, who has it, what is snoozed, and whether the monitor is fresh. It writes nothing.",
    )
    flags.add_argument("--owner", type=text, metavar="NAME", help="only this owner's alerts, and their causes")
    flags.add_argument("--json", action="store_true", help="everything, uncut, for a program")
    options, dbt_options = flags.parse_known_args(arguments)
    with Warehouse(dbt_options) as warehouse:
        (monitor,) = warehouse.rows("on_call_monitor")
        alerts = open_alerts(warehouse, options.owner)
        snoozes = warehouse.rows("on_call_snoozes")
        if options.owner and not alerts:
            check_owner(options.owner, [row["owner"] for row in warehouse.rows("on_call_owners")])
    for alert in alerts:
        alert["since"] = alert.pop("since_at")
    if options.json:
        print(
            json.dumps({"monitor": monitor, "alerts": alerts, "snoozes": snoozes}, indent=2, default=datetime.isoformat)
        )
    else:
        print("\n".join([freshness(monitor), *sections(alerts, snoozes)]))
    return 0


def check_owner(wanted: str, owners: list[str]) -> None:
    """A misspelt name must not look like a quiet night."""
    known = {owner.lower() for owner in owners}
    if wanted.lower() not in known:
        nearest = ", ".join(get_close_matches(wanted.lower(), known, cutoff=0))
        fix = f"The nearest: {shown(nearest, 300)}." if nearest else "None has an owner yet, so leave out --owner."
        raise CommandError(f"No pipeline has the owner {shown(wanted, 100)}. {fix}")


def freshness(monitor: Row) -> str:
    if monitor["last_read_at"] is None:
        return "The monitor has never read a log. See source_status."
    read = f"It last read the logs at {clock(monitor['last_read_at'])}."
    if monitor["unreadable_count"]:
        read += f" {monitor['unreadable_count']} of {monitor['source_count']} sources cannot be read."
    if monitor["is_fresh"]:
        return f"The monitor is fresh. {read}"
    return f"The monitor is STALE, so what follows is out of date. {read} Check its job."


def sections(alerts: list[Row], snoozes: list[Row]) -> Iterator[str]:
    pages, tickets = ([a for a in alerts if a["severity"] == kind and not a["is_quiet"]] for kind in ("page", "ticket"))
    quiet = [alert for alert in alerts if alert["is_quiet"]]
    waiting = sum(not page["acknowledged_by"] for page in pages)
    if not pages:
        yield "\nNo page is open."
    for title, rows, lines in (
        (f"Pages: {len(pages)}, with {waiting} not taken", pages, alert_lines),
        (f"Tickets: {len(tickets)}", tickets, alert_lines),
        (f"Snoozed or muted: {len(quiet)}", quiet, alert_lines),
        (f"Snoozes, of every owner: {len(snoozes)}", snoozes, snooze_lines),
    ):
        if rows:
            yield f"\n{title}"
            yield from (f"  {line}" for row in rows for line in lines(row))
    if waiting:
        yield "\nTo take a page: lakeflow-monitor ack <id> --by <name>"


def alert_lines(alert: Row) -> Iterator[str]:
    needs_someone = alert["severity"] == "page" and not alert["is_quiet"]
    holder = alert["acknowledged_by"]
    facts = (
        f"Taken by {shown(holder, 100)}{at(alert['acknowledged_at'])}." if holder else needs_someone and "Not taken.",
        alert["owner"] and f"Owner: {shown(alert['owner'], 100)}.",
        alert["since"] and f"Since {clock(alert['since'])}.",
    )
    yield heading(alert)
    yield f"    {' '.join(fact for fact in facts if fact)}"
    if alert["reason"]:
        yield f"    {shown(alert['reason'], 300 if needs_someone else 110)}"
    for note in alert["notes"]:
        if note["note"]:
            yield f"    Note by {shown(note['noted_by'], 100)}{at(note['noted_at'])}: {shown(note['note'], 500)}"


def snooze_lines(snooze: Row) -> Iterator[str]:
    selection = ", ".join(f"{column} {shown(snooze[column], 100)}" for column in SNOOZE_COLUMNS if snooze[column])
    start = "" if snooze["has_started"] else f" from {clock(snooze['starts_at'])}"
    yield f"{selection}:{start} until {clock(snooze['ends_at'])}"
    yield f"    By {shown(snooze['snoozed_by'] or 'someone', 100)}: {shown(snooze['reason'] or 'no reason given', 300)}"


def at(moment: datetime | None) -> str:
    return f" at {clock(moment)}" if moment else ""
