"""A night's clock, account and wants, and how a pipeline joins the account."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import product
from random import Random
from typing import Any

from tools.simulator.account import Account
from tools.simulator.log import Log, minutes
from tools.simulator.night.wants import Fault, LookAlike
from tools.simulator.truth import Row

BUILDS = 21
BETWEEN_BUILDS = minutes(30)
WORKSPACES = ("4100000001", "4100000002")
OWNER_KEYS = ("owner", "Owner", "OWNER", "team", "Team")
SUFFIXES = ("ingest", "cleaned", "enriched", "rollup", "export", "features", "audit", "snapshot")


@dataclass(frozen=True)
class Role:
    """A pipeline in a story, which begins at the time of day `at`. A job that runs it has a run due then."""

    name: str
    owner: str
    tier: int | None
    at: str
    environment: str | None = "prod"
    tags_on_job: bool = False


class Night:
    def __init__(self, seed: int, dusk: datetime, owners: list[str], subjects: list[str]) -> None:
        self.rng = Random(seed)
        self.builds = [dusk + BETWEEN_BUILDS * count for count in range(BUILDS)]
        self.dusk, self.dawn = dusk, self.builds[-1]
        self.teams = owners
        self.spare_names = [f"{subject}_{suffix}" for subject, suffix in product(subjects, SUFFIXES)]
        self.rng.shuffle(self.spare_names)
        self.account = Account()
        self.account.tables["workspaces"] = [
            {"workspace_id": key, "workspace_url": f"https://{key}.example.com"} for key in WORKSPACES
        ]
        self.lineage: list[Row] = []
        self.logs: list[Log] = []
        self.owners: dict[str, str] = {}
        self.faults: list[Fault] = []
        self.look_alikes: list[LookAlike] = []
        self.carry_on: list[Callable[[datetime], None]] = []

    def at(self, time_of_day: str) -> datetime:
        moment = datetime.combine(self.dusk, time.fromisoformat(time_of_day))
        return moment if moment >= self.dusk else moment + timedelta(days=1)

    def extra(self, owner: str, at: datetime) -> Role:
        """A pipeline that no story names."""
        tier, on_job = self.rng.choice([1, 2, 2, 3, None]), self.rng.random() < 0.3
        return Role(self.spare_names.pop(), owner, tier, f"{at:%H:%M}", self.rng.choice(["prod", "production"]), on_job)

    def tags(self, role: Role) -> Row:
        tags = {
            self.rng.choice(OWNER_KEYS): role.owner,
            "tier": role.tier,
            self.rng.choice(["environment", "env"]): role.environment,
        }
        return {key: str(value) for key, value in tags.items() if value}

    def enrol(self, log: Log, role: Role, born: datetime, **columns: Any) -> None:
        """Half of the owners work in each workspace, and keep their copies in the other."""
        is_copy = role.environment in ("dev", "staging")
        self.account.workspaces[log.id] = WORKSPACES[(self.teams.index(role.owner) + is_copy) % 2]
        self.account.change_pipeline(log, born, tags={} if role.tags_on_job else self.tags(role), **columns)
        self.logs.append(log)
        self.owners[log.id] = role.owner

    def finish(self) -> "Night":
        """Each pipeline goes on as usual from where its story left it."""
        for run_until in self.carry_on:
            run_until(self.dawn)
        return self
