"""What snooze and unsnooze share. The macros in macros/alerts/snoozing.sql do the work."""

import argparse

from lakeflow_monitor import CommandError
from lakeflow_monitor.on_call.options import parse_with_id, text
from lakeflow_monitor.text import cut
from lakeflow_monitor.warehouse import PACKAGE, Warehouse, WarehouseError

SELECTION = "[ALERT_ID] [--rule RULE] [--pipeline-name NAME] [--pipeline-id ID]"


def parse_selection(flags: argparse.ArgumentParser, arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    flags.add_argument("--rule", type=text, help="the alerts of this rule")
    flags.add_argument("--pipeline-name", type=text, metavar="NAME", help='those of this pipeline, or of "erp_*"')
    flags.add_argument("--pipeline-id", type=text, metavar="ID", help="those of the pipeline with this id")
    options, dbt_options = parse_with_id(flags, arguments)
    if not (options.alert_id or options.rule or options.pipeline_name or options.pipeline_id):
        flags.error("say which alerts are meant, with an ALERT_ID, --rule, --pipeline-name or --pipeline-id")
    return options, dbt_options


def run_macro(warehouse: Warehouse, macro_name: str, options: argparse.Namespace) -> None:
    try:
        print(warehouse.call(macro_name, **vars(options)))
    except WarehouseError as error:
        # The macro's own refusal says all, without dbt's trace.
        refusal = str(getattr(error.__cause__, "msg", ""))
        if refusal.startswith(f"{PACKAGE}: "):
            raise CommandError(cut(refusal.removeprefix(f"{PACKAGE}: "), 1000)) from error
        raise
