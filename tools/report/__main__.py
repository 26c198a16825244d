"""Writes the report. Options other than --output go to dbt, such as --target and --profiles-dir."""

import argparse
from pathlib import Path

from tools.report.page import render
from tools.report.rows import read_marts

parser = argparse.ArgumentParser(prog="python -m tools.report", description=__doc__, allow_abbrev=False)
parser.add_argument("--output", type=Path, default=Path("build/report.html"))
options, dbt_options = parser.parse_known_args()
page = render(read_marts(dbt_options))
options.output.parent.mkdir(parents=True, exist_ok=True)
options.output.write_text(page, encoding="utf-8")
print(f"Wrote {options.output}")
