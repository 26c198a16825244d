"""From an empty folder to a report: `lakeflow-monitor preview` on a simulated fleet, through the REST stand-in.

`python -m tools.bench.preview --pipelines 20 --keep FOLDER` runs a smaller fleet, and leaves the preview in the folder.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import duckdb

from tools import ROOT
from tools.bench.history import Totals, check, totals_query
from tools.rest_stand_in import Workspace
from tools.simulator.fleet import TEAMS
from tools.simulator.triggered import FAULTS, HARMLESS, Triggered

PIPELINES, DAYS = 200, 35
MOST_SECONDS, MOST_GB = 600, 4
# Prints three peaks of memory: the command's as it starts the build, which it then waits for, the build's, and its own.
MEASURE = """
import sys
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from lakeflow_monitor.cli import run

peaks = []
sys.addaudithook(
    lambda name, values: name == "subprocess.Popen" and "build" in values[1] and peaks.append(getrusage(RUSAGE_SELF))
)
status = run(sys.argv[1:])
print(*(usage.ru_maxrss for usage in (peaks[0], getrusage(RUSAGE_CHILDREN), getrusage(RUSAGE_SELF))))
sys.exit(status)
"""
# A child starts with its parent's peak memory, and this process holds every event.
LAUNCH = "import subprocess, sys; sys.exit(subprocess.run(sys.argv[1:]).returncode)"


def fill(workspace: Workspace, pipelines: int) -> Totals:
    """Hourly runs, each pipeline with a job. One in ten ends with a fault."""
    rng, end = Random(5), datetime.now(UTC).replace(tzinfo=None)
    # The window of the fetch begins a little later than this does.
    start = end - timedelta(days=DAYS, hours=-1)
    events = updates = rows = 0
    for index in range(pipelines):
        story = rng.choice(HARMLESS if index % 10 else FAULTS)
        log = Triggered(f"{story}_{index}", rng, story, 60).simulate(start, end)
        workspace.put_pipeline(
            log.id, {"name": log.name, "tags": {"team": rng.choice(TEAMS)}, **log.config}, log.events
        )
        first_run = next(iter(log.truth.updates.values()))["run_start_time"]
        schedule = {"quartz_cron_expression": f"0 {first_run.minute} * * * ?", "timezone_id": "UTC"}
        workspace.put_job(index + 1, [log.id], schedule=schedule | {"pause_status": "UNPAUSED"})
        events += sum(hour["events"] - hour["METRICS"] for hour in log.truth.hours.values())
        updates += len(log.truth.updates)
        rows += log.truth.throughput.total()
    return Totals(events, updates, rows)


def measure(folder: Path, pipelines: int = PIPELINES) -> None:
    folder.mkdir(parents=True)
    with Workspace(page_shares=(1, 1, 1, 0.5), throttle_every=500) as workspace:
        truth = fill(workspace, pipelines)
        print(f"A preview of {pipelines} simulated pipelines over {DAYS} days: {truth}", flush=True)
        request_times: list[float] = []
        workspace.on_request = lambda _: request_times.append(time.perf_counter())
        command = [sys.executable, "-c", LAUNCH, sys.executable, "-c", MEASURE, "preview", "--days", str(DAYS)]
        environment = workspace.environment(folder) | {"PYTHONPATH": str(ROOT / "src")}
        started = time.perf_counter()
        done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True, check=True)
        seconds = time.perf_counter() - started
    with duckdb.connect(folder / "lakeflow-preview/lakeflow.duckdb") as connection:
        check(Totals(*connection.execute(totals_query("main")).fetchall()[0]), truth)

    gigabyte = 2**30 if sys.platform == "darwin" else 2**20
    fetch, build, report = (int(size) / gigabyte for size in done.stdout.split()[-3:])
    peak = max(fetch + build, report)
    print(
        f"The fetch: {request_times[-1] - started:.0f} s, {len(request_times):,} requests, {workspace.throttled} "
        f"throttled. Peaks: {fetch:.1f} GB by then, {build:.1f} GB more in the build, {report:.1f} GB in the report"
    )
    verdict = "met" if seconds <= MOST_SECONDS and peak <= MOST_GB else "MISSED"
    target = f"at most {MOST_SECONDS} s and {MOST_GB} GB: {verdict}" if pipelines == PIPELINES else "no target"
    print(f"=> To the report: {seconds:.0f} s, peak {peak:.1f} GB ({target})\n", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.bench.preview", description=__doc__)
    parser.add_argument("--pipelines", type=int, default=PIPELINES, help="default: %(default)s")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the preview")
    options = parser.parse_args()
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists already")
    with tempfile.TemporaryDirectory(prefix="lakeflow_preview_") as scratch:
        measure((options.keep or Path(scratch, "preview")).resolve(), options.pipelines)
