"""Writes one self-contained HTML page from the marts."""

import argparse
import sys
from pathlib import Path

from lakeflow_monitor import CommandError
from lakeflow_monitor.report.page import Results, render
from lakeflow_monitor.warehouse import OTHER_OPTIONS, Warehouse, WarehouseError

# What these read has grants of its own, so the page can do without them.
OPTIONAL = ("costs", "notes")


def read(warehouse: Warehouse) -> Results:
    """The rows of each query in analyses/report."""
    results: Results = {}
    for analysis in warehouse.analyses("report"):
        name = analysis.removeprefix("report_")
        try:
            results[name] = warehouse.rows(analysis)
        except WarehouseError as error:
            if name not in OPTIONAL:
                raise
            print(f"The report will have no {name}. {error}", file=sys.stderr)
    return results


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="lakeflow-monitor report", description=__doc__, epilog=OTHER_OPTIONS, allow_abbrev=False
    )
    parser.add_argument("--output", type=Path, default=Path("build/report.html"), help="default: %(default)s")
    options, dbt_options = parser.parse_known_args(arguments)
    with Warehouse(dbt_options) as warehouse:
        results = read(warehouse)
    page = render(results)
    try:
        options.output.parent.mkdir(parents=True, exist_ok=True)
        options.output.write_text(page, encoding="utf-8")
    except OSError as error:
        raise CommandError(f"The report could not be written: {error}. Give --output another file.") from error
    print(f"Wrote {options.output}")
    return 0
