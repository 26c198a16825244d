"""`lakeflow-monitor unsnooze`: ends a snooze."""

from lakeflow_monitor.on_call.alerts import find
from lakeflow_monitor.on_call.options import parser
from lakeflow_monitor.on_call.snoozing import SELECTION, parse_selection, run_macro
from lakeflow_monitor.warehouse import Warehouse


def main(arguments: list[str]) -> int:
    flags = parser("unsnooze", SELECTION, "Ends the snoozes with these values. lakeflow-monitor status lists them.")
    options, dbt_options = parse_selection(flags, arguments)
    with Warehouse(dbt_options) as warehouse:
        # A snooze can outlast its alert.
        snoozed = {(row["alert_id"] or "").strip().lower() for row in warehouse.rows("on_call_snoozes")}
        if options.alert_id and options.alert_id.lower() not in snoozed:
            find(warehouse, options.alert_id)
        run_macro(warehouse, "end_snoozes", options)
    return 0
