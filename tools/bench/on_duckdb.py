"""Whole dbt processes on DuckDB, as a scheduler would start them. Data tests and dbt's own start are included."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import duckdb

from tools.bench.history import BATCHES, History, Totals, check, totals_query
from tools.bench.timing import Timing, compare, middle, show, timed
from tools.dbt_process import copy_project

# A child starts with its parent's peak memory, so a small process starts the command and reports on it.
MEASURE = (
    "import resource, subprocess, sys; status = subprocess.run(sys.argv[1:], stdout=sys.stderr).returncode;"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(status)"
)


class Monitor:
    def __init__(self, folder: Path, sources: list[dict[str, str]]) -> None:
        self.folder = copy_project(folder)
        self.database = folder / "bench.duckdb"
        self.settings: dict[str, object] = {"lakeflow_sources": sources}
        self.dbt("parse")

    def dbt(self, *command: str) -> Timing:
        arguments = [*command, "--profiles-dir", "profiles", "--target", "duckdb", "--vars", json.dumps(self.settings)]
        started = time.perf_counter()
        process = subprocess.run(
            [sys.executable, "-c", MEASURE, str(Path(sys.executable).with_name("dbt")), "--quiet", *arguments],
            cwd=self.folder,
            env={**os.environ, "LAKEFLOW_DUCKDB_PATH": str(self.database), "LAKEFLOW_DUCKDB_MEMORY": "4GB"},
            stdout=subprocess.PIPE,
            check=True,
        )
        timing = Timing(
            time.perf_counter() - started, int(process.stdout) / (2**30 if sys.platform == "darwin" else 2**20)
        )
        if command[0] != "parse":
            results = json.loads((self.folder / "target/run_results.json").read_text())["results"]
            timing.nodes = {result["unique_id"].split(".")[2]: result["execution_time"] for result in results}
        return timing

    def check(self, expected: Totals) -> None:
        with duckdb.connect(self.database) as connection:
            check(Totals(*connection.execute(totals_query("main")).fetchall()[0]), expected)


def bare_copy(folder: Path, form: str) -> Timing:
    """One statement that copies the same files into a table."""
    database = folder / "bare.duckdb"

    def copy() -> None:
        with duckdb.connect(database, config={"memory_limit": "4GB"}) as connection:
            connection.execute(f"create table events as select * from '{folder}/logs/*/history.{form}'")

    timing = timed(copy)
    database.unlink()
    return timing


def load_and_follow(folder: Path, history: History, events: int, form: str) -> dict[str, list[Timing]]:
    """A first build, then scheduled ones. JSON Lines takes all its batches at once, since only Parquet's are timed."""
    logs = folder / "logs"
    history.write(history.query(events), logs, form)
    monitor = Monitor(folder / "project", [{"files": f"{logs}/*/*.{form}"}])
    timings = {"first build": [monitor.dbt("build")], "bare copy": [bare_copy(folder, form)]}
    scheduled = []
    for batch in range(1, BATCHES + 1):
        history.write(history.query(events, batch), logs, form, f"batch_{batch}")
        if form == "parquet" or batch == BATCHES:
            scheduled.append(monitor.dbt("build"))
    if form == "parquet":
        timings["scheduled build"] = scheduled[1:]
        monitor.settings["lakeflow_sweep_hours"] = 0
        monitor.dbt("parse")
        timings["build with a sweep"] = [monitor.dbt("build")]
    monitor.check(history.totals(events))
    print(f"DuckDB, {form}, {history.totals(events)}, {monitor.database.stat().st_size / 1e9:.2f} GB")
    for label, runs in timings.items():
        show(f"  {label}", runs)
    shutil.rmtree(folder)
    return timings


def measure_history(folder: Path, history: History, events: int) -> None:
    for form in ("parquet", "jsonl"):
        tenth, whole = (load_and_follow(folder / "run", history, size, form) for size in (events // 10, events))
        first = whole["first build"][0]
        compare(f"{form}: first build against a tenth", first.seconds / middle(tenth["first build"]), at_most=11)
        compare(
            f"{form}: archive against a bare copy", first.nodes["event_archive"] / middle(whole["bare copy"]), at_most=3
        )
        if form == "parquet":
            short = load_and_follow(folder / "run", history, events // 100, form)
            ratio = middle(whole["scheduled build"]) / middle(short["scheduled build"])
            compare("scheduled build against a hundredth of the history", ratio, at_most=1.5)


def measure_updates(folder: Path, events: int) -> None:
    """The most expensive history for its size: short hourly updates, and hardly a heartbeat."""
    history = History(folder, pipelines=200, tables=3)
    for size in (events // 100, events):
        load_and_follow(folder / "run", history, size, "parquet")


def measure_sources(folder: Path, history: History) -> None:
    """The same events in 20 and in 205 tables."""
    medians = []
    for count in (20, 205):
        monitor = Monitor(folder / f"sources_{count}", [{"table": f"raw.log_{index}"} for index in range(count)])
        timings = []
        for batch in range(BATCHES + 1):
            history.db.execute(f"attach '{monitor.database}' as bench; create schema if not exists bench.raw")
            history.db.execute(f"create or replace temp table arriving as {history.query(0, batch)}")
            for index in range(count):
                write = f"insert into bench.raw.log_{index}" if batch else f"create table bench.raw.log_{index} as"
                history.db.execute(f"{write} select * from arriving where hash(id) % {count} = {index}")
            history.db.execute("detach bench")
            timings.append(monitor.dbt("build"))
        monitor.check(history.totals(0))
        show(f"DuckDB, scheduled build of {count} table sources", timings[2:])
        medians.append(middle(timings[2:]))
    compare("205 sources against 20", medians[1] / medians[0], at_most=2)
