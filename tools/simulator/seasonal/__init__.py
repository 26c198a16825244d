"""Eight weeks of a noisy, seasonal fleet, with anomalies planted in it."""

from datetime import date, datetime, timedelta
from random import Random

from tools.simulator.fleet import TEAMS, Fleet
from tools.simulator.seasonal.demand import GRADUAL, NONE, RULES, WEEKS, Anomaly
from tools.simulator.seasonal.pipelines import MISHAPS, SCHEDULES, Seasonal, gateway

START = datetime(2026, 1, 19)
END = START + timedelta(weeks=8, hours=12)
FIRST_JUDGED = START + timedelta(weeks=3)
SCHEDULE_WEIGHTS = {"nightly": 55, "weekdays": 15, "weekly": 5, "six-hourly": 12, "hourly": 5, "continuous": 8}


def plant(rng: Random, kind: str, weekdays: set[int]) -> Anomaly:
    """A gradual anomaly takes the last six weeks. Any other begins on a day with rows, and lasts one to six."""
    last = END.date() - timedelta(days=1)
    if kind in GRADUAL:
        return Anomaly(kind, last - timedelta(weeks=6), last)
    days: list[date] = [FIRST_JUDGED.date() + timedelta(days=age) for age in range(35)]
    first = rng.choice([day for day in days if day.weekday() in weekdays])
    return Anomaly(kind, first, min(last, first + timedelta(days=rng.randint(0, 5))))


def seasonal_fleet(seed: int, pipelines: int = 200, tables: int = 250) -> tuple[Fleet, dict[str, Anomaly]]:
    """Also gives the anomalies, by pipeline id. Two pipelines in five have one, and as many a mishap."""
    rng = Random(seed)
    logs, planted = [], {}
    for index in range(pipelines):
        (schedule,) = rng.choices([*SCHEDULE_WEIGHTS], [*SCHEDULE_WEIGHTS.values()])
        pattern, is_stream = rng.choice([*WEEKS]), schedule == "continuous"
        name = f"s{seed}_{schedule}_{pattern}_{index}".replace(" ", "_").replace("-", "_")
        pipeline = Seasonal(name, rng, pattern, START, END, is_continuous=is_stream)
        weekdays = {day for day in (range(7) if is_stream else SCHEDULES[schedule][1]) if WEEKS[pattern][day]}
        # A sparse table has no usual volume and may have no rows to fail, and a stream has no duration.
        kinds = [kind for kind, rule in RULES.items() if (is_stream, rule) != (True, "duration_anomaly")]
        kinds = [kind for kind in kinds if pattern != "sparse" or RULES[kind] == "duration_anomaly"]
        if index % 5 < 2 and kinds:
            pipeline.anomaly = planted[pipeline.log.id] = plant(rng, rng.choice(kinds), weekdays)
        mishap = rng.choice(MISHAPS) if index % 5 > 2 else ""
        logs.append(pipeline.stream() if is_stream else pipeline.run_on(schedule, mishap))
    for index, kind in enumerate(["empty", "tenfold", "", "", ""]):
        anomaly = plant(rng, kind, set(range(7))) if kind else NONE
        logs.append(gateway(f"s{seed}_gateway_{index}", rng, tables, START, END, anomaly))
        planted |= {logs[-1].id: anomaly} if kind else {}
    for log in logs:
        log.settings["owner"] = rng.choice(TEAMS)
    return Fleet(logs, END), planted
