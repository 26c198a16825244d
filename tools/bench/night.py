"""Who is woken in a simulated bad night, against what on-call would want.

`python -m tools.bench.night first --keep FOLDER` runs one night, and leaves its project and database in the folder.
"""

import argparse
import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC
from pathlib import Path
from unittest import mock

import duckdb

from tools.dbt_process import copy_project, invoke
from tools.simulator.fleet import Fleet
from tools.simulator.log import minutes
from tools.simulator.night import tables
from tools.simulator.night.first import first_night
from tools.simulator.night.second import second_night
from tools.simulator.night.stage import Night
from tools.simulator.night.wants import Fault, LookAlike
from tools.simulator.truth import Row

NIGHTS = {"first": first_night, "second": second_night}
PAGES_A_FAULT = 1.7
NOTHING = "nothing"

Dbt = Callable[[list[str], Row], object]
"""Runs a command with these vars."""


def live_through(night: Night, project: Path, database: Path, dbt: Dbt, *, has_lag: bool = True) -> list[Row]:
    """Builds every half hour on what has arrived, and gives the pages that were sent."""
    Fleet(night.logs, night.dawn).write_settings(project / "seeds/pipeline_settings.csv")
    tables.load(night, database)
    dbt(["seed"], {})
    for now in night.builds:
        tables.deliver(database, now, has_lag)
        dbt(["run", "--select", "+alerts", "alert_history"], {**tables.VARS, "lakeflow_as_of": now.isoformat()})
    return read_pages(database)


def read_pages(database: Path) -> list[Row]:
    with duckdb.connect(database) as connection:
        cursor = connection.execute("from alert_history where paged_at is not null order by paged_at, alert_id")
        pages = [dict(zip([column[0] for column in cursor.description], row, strict=True)) for row in cursor.fetchall()]
    for page in pages:
        if page["paged_at"].tzinfo:
            page["paged_at"] = page["paged_at"].astimezone(UTC).replace(tzinfo=None)
    return pages


def story_of(night: Night, page: Row) -> str:
    """A page belongs to the story of its pipeline. One with none belongs to the story of which it names the most."""
    begun = [fault for fault in night.faults if fault.since <= page["paged_at"]]
    text = f"{page['affected']} {page['reason']}"

    def share(story: Fault | LookAlike) -> float:
        if page["pipeline_id"]:
            return any(log.id == page["pipeline_id"] for log in story.touches)
        is_storm = isinstance(story, Fault) and story.is_storm
        return sum(log.name in text or log.id in text for log in story.touches) + is_storm / 2

    stories: list[Fault | LookAlike] = [*begun, *night.look_alikes]
    best = max(stories, key=share)
    return best.name if share(best) else NOTHING


def attribute(night: Night, pages: list[Row]) -> dict[str, list[Row]]:
    by_story = defaultdict(list)
    for page in pages:
        by_story[story_of(night, page)].append(page)
    return by_story


def complaints(night: Night, pages: list[Row]) -> dict[str, list[str]]:
    """What on-call would hold against the night, by story. It is empty if every want was met."""
    by_story = attribute(night, pages)
    found = {fault.name: fault.complaints(by_story.pop(fault.name, []), night.owners) for fault in night.faults}
    found |= {name: [f"{len(unwanted)} unwanted"] for name, unwanted in by_story.items()}
    return {name: wrongs for name, wrongs in found.items() if wrongs}


def scorecard(night: Night, pages: list[Row]) -> str:
    by_story, wrongs, lines = attribute(night, pages), complaints(night, pages), []

    def tell(name: str, want: str, fault: Fault | None = None) -> None:
        lines.append(f"{name} ({want}): {', '.join(wrongs.get(name, ['met']))}")
        for page in by_story[name]:
            delay = f" after {(page['paged_at'] - fault.since) // minutes(1)} min" if fault else ""
            subject = f"{page['rule']} of {page['pipeline_name'] or 'the fleet'}"
            lines.append(f"    {page['paged_at']:%H:%M}{delay}, to {page['owner']}, {subject}: {page['reason']}")

    for fault in night.faults:
        tell(fault.name, f"from {fault.since:%H:%M}, wake {fault.owner or 'its owners'} by {fault.by:%H:%M}", fault)
    for name in [*(story.name for story in night.look_alikes), NOTHING]:
        tell(name, "wake nobody")
    faults = len(night.faults)
    ratio = len(pages) / faults
    verdict = "met" if ratio <= PAGES_A_FAULT else "MISSED"
    false = sum(len(by_story[story.name]) for story in night.look_alikes)
    lines += [
        f"=> {sum(fault.name not in wrongs for fault in night.faults)} of {faults} faults were paged as wanted",
        f"=> {len(pages)} pages: {ratio:.2f} a fault (at most {PAGES_A_FAULT}: {verdict})",
        f"=> {false} for {len(night.look_alikes)} look-alikes, and {len(by_story[NOTHING])} for nothing (none wanted)",
    ]
    return "\n".join(lines)


def dbt_options(project: Path, variables: Row) -> list[str]:
    places = ["--project-dir", str(project), "--profiles-dir", str(project / "profiles"), "--target", "duckdb"]
    return [*places, "--vars", json.dumps(variables)]


def dbt_on(project: Path) -> Dbt:
    def dbt(command: list[str], variables: Row) -> None:
        result = invoke([*command, *dbt_options(project, variables), "--log-level", "error"])
        if not result.success:
            raise SystemExit(f"dbt {command[0]} failed, so the night has no score. {result.exception or ''}")

    return dbt


def measure_night(name: str, folder: Path, builds: int | None = None) -> None:
    night, project, database = NIGHTS[name](), copy_project(folder / "project"), folder / "night.duckdb"
    night.builds = night.builds[:builds]
    events = sum(len(log.events) for log in night.logs)
    print(f"The {name} simulated night: {len(night.logs)} pipelines, {events:,} events", flush=True)
    with mock.patch.dict(os.environ, LAKEFLOW_DUCKDB_PATH=str(database)):
        print(scorecard(night, live_through(night, project, database, dbt_on(project))), end="\n\n")


def measure(folder: Path) -> None:
    for name in NIGHTS:
        measure_night(name, folder / name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.bench.night", description=__doc__)
    parser.add_argument("night", choices=NIGHTS)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the project and night.duckdb")
    parser.add_argument("--builds", type=int, help="stop after this many builds")
    options = parser.parse_args()
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists already")
    with tempfile.TemporaryDirectory(prefix="lakeflow_night_") as scratch:
        measure_night(options.night, (options.keep or Path(scratch)).resolve(), options.builds)
