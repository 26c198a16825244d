"""Random schedules against a cron library, across changes of the clocks."""

from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from cronsim import CronSim

from tests.support.estate import SCENARIOS, Estate
from tests.support.project import NOW
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log, minutes

# Some changes of each zone, in UTC. Lord Howe's clocks move by half an hour, and Santiago's at midnight.
CHANGES = {
    "Europe/Berlin": [datetime(2025, 3, 30, 1), datetime(2025, 10, 26, 1)],
    "America/New_York": [datetime(2025, 11, 2, 6), datetime(2026, 3, 8, 7)],
    "Australia/Lord_Howe": [datetime(2025, 4, 5, 15), datetime(2025, 10, 4, 15, 30)],
    "America/Santiago": [datetime(2025, 4, 6, 3), datetime(2025, 9, 7, 4)],
}


def random_field(rng, lowest, highest):
    first, last = sorted(rng.sample(range(lowest, highest + 1), 2))
    step = rng.randint(2, max(2, highest // 2))
    return rng.choice([f"{first}", f"{first},{last}", f"{first}-{last}", f"{first}-{last}/{step}", f"*/{step}"])


def random_schedule(rng):
    """The same schedule as cron, for the library, and as a user might write it."""
    minute = random_field(rng, 0, 59)
    hour = rng.choice(["*", "2", "0,1,2,23", random_field(rng, 0, 23)])
    month = rng.choice(["*", "*", "*", random_field(rng, 1, 12), "MAR-NOV"])
    day = rng.choice(["*", "*", "*", "L", "LW", random_field(rng, 1, 28)])
    number, week = rng.randrange(6), rng.randint(1, 4)
    form = rng.choice(["*", "*", "*", "{0}", "{0}-{1}", "{0}L", "{0}#{2}", "SUN,SAT"])
    cron = f"{minute} {hour} {day} {month} {form.format(number, number + 1, week)}"
    if rng.random() < 0.5 or "*" not in (day, form):
        return cron, cron
    weekday = form.format(number + 1, number + 2, week)
    return cron, f"0 {minute} {hour} {day} {month} ?" if form == "*" else f"0 {minute} {hour} ? {month} {weekday}"


def due_times(cron, zone, moment, reverse=False):
    """The first and last instant of each due time, from a day to the other side of the moment."""
    for local in CronSim(cron, moment + timedelta(days=1 if reverse else -1), reverse=reverse):
        first, last = (local.replace(tzinfo=ZoneInfo(zone), fold=fold).astimezone(UTC) for fold in (0, 1))
        # The two readings of a time that the clocks skip come in the wrong order.
        if first <= last:
            yield first.replace(tzinfo=None), last.replace(tzinfo=None)


def is_rare(cron):
    """Whether a year goes by without it, as can happen when a day and a weekday must both match."""
    years = (2024, 2025, 2026, 2027)
    return any(next(CronSim(cron, datetime(year, 1, 1)), datetime.max).year != year for year in years)


def random_pipelines(seed, count, zones, last_success):
    rng, logs = Random(seed), []
    while len(logs) < count:
        log, zone = Log(f"cron_{seed}_{len(logs)}"), rng.choice(zones)
        log.cron, schedule = random_schedule(rng)
        if is_rare(log.cron):
            continue
        log.settings.update(schedule=schedule, timezone=zone, grace_minutes=1)
        log.ended_at = last_success(rng, zone)
        log.start(log.ended_at - minutes(1)).state(log.ended_at, "COMPLETED")
        logs.append(log)
    return logs


def assert_due_times(estate, logs, now):
    for log in logs:
        times = (log.cron, log.settings["timezone"])
        last_due = next(due for _, due in due_times(*times, now, reverse=True) if due <= now)
        next_due = next(due for _, due in due_times(*times, now) if due > now)
        unmet = next(due for first, due in due_times(*times, log.ended_at) if first > log.ended_at) + minutes(1)
        assert estate.one("run_health", log, "last_due_at next_due_at") == (last_due, next_due), log.settings
        assert estate.pick("alerts", log, "since") == ([unmet] if unmet < now else []), log.settings


AT_A_CHANGE = random_pipelines(
    0, 60, list(CHANGES), lambda rng, zone: rng.choice(CHANGES[zone]) + minutes(rng.randint(-150, 90))
)
SCENARIOS.extend(AT_A_CHANGE)


def test_the_first_run_that_is_missed_after_a_change_of_the_clocks(estate):
    assert_due_times(estate, AT_A_CHANGE, NOW)


@pytest.mark.parametrize(("seed", "zone"), list(enumerate(CHANGES, start=1)))
def test_the_due_times_while_the_clocks_change(duck, seed, zone):
    now = CHANGES[zone][seed % 2] + minutes(Random(seed).uniform(-40, 40))
    logs = random_pipelines(seed, 150, [zone, zone, "UTC"], lambda rng, _: now - minutes(rng.expovariate(1 / 600)))
    fleet = Fleet(logs, now)
    fleet.write_settings(duck.folder / "seeds/pipeline_settings.csv")
    duck.use({"files": duck.put_file("a.jsonl", fleet.events)}, as_of=now.isoformat())
    run = duck.build("--select", "+alerts", "run_health", "--exclude-resource-type", "test")
    assert_due_times(Estate(duck, run), logs, now)
