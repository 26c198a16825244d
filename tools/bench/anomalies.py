"""How many planted anomalies get a ticket, and how many tickets are false. Each fleet is built once a day, at noon."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path

import duckdb

from tools.bench.on_duckdb import Monitor
from tools.simulator.fleet import Fleet, write_events
from tools.simulator.log import Event
from tools.simulator.seasonal import END, FIRST_JUDGED, seasonal_fleet
from tools.simulator.seasonal.demand import Anomaly

SEEDS = (1, 2, 3)
DAYS = [FIRST_JUDGED.date() + timedelta(days=age) for age in range((END - FIRST_JUDGED).days + 1)]
TICKETS = "select alert_id, pipeline_id, rule, pipeline_name || ': ' || reason from alerts where rule like '%_anomaly'"


def write_days(fleet: Fleet, folder: Path, seed: int) -> None:
    """A file for each build, with the events that are new to it."""
    arriving: dict[date, list[Event]] = defaultdict(list)
    noons = [(f"{day}T12", day) for day in DAYS]
    for event in fleet.events:
        arriving[next((day for noon, day in noons if event["timestamp"] < noon), DAYS[-1])].append(event)
    for day, events in arriving.items():
        write_events(folder / str(day) / f"{day}_{seed}.jsonl", events)


def opened_tickets(folder: Path, settings: Fleet) -> list[tuple[date, str, str, str]]:
    """The day, pipeline, rule and text of each ticket that the build before did not have."""
    (folder / "logs").mkdir()
    monitor = Monitor(folder / "project", [{"files": f"{folder}/logs/*/*.jsonl"}])
    settings.write_settings(monitor.folder / "seeds/pipeline_settings.csv")
    monitor.dbt("seed")
    opened, before = [], set()
    for day in DAYS:
        (folder / "waiting" / str(day)).rename(folder / "logs" / str(day))
        monitor.dbt("run", "--select", "+alerts")
        with duckdb.connect(monitor.database) as connection:
            tickets = connection.execute(TICKETS).fetchall()
        opened += [(day, *ticket[1:]) for ticket in tickets if ticket[0] not in before]
        before = {ticket[0] for ticket in tickets}
    return opened


def score(planted: dict[str, Anomaly], opened: list[tuple[date, str, str, str]], fleets: int) -> None:
    """A ticket is true if it is an anomaly's first, of the right rule, and at most a day after its end."""
    found, false = set(), 0
    for day, pipeline_id, rule, text in opened:
        anomaly = planted.get(pipeline_id)
        is_true = anomaly and anomaly.rule == rule and anomaly.first <= day <= anomaly.last + timedelta(days=1)
        if is_true and pipeline_id not in found:
            found.add(pipeline_id)
        else:
            false += 1
            print(f"  {'repeated' if is_true else 'false'} on {day}: {text}")
    kinds, found_kinds = (Counter(planted[key].kind for key in keys) for keys in (planted, found))
    print("  " + ", ".join(f"{kind} {found_kinds[kind]} of {count}" for kind, count in sorted(kinds.items())))
    weeks = fleets * (len(DAYS) - 1) / 7
    print(f"=> found {len(found)} of {len(planted)}: {len(found) / len(planted):.1%} (at least 95%)")
    print(f"=> {false} false or repeated tickets in {weeks:g} weeks of a fleet: {false / weeks:.2f} a week (at most 1)")


def measure(folder: Path) -> None:
    """The fleets share one monitor, where no verdict on a pipeline depends on another's figures."""
    planted: dict[str, Anomaly] = {}
    settings = Fleet([], END)
    for seed in SEEDS:
        fleet, anomalies = seasonal_fleet(seed)
        write_days(fleet, folder / "waiting", seed)
        for log in fleet.logs:
            log.events.clear()
        settings.logs += fleet.logs
        planted |= anomalies
    score(planted, opened_tickets(folder, settings), len(SEEDS))
