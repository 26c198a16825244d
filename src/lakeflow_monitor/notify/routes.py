"""Which addresses an alert goes to."""

import hashlib
import re
from dataclasses import dataclass

from lakeflow_monitor.notify.alerts import Alert
from lakeflow_monitor.notify.channels import Channel
from lakeflow_monitor.text import one_line


@dataclass
class Route:
    # For each column, the values of which one must fit. None stands for null.
    match: dict[str, list[str | None]]
    channels: list[Channel]
    remind_minutes: int | None = None

    def takes(self, alert: Alert) -> bool:
        return all(any(fits(alert.text(column), each) for each in wanted) for column, wanted in self.match.items())


@dataclass
class Routes:
    routes: list[Route]
    ping: str | None = None

    @property
    def channels(self) -> list[Channel]:
        return list(dict.fromkeys(channel for route in self.routes for channel in route.channels))

    @property
    def digest(self) -> str:
        """Tells this file from another team's, wherever each is kept."""
        routes = [
            (sorted(route.match.items()), sorted(each.digest for each in route.channels)) for route in self.routes
        ]
        return hashlib.sha256(repr(routes).encode()).hexdigest()[:32]

    def first_match(self, alert: Alert) -> Route | None:
        return next((route for route in self.routes if route.takes(alert)), None)


def fits(value: str | None, wanted: str | None) -> bool:
    """Only * is special. fnmatch would misread the brackets of a bundle's names, such as "[dev ann] orders"."""
    if value is None or wanted is None:
        return value is wanted
    pattern = ".*".join(map(re.escape, one_line(wanted).split("*")))
    return re.fullmatch(pattern, one_line(value), re.IGNORECASE) is not None
