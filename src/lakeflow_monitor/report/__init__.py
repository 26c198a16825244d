"""Writes one self-contained HTML page from the marts."""

import argparse
from pathlib import Path

from lakeflow_monitor import CommandError
from lakeflow_monitor.report.page import render
from lakeflow_monitor.warehouse import OTHER_OPTIONS, Warehouse


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="lakeflow-monitor report", description=__doc__, epilog=OTHER_OPTIONS, allow_abbrev=False
    )
    parser.add_argument("--output", type=Path, default=Path("build/report.html"), help="default: %(default)s")
    options, dbt_options = parser.parse_known_args(arguments)
    with Warehouse(dbt_options) as warehouse:
        page = render({name.removeprefix("report_"): warehouse.rows(name) for name in warehouse.analyses("report")})
    try:
        options.output.parent.mkdir(parents=True, exist_ok=True)
        options.output.write_text(page, encoding="utf-8")
    except OSError as error:
        raise CommandError(f"The report could not be written: {error}. Give --output another file.") from error
    print(f"Wrote {options.output}")
    return 0
