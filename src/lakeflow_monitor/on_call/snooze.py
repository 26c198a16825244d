"""`lakeflow-monitor snooze`: quiets some alerts for a time."""

from lakeflow_monitor.on_call.alerts import find
from lakeflow_monitor.on_call.options import parser, text
from lakeflow_monitor.on_call.snoozing import SELECTION, parse_selection, run_macro
from lakeflow_monitor.warehouse import Warehouse


def main(arguments: list[str]) -> int:
    flags = parser(
        "snooze",
        f"{SELECTION} (--hours N | --ends-at TIME) [--starts-at TIME] --by NAME --reason TEXT",
        "Hides the alerts that match all that is given, with no build. With --starts-at, it is a maintenance window.",
    )
    end = flags.add_mutually_exclusive_group(required=True)
    end.add_argument("--hours", type=text, metavar="N", help="how long it lasts")
    end.add_argument("--ends-at", type=text, metavar="TIME", help="such as 2026-04-04T22:00:00Z")
    flags.add_argument("--starts-at", type=text, metavar="TIME", help="default: now")
    flags.add_argument("--by", type=text, required=True, metavar="NAME", help="who asks for it")
    flags.add_argument("--reason", type=text, required=True, metavar="TEXT", help="why")
    options, dbt_options = parse_selection(flags, arguments)
    with Warehouse(dbt_options) as warehouse:
        if options.alert_id:
            options.alert_id = find(warehouse, options.alert_id)["alert_id"]
        run_macro(warehouse, "start_snooze", options)
    return 0
