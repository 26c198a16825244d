"""Measures what a build costs. Each result is checked against the simulator's truth before its time is shown."""

import argparse
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from tools.bench import anomalies, backtest, dependencies, night, on_adapter, on_duckdb, on_spark, preview, report
from tools.bench.history import History

history = cache(History)
PARTS: dict[str, Callable[[Path, int], None]] = {
    "duckdb": lambda folder, events: on_duckdb.measure_history(folder, history(folder), events),
    "updates": on_duckdb.measure_updates,
    "sources": lambda folder, _: on_duckdb.measure_sources(folder, history(folder)),
    "spark": lambda folder, events: on_spark.measure(folder, history(folder), events),
    "adapter": lambda folder, _: on_adapter.measure(folder / "adapter"),
    "report": lambda folder, _: report.measure(folder / "report"),
    "anomalies": lambda folder, _: anomalies.measure(folder / "anomalies"),
    "dependencies": lambda folder, _: dependencies.measure(folder / "dependencies"),
    "night": lambda folder, _: night.measure(folder / "night"),
    "preview": lambda folder, _: preview.measure(folder / "preview"),
    "backtest": lambda folder, _: backtest.measure(folder / "backtest"),
}

parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
parser.add_argument("--events", type=int, default=10_000_000, help="the longest history (default: %(default)s)")
parser.add_argument("--only", choices=PARTS, help="one part of the benchmark")
options = parser.parse_args()

with tempfile.TemporaryDirectory(prefix="lakeflow_bench_") as scratch:
    for name in [options.only] if options.only else PARTS:
        PARTS[name](Path(scratch), options.events)
