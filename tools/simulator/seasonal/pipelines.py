"""Pipelines that run for weeks on a noisy demand."""

import math
from datetime import date, datetime, time, timedelta
from random import Random

from tools.simulator.log import Flow, Log, Update, gateway_flows, minutes, seconds
from tools.simulator.seasonal.demand import NONE, WEEKS, Anomaly, Demand, noise
from tools.simulator.triggered import TIMEOUT

# The hours between runs, and the weekdays that have any.
SCHEDULES = {
    "nightly": (24, range(7)),
    "weekdays": (24, range(5)),
    "weekly": (24, [2]),
    "six-hourly": (6, range(7)),
    "hourly": (1, range(7)),
}
MISHAPS = ("full refresh", "backfill", "failed nights", "paused", "slow cluster", "weekly full refresh")


def share_of_day(hour: int, hours: int) -> float:
    """The afternoon brings four times what the night does."""
    return sum(1 - 0.6 * math.cos((hour + step - 3) * math.pi / 12) for step in range(hours)) / 24


class Seasonal:
    """Loads `raw`, and checks it into `clean`. A mishap is something harmless that looks like an anomaly."""

    def __init__(
        self, name: str, rng: Random, pattern: str, start: datetime, end: datetime, *, is_continuous: bool = False
    ) -> None:
        self.rng, self.start, self.end = rng, start, end
        self.log = Log(name, catalog="prod", schema=name, continuous=is_continuous)
        self.raw = Flow("load_raw", f"prod.{name}.raw")
        self.clean = Flow("clean", f"prod.{name}.clean", inputs=(self.raw.table,))
        self.days = [start.date() + timedelta(days=age) for age in range((end.date() - start.date()).days + 1)]
        self.demand = Demand(rng, pattern, start.date(), len(self.days))
        self.minutes, self.duration_noise = rng.uniform(4, 40), rng.uniform(0.05, 0.2)
        self.usual_share = rng.choice([0, 0, 0.001, 0.01, 0.05, 1 / 3])
        self.shares = {day: min(1, self.usual_share * noise(rng, 0.1)) for day in self.days}
        self.anomaly = NONE

    def rows(self, day: date, hour: int, hours: int) -> int:
        return round(self.demand.rows[day] * self.anomaly.rows(day) * share_of_day(hour, hours))

    def report(self, update: Update, at: datetime, day: date, rows: int, status: str) -> None:
        share = self.anomaly.failing_share(day, self.shares[day])
        failed = round(min(rows, max(0, self.rng.gauss(rows * share, math.sqrt(rows * share * (1 - share))))))
        # A flow that had nothing to read reports no count.
        counts, rules = ({"output": rows}, {"has_email": (rows - failed, failed)}) if rows else (None, None)
        update.progress(at, self.raw, status, rows=counts)
        update.progress(at, self.clean, status, rows=counts, rules=rules)

    def run(
        self, at: datetime, rows: int, length: float, cause: str = "JOB_TASK", wait: float = 0, full: bool = False
    ) -> None:
        update = self.log.start(at, cause, full_refresh=full).state(at, "WAITING_FOR_RESOURCES")
        running_at = at + minutes(wait + noise(self.rng, 0.6))
        update.state(running_at, "RUNNING").define(running_at, self.raw, self.clean)
        self.report(update, running_at + minutes(length), at.date(), rows, "COMPLETED")
        update.state(running_at + minutes(length) + seconds(5), "COMPLETED")
        self.log.truth.set_status("complete")

    def run_on(self, schedule: str, mishap: str = "") -> Log:
        hours, weekdays = SCHEDULES[schedule]
        offset = minutes(self.rng.uniform(0, 60 * min(hours - 0.8, 23.9)))
        unlucky = self.rng.choice(self.days[22:-4])
        usual_minutes = min(self.minutes, 3 * hours)
        waiting = 0
        for day, hour in (
            (day, hour) for day in self.days if day.weekday() in weekdays for hour in range(0, 24, hours)
        ):
            at = datetime.combine(day, time(hour)) + offset
            waiting += self.rows(day, hour, hours)
            load = waiting / self.demand.size * 24 / hours
            length = usual_minutes * (0.7 + 0.3 * math.sqrt(load)) * noise(self.rng, self.duration_noise)
            length *= self.anomaly.duration(day)
            is_unlucky = 0 <= (day - unlucky).days < (3 if mishap in ("failed nights", "paused") else 1)
            if at + minutes(length + 50) > self.end or (mishap == "paused" and is_unlucky):
                continue
            if mishap == "failed nights" and is_unlucky:
                self.log.start(at).state(at + minutes(1), "FAILED", TIMEOUT)
                continue
            is_full = (mishap == "full refresh" and is_unlucky) or (
                mishap == "weekly full refresh" and day.weekday() == 5
            )
            if is_full and hour == 0:
                self.run(at, round(self.demand.size * 50 * noise(self.rng, 0.02)), usual_minutes * 5, full=True)
            else:
                self.run(at, waiting, length, wait=30 if mishap == "slow cluster" and is_unlucky and hour == 0 else 0)
            if mishap == "backfill" and is_unlucky and hour == 0:
                self.run(at + minutes(length + 10), round(self.demand.size * 30), usual_minutes * 3, "USER_ACTION")
            waiting = 0
        return self.log

    def stream(self) -> Log:
        update = self.log.start(self.start).state(self.start, "RUNNING")
        update.define(self.start, self.raw, self.clean)
        for day, hour in ((day, hour) for day in self.days for hour in range(24)):
            at, rows = datetime.combine(day, time(hour, 30)), self.rows(day, hour, 1)
            if rows and self.start < at < self.end:
                self.report(update, at, day, rows, "RUNNING")
        return self.log


def gateway(name: str, rng: Random, tables: int, start: datetime, end: datetime, anomaly: Anomaly) -> Log:
    """Each table has its own demand, and the first has the anomaly. For a small log, it reports every 6 hours."""
    log = Log(name, kind="INGESTION_GATEWAY")
    log.settings["heartbeat_seconds"] = 6 * 3600
    update = log.start(start).state(start, "RUNNING")
    for index in range(tables):
        _, flow = gateway_flows(f"prod.{name}.table_{index}")
        demand = Demand(rng, rng.choice([*WEEKS]) if index else "even", start.date(), (end - start).days)
        for day, rows in demand.rows.items():
            for hour in range(0, 24, 6):
                at, factor = datetime.combine(day, time(hour + 5, 55)), 1 if index else anomaly.rows(day)
                if at < end:
                    update.heartbeat(at, flow, round(rows * factor * share_of_day(hour, 6)))
    return log
