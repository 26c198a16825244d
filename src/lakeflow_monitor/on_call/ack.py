"""`lakeflow-monitor ack`: takes an alert, or adds a note to it."""

from lakeflow_monitor import CommandError
from lakeflow_monitor.on_call.alerts import find, name
from lakeflow_monitor.on_call.options import parse_with_id, parser, text
from lakeflow_monitor.text import shown
from lakeflow_monitor.warehouse import Warehouse


def main(arguments: list[str]) -> int:
    flags = parser(
        "ack",
        "ALERT_ID --by NAME [--note TEXT] [--note-only]",
        "Takes an alert until it closes, which stops its reminders. It needs no build. "
        "Each page has its ALERT_ID, and lakeflow-monitor status lists them.",
    )
    flags.add_argument("--by", type=text, required=True, metavar="NAME", help="who takes it")
    flags.add_argument("--note", type=text, metavar="TEXT", help="what the next person should know")
    flags.add_argument("--note-only", action="store_true", help="add the note, and do not take the alert")
    options, dbt_options = parse_with_id(flags, arguments)
    if options.alert_id is None:
        flags.error("give the ALERT_ID first. lakeflow-monitor status lists them.")
    if options.note_only and not options.note:
        flags.error("--note-only needs --note")
    with Warehouse(dbt_options) as warehouse:
        print(acknowledge(warehouse, options.alert_id, options.by, options.note, takes=not options.note_only))
    return 0


def acknowledge(warehouse: Warehouse, alert_id: str, by: str, note: str | None, *, takes: bool) -> str:
    alert = find(warehouse, alert_id)
    if not alert["is_recorded"]:
        raise CommandError(
            f"alert_history does not have {name(alert)}, so nothing can be kept with it. The last build was dated by "
            "lakeflow_as_of, was only a part of the project, or was cut short. Run dbt build."
        )
    holder = alert["acknowledged_by"]
    takes = takes and by.lower() != (holder or "").lower()
    if takes or note:
        warehouse.call("add_note", alert_id=alert["alert_id"], by=by, note=note, is_acknowledgement=takes)
    if not takes:
        return f"Noted on {name(alert)}." if note else f"{shown(holder, 100)} already has {name(alert)}."
    if find(warehouse, alert_id)["acknowledged_by"] != by:
        raise CommandError(
            "The row was written, but alerts does not show it. Either someone took the alert at the same moment, or "
            "the last build was dated by lakeflow_as_of: then pass that build's --vars."
        )
    return f"{shown(by, 100)} has taken {name(alert)}" + (f" over from {shown(holder, 100)}." if holder else ".")
