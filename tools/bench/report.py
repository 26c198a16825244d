"""The report's size, and the time that Chromium takes to open it, for a simulated fleet with weeks of history."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from datetime import timedelta
from itertools import cycle
from pathlib import Path
from random import Random

from playwright.sync_api import Browser

from tools import ROOT
from tools.bench.on_duckdb import Monitor
from tools.bench.timing import Timing, middle, show, timed
from tools.browser import chromium, wait_until_drawn
from tools.simulator.continuous import GATEWAY_STORIES, Gateway
from tools.simulator.fleet import END, TEAMS, Fleet, write_events
from tools.simulator.log import Log
from tools.simulator.triggered import FAULTS, NUISANCES, Triggered

PIPELINES, GATEWAY_TABLES, WEEKS, OPENINGS = 200, 250, 5, 5


def simulate_logs() -> Iterator[Log]:
    """Five gateways that report hourly, and pipelines that run hourly, every four hours or daily. No day is a copy."""
    rng = Random(14)
    start = END - timedelta(weeks=WEEKS)
    for index, story in enumerate(GATEWAY_STORIES):
        yield Gateway(f"gateway_{index}", rng, story, GATEWAY_TABLES, 3600).simulate(start, END)
    stories = [*(FAULTS + NUISANCES) * 2, *["recovered"] * 20]
    stories += ["steady"] * (PIPELINES - len(stories))
    for index, (story, interval) in enumerate(zip(stories, cycle([60, 240, 1440]))):
        yield Triggered(f"{story}_{index}", rng, story, interval).simulate(start, END)


def build(folder: Path) -> Monitor:
    logs, events = [], 0
    for index, log in enumerate(simulate_logs()):
        write_events(folder / f"logs/{index}.jsonl", log.events)
        events += len(log.events)
        log.events.clear()
        log.settings |= {"owner": TEAMS[index % len(TEAMS)], "tier": index % 3 + 1}
        logs.append(log)
    tables = sum(len(log.truth.tables) for log in logs)
    print(
        f"Report: {len(logs)} pipelines and gateways, {tables:,} tables, {WEEKS} weeks, {events:,} events", flush=True
    )
    monitor = Monitor(folder / "project", [{"files": f"{folder}/logs/*.jsonl"}])
    monitor.settings["lakeflow_as_of"] = END.isoformat()
    Fleet(logs, END).write_settings(monitor.folder / "seeds/pipeline_settings.csv")
    monitor.dbt("build", "--exclude-resource-type", "test")
    return monitor


def write(monitor: Monitor, output: Path) -> None:
    places = ["--project-dir", str(monitor.folder), "--profiles-dir", str(monitor.folder / "profiles")]
    options = [*places, "--target", "duckdb", "--vars", json.dumps(monitor.settings), "--output", str(output)]
    environment = {**os.environ, "LAKEFLOW_DUCKDB_PATH": str(monitor.database)}
    subprocess.run(
        [sys.executable, "-m", "lakeflow_monitor", "report", *options], cwd=ROOT, env=environment, check=True
    )


def opening(browser: Browser, report: Path) -> Timing:
    """From the request for the file, in a new profile, until the first view has drawn its charts."""
    with browser.new_page() as page:

        def load() -> None:
            page.goto(report.as_uri())
            wait_until_drawn(page)

        timing = timed(load)
        heading = page.inner_text("h1")
    if f"of {PIPELINES + len(GATEWAY_STORIES)} pipelines" not in heading:
        raise SystemExit(f"The report is wrong, so its time means nothing: {heading}.")
    return timing


def measure(folder: Path) -> None:
    monitor, report = build(folder), folder / "report.html"
    show("Writing it", [timed(lambda: write(monitor, report))])
    with chromium() as browser:
        openings = [opening(browser, report) for _ in range(OPENINGS)]
    show("Opening it", openings)
    megabytes, seconds = report.stat().st_size / 1e6, middle(openings)
    verdict = "met" if megabytes < 5 and seconds <= 2 else "MISSED"
    print(f"=> The report: {megabytes:.2f} MB, open in {seconds:.2f} s (under 5 MB, within 2 s: {verdict})\n")
