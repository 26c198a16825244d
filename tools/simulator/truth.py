"""What really happened in a simulated pipeline, as the rows that the marts should hold.

Totals grow as events are written. Verdicts, such as health and pages, are declared by the story that plants them.
Nothing here is worked out from the events.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

Row = dict[str, Any]


def hour_of(moment: datetime) -> datetime:
    return moment.replace(minute=0, second=0, microsecond=0)


@dataclass(frozen=True)
class Page:
    """The one page of a fault, from its documented delay until it is mended. Its reason holds `cause`."""

    rule: str
    cause: str
    since: datetime
    until: datetime
    table: str | None = None


@dataclass
class Truth:
    health: Row = field(default_factory=lambda: {"health": "healthy", "last_outcome": None, "last_success_at": None})
    updates: dict[str, Row] = field(default_factory=dict)
    tables: dict[str, Row] = field(default_factory=lambda: defaultdict(dict))
    hours: dict[datetime, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # Rows affected, by table, phase and hour.
    throughput: Counter[tuple[str, str, datetime]] = field(default_factory=Counter)
    # Passed and failed records, by update, table and rule.
    expectations: dict[tuple[str, str, str], Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # The status and attempts of each incident, oldest first.
    incidents: list[tuple[str, int]] = field(default_factory=list)
    # The rule and table of each alert that should be open at the end.
    pages: set[tuple[str, str | None]] = field(default_factory=set)
    tickets: set[tuple[str, str | None]] = field(default_factory=set)
    # Each page over time, for a story that is replayed.
    timeline: list[Page] = field(default_factory=list)

    def plant(self, health: str, page: str, table: str | None = None) -> None:
        self.health["health"] = health
        self.pages.add((page, table))

    def set_status(self, status: str, *tables: str) -> None:
        """Gives the tables a status; with none named, every table."""
        for table in tables or self.tables:
            self.tables[table]["status"] = status
