"""Reads the alerts with what was told of them, and records what is told now."""

from collections.abc import Iterable
from typing import NamedTuple

from lakeflow_monitor.notify.alerts import Alert, Told
from lakeflow_monitor.text import cut
from lakeflow_monitor.warehouse import Row, Warehouse, WarehouseError, micros

ROWS_PER_STATEMENT = 500


class Entry(NamedTuple):
    event: str
    alert: Alert | None = None
    address_digest: str | None = None
    destination: str | None = None
    labels: str | None = None

    def row(self) -> Row:
        row = self._asdict()
        alert = row.pop("alert")
        # A user's rule can have a name that no statement could carry.
        about = {column: alert and cut(getattr(alert, column), 200) for column in ("alert_id", "rule", "severity")}
        return {**row, **about, "event": str(self.event), "opened_at": alert and micros(alert.opened_at)}


class Ledger:
    """A write that fails stops no message, since a repeat is better than a loss. It is tried again with the next."""

    def __init__(self, warehouse: Warehouse, routes_digest: str) -> None:
        self.error: WarehouseError | None = None
        self._warehouse = warehouse
        self._routes_digest = routes_digest
        self._unwritten: list[Row] = []

    def alerts(self) -> list[Alert]:
        alerts: dict[str, Alert] = {}
        for row in self._warehouse.rows("notify_alerts", routes_digest=self._routes_digest):
            digest = row.pop("told_digest")
            told = Told(*(row.pop(f"told_{name}") for name in Told._fields))
            alert = Alert(since=row.pop("since_at"), **row)
            alert = alerts.setdefault(alert.key, alert)
            if digest:
                alert.told.setdefault(digest, []).append(told)
        unrecorded = self._warehouse.rows("notify_unrecorded")
        return [*alerts.values(), *(Alert(is_recorded=False, **row) for row in unrecorded)]

    def start(self) -> None:
        """Whatever closes after the first run with these routes is news for them."""
        if self._warehouse.rows("notify_start", routes_digest=self._routes_digest)[0]["started_at"] is None:
            self.record([Entry("started")])

    def settle(self, alerts: Iterable[Alert]) -> None:
        self.record([Entry("settled", alert) for alert in alerts])

    def record(self, entries: list[Entry]) -> None:
        self._unwritten += [entry.row() | {"routes_digest": self._routes_digest} for entry in entries]
        try:
            while self._unwritten:
                self._warehouse.call("record_notifications", entries=self._unwritten[:ROWS_PER_STATEMENT])
                del self._unwritten[:ROWS_PER_STATEMENT]
            self.error = None
        except WarehouseError as error:
            self.error = error
