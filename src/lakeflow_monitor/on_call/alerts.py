"""The open alerts with their notes, and the one that an id names."""

from difflib import SequenceMatcher

from lakeflow_monitor import CommandError
from lakeflow_monitor.text import alert_name, clock, shown
from lakeflow_monitor.warehouse import Row, Warehouse

NEAREST = 3


def open_alerts(warehouse: Warehouse, owner: str | None = None) -> list[Row]:
    alerts = {row["alert_id"]: row | {"notes": []} for row in warehouse.rows("on_call_alerts", owner=owner)}
    for note in warehouse.rows("on_call_notes"):
        if alert := alerts.get(note.pop("alert_id")):
            # The view alerts says so itself of those that it shows.
            if note.pop("has_alert") and alert["is_quiet"]:
                alert.update(acknowledged_by=note["noted_by"], acknowledged_at=note["noted_at"])
            alert["notes"].append(note)
    return list(alerts.values())


def find(warehouse: Warehouse, alert_id: str) -> Row:
    alerts, wanted = open_alerts(warehouse), alert_id.lower()
    for alert in alerts:
        if alert["alert_id"].lower() == wanted:
            return alert
    problem = f"No open alert has the id {shown(alert_id, 100)}."
    for closing in warehouse.rows("on_call_closing", alert_id=alert_id):
        problem = (
            f"That alert closed at {clock(closing['closed_at'])} ({closing['closed_because'] or 'no reason kept'})."
        )
    nearest = sorted(alerts, key=lambda alert: likeness(wanted, alert), reverse=True)[:NEAREST]
    offer = "The nearest open ones:" if nearest else "None is open."
    raise CommandError("\n".join([f"{problem} Nothing was changed. {offer}", *(f"  {heading(a)}" for a in nearest)]))


def likeness(wanted: str, alert: Row) -> float:
    """The start of an id, or a name given in its place, is nearer than any slip of the keys."""
    names = [alert[column].lower() for column in ("alert_id", "pipeline_name", "table_name", "rule") if alert[column]]
    return max(
        float(name.startswith(wanted)) + SequenceMatcher(None, wanted[:200], name[:200]).ratio() for name in names
    )


def name(alert: Row) -> str:
    return shown(alert_name(alert["rule"], alert["pipeline_name"] or alert["pipeline_id"], alert["table_name"]), 200)


def heading(alert: Row) -> str:
    return f"{shown(alert['alert_id'], 100)}  {name(alert)}"
