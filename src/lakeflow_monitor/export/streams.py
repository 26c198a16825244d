"""What is exported, and how each stream goes on from where it stopped. Stream x is the analysis export_x."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from lakeflow_monitor import CommandError
from lakeflow_monitor.export.receiver import Receiver
from lakeflow_monitor.export.signals import SERIES, Metric, batches, log_records, metrics_data
from lakeflow_monitor.warehouse import Row, Warehouse, micros

# The most rows that are in memory at once.
PAGE_SIZE = 5000


@dataclass(frozen=True)
class Stream:
    name: str
    noun: str
    # What is recorded of it: nothing, the loads that were sent, or each row that was.
    remembers: Literal["nothing", "loads", "rows"]
    metrics: tuple[Metric, ...] = ()
    event_name: str = ""

    @property
    def signal(self) -> str:
        return "metrics" if self.metrics else "logs"


PIPELINE_GAUGES = (
    Metric("healthy", "lakeflow.pipeline.healthy", "", "1 when nothing needs a person, otherwise 0"),
    Metric("has_health", "lakeflow.pipeline.health", "", "1, with the verdict as an attribute", (*SERIES, "health")),
    Metric("consecutive_failures", "lakeflow.pipeline.consecutive_failures", "{update}", "Failed updates in a row"),
    Metric("open_pages", "lakeflow.pipeline.open_pages", "{alert}", "Open alerts that page"),
    Metric("open_tickets", "lakeflow.pipeline.open_tickets", "{alert}", "Open alerts that can wait"),
    Metric("success_age_seconds", "lakeflow.pipeline.success_age", "s", "Time since the last success"),
    Metric("observation_age_seconds", "lakeflow.pipeline.observation_age", "s", "Time since its log was last seen"),
    Metric("duration_seconds", "lakeflow.last_run.duration", "s", "How long the last update to end took"),
    Metric("waiting_seconds", "lakeflow.last_run.waiting", "s", "How long it waited for compute"),
    Metric("setup_seconds", "lakeflow.last_run.setup", "s", "How long it took to set up"),
    Metric("running_seconds", "lakeflow.last_run.running", "s", "How long its flows ran"),
)
LAG_GAUGES = (
    Metric("backlog_bytes", "lakeflow.table.backlog.size", "By", "Bytes waiting to be read"),
    Metric("backlog_records", "lakeflow.table.backlog.records", "{record}", "Records waiting to be read"),
    Metric("backlog_files", "lakeflow.table.backlog.files", "{file}", "Files waiting to be read"),
    Metric("backlog_seconds", "lakeflow.table.backlog.age", "s", "How far behind its source the table is"),
    Metric("latency_seconds", "lakeflow.table.latency", "s", "From a change in the source to its discovery"),
)
COUNTS = (
    Metric("rows_output", "lakeflow.table.rows.output", "{row}", "Rows written"),
    Metric("rows_upserted", "lakeflow.table.rows.upserted", "{row}", "Rows upserted"),
    Metric("rows_deleted", "lakeflow.table.rows.deleted", "{row}", "Rows deleted"),
    Metric("rows_dropped", "lakeflow.table.rows.dropped", "{row}", "Rows dropped by an expectation"),
    Metric("error_count", "lakeflow.errors", "{event}", "Events at level ERROR"),
)
STREAMS = (
    Stream("pipelines", "pipelines' gauges", "nothing", PIPELINE_GAUGES),
    Stream("lag", "tables' gauges", "nothing", LAG_GAUGES),
    Stream("counts", "tables' counts", "loads", COUNTS),
    Stream("errors", "log records", "loads", event_name="lakeflow.error"),
    Stream("runs", "log records", "rows", event_name="lakeflow.run"),
)


class Export:
    """Sends to one destination. A batch is recorded only once the receiver has accepted it."""

    def __init__(self, warehouse: Warehouse, receiver: Receiver, destination: str, since: datetime | None) -> None:
        self.warehouse, self.receiver, self.destination = warehouse, receiver, destination
        self.sent: Counter[str] = Counter()
        self.read_positions()
        if not self.positions:
            self.record("start_export", since=micros(since) if since else None, started_at=micros(datetime.now(UTC)))
            self.read_positions()
        elif since and since != (started := self.positions["runs"]["since_at"]):
            raise CommandError(
                f"The destination {destination} already starts at {started.isoformat()}. "
                "Leave out --since to go on, or name a new --destination to start again."
            )

    def read_positions(self) -> None:
        rows = self.warehouse.rows("export_positions")
        self.positions = {row["stream_name"]: row for row in rows if row["destination"] == self.destination}

    def record(self, macro_name: str, **arguments: Any) -> None:
        self.warehouse.call(macro_name, destination=self.destination, **arguments)

    def send(self, stream: Stream) -> None:
        if stream.remembers == "loads":
            if self.positions[stream.name]["last_key"] is not None:
                self.send_loads(stream)
                self.read_positions()
                # Of two points of a series in one second, Datadog keeps only the last.
                time.sleep(1)
            self.send_loads(stream)
            return
        for batch, _ in self.deliver(stream):
            if stream.remembers == "rows":
                self.record("record_exported_runs", run_keys=[row["row_key"] for row in batch])

    def send_loads(self, stream: Stream) -> None:
        position = self.positions[stream.name]
        if position["loaded_until_at"] == position["loaded_after_at"]:
            return
        loads = {"stream": stream.name, "loaded_until": micros(position["loaded_until_at"])}
        for batch, is_last in self.deliver(stream):
            if not is_last:
                self.record("record_export_progress", **loads, last_key=batch[-1]["row_key"])
        self.record("finish_export_loads", **loads, finished_at=micros(datetime.now(UTC)))

    def deliver(self, stream: Stream) -> Iterator[tuple[list[Row], bool]]:
        """Each batch once it is accepted, and whether it is known to be the last."""
        position = self.positions.get(stream.name, {})
        for_sql = {name: micros(value) if isinstance(value, datetime) else value for name, value in position.items()}
        after_key = position.get("last_key") or ""
        while True:
            page = {"after_key": after_key, "size": PAGE_SIZE}
            rows = self.warehouse.rows(f"export_{stream.name}", export_position=for_sql, page=page)
            for batch in batches(rows, len(stream.metrics) or 1):
                if stream.metrics:
                    self.receiver.send_metrics(metrics_data(batch, stream.metrics, position.get("finished_at")))
                else:
                    self.receiver.send_logs(log_records(batch, stream.event_name))
                self.sent[stream.name] += len(batch)
                yield batch, len(rows) < PAGE_SIZE and batch[-1] is rows[-1]
            if len(rows) < PAGE_SIZE:
                return
            after_key = rows[-1]["row_key"]
