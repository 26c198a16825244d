"""Measures what a build costs. Each result is checked against the simulator's truth before its time is shown."""

import argparse
import tempfile
from functools import cache
from pathlib import Path

from tools.bench import anomalies, dependencies, on_adapter, on_duckdb, on_spark, report
from tools.bench.history import History

PARTS = ["duckdb", "updates", "sources", "spark", "adapter", "report", "anomalies", "dependencies"]

parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
parser.add_argument("--events", type=int, default=10_000_000, help="the longest history (default: %(default)s)")
parser.add_argument("--only", choices=PARTS, help="one part of the benchmark")
options = parser.parse_args()

with tempfile.TemporaryDirectory(prefix="lakeflow_bench_") as scratch:
    folder = Path(scratch)
    history = cache(lambda: History(folder))
    if options.only in (None, "duckdb"):
        on_duckdb.measure_history(folder, history(), options.events)
    if options.only in (None, "updates"):
        on_duckdb.measure_updates(folder, options.events)
    if options.only in (None, "sources"):
        on_duckdb.measure_sources(folder, history())
    if options.only in (None, "spark"):
        on_spark.measure(folder, history(), options.events)
    if options.only in (None, "adapter"):
        on_adapter.measure(folder / "adapter")
    if options.only in (None, "report"):
        report.measure(folder / "report")
    if options.only in (None, "anomalies"):
        anomalies.measure(folder / "anomalies")
    if options.only in (None, "dependencies"):
        dependencies.measure(folder / "dependencies")
