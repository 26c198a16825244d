"""An alert as the analysis notify_alerts gives it, and what may be said about one."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

# The columns of the model alerts on which a route can match: all but those that say who has taken it.
COLUMNS = (
    *("alert_id", "rule", "severity", "pipeline_id", "pipeline_name", "table_name", "owner", "tier", "since", "reason"),
    *("observed_value", "threshold", "unit", "link", "workspace_id", "caused_by", "first_step", "affected"),
    *("environment", "what_changed"),
)


class Event(StrEnum):
    OPENED = "opened"
    PAGED = "paged"
    # Nobody has taken the page, and its route's remind_minutes have passed.
    REMINDER = "reminder"
    # Somebody has taken it. Only a pager that can be told so hears this.
    ACKNOWLEDGED = "acknowledged"
    CLOSED = "closed"
    # It opened and closed before the address could be told.
    MISSED = "missed"
    # The address knows all this. Only Alertmanager must hear it again.
    STILL_OPEN = "still open"
    # The same, but the alert is snoozed or has left the address's route.
    HELD_OPEN = "held open"


class Told(NamedTuple):
    event: str
    severity: str
    destination: str
    labels: str | None
    # By the monitor's clock.
    minutes_ago: float | None


@dataclass(eq=False)
class Alert:
    """One opening of an alert. `state` is open, quiet (snoozed or muted) or closed.

    It is unrecorded where `alerts` shows a page that the history lacks.
    """

    alert_id: str
    opened_at: datetime
    rule: str
    severity: str
    state: str = "open"
    is_news: bool = True
    is_recorded: bool = True
    closed_at: datetime | None = None
    closed_because: str | None = None
    pipeline_id: str | None = None
    pipeline_name: str | None = None
    table_name: str | None = None
    owner: str | None = None
    tier: str | None = None
    since: datetime | None = None
    reason: str | None = None
    observed_value: float | None = None
    threshold: float | None = None
    unit: str | None = None
    link: str | None = None
    workspace_id: str | None = None
    caused_by: str | None = None
    cause: str | None = None
    first_step: str | None = None
    affected: str | None = None
    environment: str | None = None
    what_changed: str | None = None
    acknowledged_by: str | None = None
    acknowledged_at: datetime | None = None
    # By the digest of the address.
    told: dict[str, list[Told]] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """Differs for each opening, so that a late or repeated resolve cannot close the next one."""
        return f"{self.alert_id}-{self.opened_at:%Y%m%dT%H%M%S.%fZ}"

    @property
    def is_explained(self) -> bool:
        return self.severity == "ticket" and self.caused_by is not None

    @property
    def is_open_page(self) -> bool:
        return self.severity == "page" and self.state == "open"

    def text(self, column: str) -> str | None:
        value = getattr(self, column)
        if isinstance(value, datetime):
            return value.isoformat()
        return f"{value:.15g}" if isinstance(value, int | float) else value


class Notice(NamedTuple):
    """What one address is due to hear about one alert."""

    event: Event
    alert: Alert
