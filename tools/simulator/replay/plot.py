"""What every story is given."""

from dataclasses import dataclass
from datetime import datetime
from random import Random

from tools.simulator.log import minutes

NEVER = datetime.max


@dataclass(frozen=True)
class Plot:
    """The log runs from `start` to `end`. Its fault lasts from `onset` until `mended`, which can lie beyond the end."""

    name: str
    rng: Random
    start: datetime
    onset: datetime
    mended: datetime
    end: datetime

    def every(self, period_minutes: float, jitter: float = 0) -> list[datetime]:
        """Times from start to end, with a random phase. `jitter` is the share by which a gap may vary."""
        times = []
        at = self.start + minutes(self.rng.uniform(1, period_minutes))
        while at < self.end:
            times.append(at)
            at += minutes(period_minutes * self.rng.uniform(1 - jitter, 1 + jitter))
        return times

    def is_broken(self, at: datetime) -> bool:
        return self.onset <= at < self.mended

    def during_fault(self, times: list[datetime]) -> list[datetime]:
        return [at for at in times if self.is_broken(at)]

    def outside_fault(self, times: list[datetime]) -> list[datetime]:
        return [at for at in times if not self.is_broken(at)]


def first_after(moment: datetime, times: list[datetime]) -> datetime:
    return min((at for at in times if at > moment), default=NEVER)


def last_before(moment: datetime, times: list[datetime]) -> datetime:
    return max(at for at in times if at < moment)
