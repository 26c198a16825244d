"""Shows your own pipelines before you deploy anything. It only reads from Databricks, and builds on this machine."""

import argparse
import sys
from pathlib import Path

from lakeflow_monitor import report
from lakeflow_monitor.preview.build import build
from lakeflow_monitor.preview.folder import Fetched, set_vars, writing
from lakeflow_monitor.preview.local import use_logs, use_sample
from lakeflow_monitor.preview.slices import last_days
from lakeflow_monitor.preview.summary import summary
from lakeflow_monitor.report.page import render
from lakeflow_monitor.text import print_any_character
from lakeflow_monitor.warehouse import DEFAULT_FOLDER, Warehouse, is_preview

DEFAULT_DAYS = 35
SIGNING_IN = (
    "By default it reads the REST API, with your own rights. It signs in as the Databricks SDK does: "
    "by DATABRICKS_HOST and DATABRICKS_TOKEN, or by a profile of the Databricks CLI."
)


def days(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 10_000):
        raise argparse.ArgumentTypeError("give a whole number from 1 to 10000")
    return int(text)


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lakeflow-monitor preview", description=__doc__, epilog=SIGNING_IN, allow_abbrev=False
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--sample", action="store_true", help="a simulated fleet, which needs no account")
    source.add_argument("--logs", metavar="GLOB", nargs="+", help="exported event logs, such as 'exports/*'")
    source.add_argument("--warehouse-id", metavar="ID", help="select from the system tables, on this SQL warehouse")
    parser.add_argument("--days", type=days, help=f"how much history to fetch (default: {DEFAULT_DAYS})")
    parser.add_argument("--profile", metavar="NAME", help="a profile in ~/.databrickscfg")
    folder = Path() if is_preview(Path()) else DEFAULT_FOLDER
    parser.add_argument("--folder", type=Path, default=folder, help="where everything goes (default: %(default)s)")
    options = parser.parse_args(arguments)
    if options.logs and options.logs[1:]:
        parser.error("--logs takes one file, folder or pattern. Put a pattern in quotes, as in --logs 'exports/*'")
    if (options.sample or options.logs) and (options.days or options.profile):
        parser.error("--days and --profile are for a workspace. The sample and --logs are read whole")
    if options.warehouse_id == "" or options.logs == [""]:
        parser.error("the value of --logs or --warehouse-id is empty")
    return options


def fetch(options: argparse.Namespace) -> Fetched:
    if options.sample:
        return use_sample(options.folder)
    if options.logs:
        return use_logs(options.folder, options.logs[0])
    # The SDK takes seconds to load.
    from lakeflow_monitor.preview import rest, system_tables
    from lakeflow_monitor.preview.client import Client

    client = Client(options.profile)
    wanted = last_days(options.days or DEFAULT_DAYS)
    if options.warehouse_id:
        return system_tables.fetch(client, options.folder, wanted, options.warehouse_id)
    return rest.fetch(client, options.folder, wanted)


def main(arguments: list[str]) -> int:
    options = parse(arguments)
    folder: Path = options.folder
    try:
        with writing(folder):
            fetched = fetch(options)
            set_vars(folder, fetched.vars)
        warnings = build(folder)
        with Warehouse(["--folder", str(folder)]) as warehouse:
            page = render(report.read(warehouse))
            text = summary(warehouse, folder, fetched, warnings)
        with writing(folder):
            (folder / "report.html").write_text(page, encoding="utf-8")
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to continue.", file=sys.stderr)
        return 130
    print_any_character()
    print(text)
    return 0
