"""Rows as OpenTelemetry metrics and log records, in batches that the vendors accept."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from opentelemetry.logs import LogRecord, SeverityNumber
from opentelemetry.sdk.logs import ReadableLogRecord
from opentelemetry.sdk.metrics import export as otel
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.util.instrumentation import InstrumentationScope

from lakeflow_monitor.warehouse import Row, micros

# The tightest of the vendors' limits: Datadog's 500 KB and 1,000 records a request, New Relic's 4,095 characters.
MAX_BYTES = 400_000
MAX_ITEMS = 1000
MAX_CHARACTERS = 4000

RESOURCE = Resource.create({"service.name": "lakeflow-monitor", "service.instance.id": "lakeflow-monitor"})
SCOPE = InstrumentationScope("lakeflow_monitor")
SERIES = ("pipeline_id", "pipeline_name", "owner", "table_name")


@dataclass(frozen=True)
class Metric:
    column: str
    name: str
    unit: str
    description: str
    labels: tuple[str, ...] = SERIES


def attributes(row: Row, columns: Sequence[str]) -> dict[str, Any]:
    values = {column: row[column] for column in columns if row.get(column) is not None}
    return {column: value[:MAX_CHARACTERS] if isinstance(value, str) else value for column, value in values.items()}


def metrics_data(rows: list[Row], metrics: Sequence[Metric], counted_from: datetime | None = None) -> otel.MetricsData:
    """Gauges, or delta sums given their start. Points are dated now, since vendors drop those that are an hour old."""
    now = time.time_ns()
    start = min(micros(counted_from) * 1000, now) if counted_from else 0
    found = []
    for metric in metrics:
        points = [
            # A column can come as whole numbers in one batch and not in the next, and a series keeps one type.
            otel.NumberDataPoint(attributes(row, metric.labels), start, now, float(row[metric.column]))
            for row in rows
            if row[metric.column] is not None
        ]
        if points:
            delta = otel.AggregationTemporality.DELTA
            data = otel.Sum(points, delta, is_monotonic=True) if counted_from else otel.Gauge(points)
            found.append(otel.Metric(metric.name, metric.description, metric.unit, data))
    return otel.MetricsData([otel.ResourceMetrics(RESOURCE, [otel.ScopeMetrics(SCOPE, found, "")], "")])


def log_records(rows: list[Row], event_name: str) -> list[ReadableLogRecord]:
    """Every column but logged_at, level, body and row_key is an attribute."""
    records = [
        LogRecord(
            timestamp=micros(row["logged_at"]) * 1000,
            severity_text=row["level"],
            severity_number=SeverityNumber[row["level"]],
            body=(row["body"] or "")[:MAX_CHARACTERS],
            attributes=attributes(row, [name for name in row if name not in ("logged_at", "level", "body", "row_key")]),
            event_name=event_name,
        )
        for row in rows
    ]
    return [ReadableLogRecord(record, RESOURCE, SCOPE) for record in records]


def batches(rows: list[Row], items_per_row: int) -> Iterator[list[Row]]:
    """The rows in order, a request's worth at a time. The size is an upper bound on what protobuf will make of them."""
    batch: list[Row] = []
    total = 0
    for row in rows:
        fields = attributes(row, list(row)).items()
        size = items_per_row * sum(len(f"{column}{value}".encode()) + 20 for column, value in fields)
        if batch and (total + size > MAX_BYTES or (len(batch) + 1) * items_per_row > MAX_ITEMS):
            yield batch
            batch, total = [], 0
        batch.append(row)
        total += size
    if batch:
        yield batch
