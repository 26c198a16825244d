"""The pipelines of a simulated night to which nothing happens."""

from dataclasses import replace
from itertools import cycle

from tools.simulator.log import minutes
from tools.simulator.night.batch import DAY, HOUR, Batch
from tools.simulator.night.endless import Connector, Stream
from tools.simulator.night.stage import Night

KINDS = ("daily", "hourly", "reader", "stream", "daily", "staging", "next task", "daily", "hourly", "dev")


def fill(night: Night, pipelines: int) -> Night:
    """Brings the fleet to its size, and runs it until dawn."""
    add_bystanders(night, pipelines)
    return night.finish()


def add_bystanders(night: Night, pipelines: int) -> list[Batch]:
    """Gives those that run by the hour or the day and read no other. None has run yet."""
    Connector(night, night.extra(night.teams[0], night.dusk))
    batches: list[Batch] = []
    for kind in cycle(KINDS):
        if len(night.logs) >= pipelines:
            break
        role = night.extra(night.rng.choice(night.teams), night.dusk + minutes(night.rng.randrange(0, 720, 5)))
        if kind == "stream":
            Stream(night, role)
        elif kind == "staging":
            Batch(night, replace(batches[-1].role, environment="staging"), DAY)
        elif kind == "dev":
            original = batches[-1].role
            Batch(night, replace(original, name=f"[dev sandbox] {original.name}", environment="dev"), DAY)
        elif kind == "next task":
            Batch(night, replace(batches[-1].role, name=role.name), DAY, after=batches[-1])
        elif kind == "reader":
            Batch(night, role, DAY, reads=night.rng.choice(batches))
        elif kind == "hourly":
            batches.append(Batch(night, role, HOUR, night.rng.randint(3, 15)))
        else:
            batches.append(Batch(night, role, DAY, night.rng.randint(5, 45)))
    return batches
