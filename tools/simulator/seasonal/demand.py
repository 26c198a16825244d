"""How much a source brings from day to day, and the anomalies that can be planted in it."""

import math
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

# Monday first.
WEEKS = {
    "even": (1, 1, 1, 1, 1, 1, 1),
    "quiet weekends": (1.3, 1, 1, 1, 0.9, 0.2, 0.15),
    "empty weekends": (1, 1, 1, 1, 1, 0, 0),
    "weekly batch": (1, 1, 1, 1, 1, 1, 20),
    "monthly batch": (1, 1, 1, 1, 1, 1, 1),
    "sparse": (1, 1, 1, 1, 1, 1, 1),
}
RULES = {
    "empty": "volume_anomaly",
    "tenth": "volume_anomaly",
    "tenfold": "volume_anomaly",
    "draining": "volume_anomaly",
    "slower": "duration_anomaly",
    "creeping": "duration_anomaly",
    "all fail": "expectation_anomaly",
    "more fail": "expectation_anomaly",
}
GRADUAL = ("draining", "creeping")


@dataclass(frozen=True)
class Anomaly:
    kind: str
    first: date
    last: date

    @property
    def rule(self) -> str:
        return RULES[self.kind]

    def progress(self, day: date) -> float:
        """From 0 before it to 1 on its last day."""
        return ((day - self.first).days + 1) / ((self.last - self.first).days + 1) if self.holds(day) else 0

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    def rows(self, day: date) -> float:
        factors = {"empty": 0, "tenth": 0.1, "tenfold": 10, "draining": 1 - 0.9 * self.progress(day)}
        return factors.get(self.kind, 1) if self.holds(day) else 1

    def duration(self, day: date) -> float:
        return {"slower": 4, "creeping": 1 + 8.4 * self.progress(day)}.get(self.kind, 1) if self.holds(day) else 1

    def failing_share(self, day: date, usual: float) -> float:
        shares = {"all fail": 1, "more fail": usual + (1 - usual) * 0.6}
        return shares.get(self.kind, usual) if self.holds(day) else usual


NONE = Anomaly("", date.max, date.min)


def noise(rng: Random, deviation: float) -> float:
    """A factor around 1. One draw in twenty is twice as wild."""
    return math.exp(rng.gauss(0, deviation * (2 if rng.random() < 0.05 else 1)))


class Demand:
    """A weekly pattern, with growth, a level that wanders, and each day's own noise."""

    def __init__(self, rng: Random, pattern: str, first: date, days: int) -> None:
        self.pattern = pattern
        self.size = 10 ** rng.uniform(3.7, 6.5)
        deviation, weekly_growth = rng.uniform(0.05, 0.3), rng.uniform(-0.01, 0.03)
        chance_of_rows = rng.uniform(0.1, 0.7) if pattern == "sparse" else 1
        wander = 0.0
        self.rows: dict[date, float] = {}
        for age in range(days + 1):
            day = first + timedelta(days=age)
            wander = 0.9 * wander + rng.gauss(0, 0.04)
            level = self.size * WEEKS[pattern][day.weekday()] * (1 + weekly_growth) ** (age / 7) * math.exp(wander)
            if pattern == "monthly batch" and day.day == 1:
                level *= 8
            is_empty = rng.random() > chance_of_rows
            self.rows[day] = 0 if is_empty else level * noise(rng, 1 if pattern == "sparse" else deviation)
