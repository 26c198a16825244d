"""The backtest on the simulated night's fleet: whether it equals real builds, and how long a month takes.

`python -m tools.bench.backtest --days 2` replays less.
"""

import argparse
import os
import resource
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

from lakeflow_monitor.backtest import backtest
from tools.bench.night import dbt_on, dbt_options, live_through
from tools.dbt_process import copy_project
from tools.simulator.night.first import first_night
from tools.simulator.night.stage import BETWEEN_BUILDS
from tools.simulator.truth import Row

DAYS = 30
MOST_SECONDS = 900


def comparable(pages: list[Row]) -> list[Row]:
    def plain(value: object) -> object:
        return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value

    rows = [{name: plain(value) for name, value in page.items()} for page in pages if page["paged_at"]]
    return sorted(rows, key=lambda row: (row["paged_at"], row["alert_id"]))


def measure(folder: Path, days: float = DAYS) -> None:
    night, project, database = first_night(), copy_project(folder / "project"), folder / "night.duckdb"
    options = dbt_options(project, {"lakeflow_as_of": night.dawn.isoformat()})
    with mock.patch.dict(os.environ, LAKEFLOW_DUCKDB_PATH=str(database)):
        # A backtest cannot know the source's lag, so these builds have none.
        built = comparable(live_through(night, project, database, dbt_on(project), has_lag=False))
        replayed = comparable(backtest(options, night.dawn - night.dusk, BETWEEN_BUILDS).history)
        if not built or replayed != built:
            differing = [page for page in built + replayed if page not in built or page not in replayed]
            raise SystemExit(f"The backtest's pages are not those of the real builds: {differing[:2]}")
        print(
            f"The night's {len(built)} pages are those of {len(night.builds)} real builds, in every column", flush=True
        )
        started = time.perf_counter()
        outcome = backtest(options, timedelta(days=days), timedelta(hours=1))
    seconds, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    verdict = "met" if seconds <= MOST_SECONDS else "MISSED"
    target = f"at most {MOST_SECONDS} s: {verdict}" if days == DAYS else "no target"
    print(f"{len(night.logs)} pipelines, {len(outcome.steps)} hourly steps, {len(outcome.pages)} pages")
    print(f"=> The backtest: {seconds:.0f} s, and the whole process' peak {peak:.1f} GB ({target})\n", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.bench.backtest", description=__doc__)
    parser.add_argument("--days", type=float, default=DAYS, help="default: %(default)s")
    with tempfile.TemporaryDirectory(prefix="lakeflow_backtest_") as scratch:
        measure(Path(scratch), parser.parse_args().days)
