"""Alertmanager's API v2. It forgets an alert that is not sent again, and knows one only by its labels."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any

from lakeflow_monitor.notify import wording
from lakeflow_monitor.notify.alerts import Alert, Event, Notice
from lakeflow_monitor.notify.channels import Address, Channel, Message
from lakeflow_monitor.notify.channels.http import request, web_address
from lakeflow_monitor.notify.ledger import Entry
from lakeflow_monitor.text import cut

API = "/api/v2/alerts"
LABELS = ("alert_id", "severity", "pipeline_name", "table_name", "owner", "tier", "workspace_id")
# Closings are sent, so this only has to keep a late or failed run from looking like a recovery.
OPEN_FOR = timedelta(days=2)
# Alertmanager tells nobody of an alert that arrives resolved. This outlasts its usual group_wait and group_interval.
MISSED_FOR = timedelta(minutes=10)
# No closing follows an alert that has no record.
UNRECORDED_FOR = timedelta(hours=1)


def labels(alert: Alert) -> str:
    known = {column: text for column in LABELS if (text := alert.text(column))}
    return json.dumps({"alertname": alert.rule, "opened_at": alert.opened_at.isoformat(), **known}, sort_keys=True)


class Alertmanager(Channel):
    # By its repeat_interval. It has no acknowledgement, so an annotation says who has the alert.
    repeats_itself = True

    def __init__(self, address: Address) -> None:
        self._url, identity = (each.rstrip("/").removesuffix(API) + API for each in address)
        super().__init__(identity, "Alertmanager")
        web_address(address.url)

    def messages(self, notices: list[Notice]) -> list[Message]:
        """One request for all: Alertmanager does its own grouping."""
        return [self.message(notices)] if notices else []

    def message(self, notices: list[Notice]) -> Message:
        entries = []
        for event, alert in notices:
            if alert.state == "closed":
                entries.append(Entry(event, alert, self.digest, self.name))
            elif event != Event.HELD_OPEN and labels(alert) not in self.told_labels(alert):
                recorded = Event.PAGED if event == Event.PAGED else Event.OPENED
                entries.append(Entry(recorded, alert, self.digest, self.name, labels(alert)))
        closed = sum(alert.state == "closed" for _, alert in notices)
        lines = [wording.title([notice]) for notice in notices]
        return Message(f"{len(notices) - closed} open, {closed} closed", lines, None, notices, entries)

    def told_labels(self, alert: Alert) -> set[str]:
        return {told.labels for told in alert.told.get(self.digest, []) if told.labels}

    def send(self, message: Message, timeout: float) -> None:
        request("POST", self._url, timeout, [each for notice in message.notices for each in self.alerts(notice)])

    def alerts(self, notice: Notice) -> list[dict[str, Any]]:
        """Labels that were sent earlier stay until the closing: to drop them would be told as a recovery."""
        event, alert = notice
        now = datetime.now(UTC)
        lasts = {Event.CLOSED: timedelta(0), Event.MISSED: MISSED_FOR}.get(event, OPEN_FOR)
        lasts = lasts if alert.is_recorded else UNRECORDED_FOR
        current = set() if event in (Event.CLOSED, Event.HELD_OPEN) else {labels(alert)}
        link, holder = wording.link([notice]), wording.holder(alert)
        shared = {
            "annotations": {
                "summary": cut(wording.title([notice]), 250, wording.without_mentions),
                "description": wording.fit(wording.lines([notice]), 3000, wording.without_mentions),
                **{column: text for column in ("pipeline_id", "caused_by") if (text := alert.text(column))},
                **({"acknowledged_by": cut(holder, 250, wording.without_mentions)} if holder else {}),
            },
            "startsAt": min(alert.opened_at, now).isoformat(),
            "endsAt": (now + lasts).isoformat(),
            **({"generatorURL": link} if link else {}),
        }
        return [{"labels": json.loads(each), **shared} for each in sorted(self.told_labels(alert) | current)]
