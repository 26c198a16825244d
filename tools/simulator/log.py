"""Writes one pipeline's events in the shape of the event log table."""

import json
import uuid
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from tools.simulator.truth import Row, Truth, hour_of

Event = dict[str, Any]
Exceptions = list[tuple[str, str]]
"""A chain of causes, outermost first, as class and message."""

ENDINGS = ("COMPLETED", "FAILED", "CANCELED")
DRY_RUN_FLAGS = ("validate_only", "explore_only", "test_only", "rewind_spec")
METRIC_NAMES = {"output": "num_output_rows", "upserted": "num_upserted_rows", "deleted": "num_deleted_rows"}


def seconds(count: float) -> timedelta:
    return timedelta(milliseconds=round(count * 1000))


def minutes(count: float) -> timedelta:
    return seconds(count * 60)


def stable_id(*parts: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "/".join(map(str, parts))))


@dataclass(frozen=True)
class Flow:
    name: str
    table: str
    phase: str = "streaming"
    inputs: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    """Each is a name and a type, such as "amount DOUBLE". Without any, the flow logs no schema and no plan."""


class Log:
    """One pipeline. Keyword arguments become its configuration."""

    def __init__(self, name: str, *, kind: str = "WORKSPACE", key: str = "", **config: Any) -> None:
        self.name = name
        self.id = stable_id("pipeline", name, key)
        self.kind = kind
        self.config = {"development": False, "serverless": True, "continuous": kind == "INGESTION_GATEWAY", **config}
        self.events: list[Event] = []
        self.settings: dict[str, object] = {}
        self.table_settings: dict[str, Row] = {}
        self.truth = Truth()
        self.dropped_columns: dict[str, datetime] = {}

    def emit(
        self,
        at: datetime,
        event_type: str,
        payload: Row | None = None,
        *,
        level: str = "INFO",
        message: str = "",
        maturity: str | None = "STABLE",
        exceptions: Exceptions | None = None,
        **origin: object,
    ) -> Event:
        number = len(self.events)
        causes = [{"class_name": name, "message": text} for name, text in exceptions or []]
        event = {
            "id": stable_id(self.id, number),
            "sequence": {"data_plane_id": {"instance": "execution", "seq_no": number + 1}},
            "origin": {
                "cloud": "AWS",
                "region": "eu-west-1",
                "pipeline_id": self.id,
                "pipeline_type": self.kind,
                "pipeline_name": self.name,
                **{name: value for name, value in origin.items() if value is not None},
            },
            "timestamp": at.isoformat(timespec="milliseconds") + "Z",
            "message": message or f"Simulated {event_type}.",
            "level": level,
            "maturity_level": maturity,
            "error": {"fatal": level == "ERROR", "exceptions": causes} if causes else None,
            "details": json.dumps({event_type: payload or {}}, separators=(",", ":")),
            "event_type": event_type,
        }
        self.events.append(event)
        self.truth.hours[hour_of(at)].update(["events", level])
        return event

    def edit(self, at: datetime, by: str = "deploy@example.com") -> None:
        self.emit(at, "user_action", {"action": "EDIT", "user_name": by})

    def drop_column(self, at: datetime, name: str, by: str) -> None:
        """An edit that takes the column out of every flow. Call it before the updates that follow are written."""
        self.edit(at, by)
        self.dropped_columns[name] = at

    def schema_and_plan(self, at: datetime, flow: Flow) -> Row:
        """As in real logs, the plan's expression ids differ each time."""
        columns = [column.split() for column in flow.columns]
        kept = [(name, kind) for name, kind in columns if at < self.dropped_columns.get(name, datetime.max)]
        outputs = ", ".join(f"{name}#{len(self.events) + index}" for index, (name, _) in enumerate(kept))
        schema = [{"name": name.split(".")[-1], "path": name.split("."), "data_type": kind} for name, kind in kept]
        return {"schema": schema, "explain_text": f"Project [{outputs}]"} if kept else {}

    def stop(self, at: datetime) -> None:
        self.emit(at, "user_action", {"action": "STOP", "user_name": "operator@example.com"})

    def start(self, at: datetime, cause: str = "JOB_TASK", *, runtime: str = "17.3", **flags: Any) -> "Update":
        update = Update(self, at, is_dry_run=any(flags.get(flag) for flag in DRY_RUN_FLAGS))
        update.truth.update(trigger_cause=cause, is_validate_only=flags.get("validate_only", False))
        payload = {"cause": cause, "config": self.config, "runtime_version": {"dbr_version": runtime}, **flags}
        update.emit(at, "create_update", payload)
        return update


class Update:
    def __init__(self, log: Log, at: datetime, *, is_dry_run: bool = False) -> None:
        self.log = log
        self.id = stable_id(log.id, "update", len(log.truth.updates))
        self.started_at = self.last_event_at = at
        self.is_dry_run = is_dry_run
        self.tables: set[str] = set()
        self.truth: Row = {
            "run_status": None,
            "run_start_time": at,
            "run_end_time": None,
            "is_abandoned": False,
            "error_message": None,
            "tables_processed": 0,
            "total_dropped_records": 0,
            **{f"total_{name}_rows": 0 for name in METRIC_NAMES},
        }
        log.truth.updates[self.id] = self.truth

    def emit(self, at: datetime, event_type: str, payload: Row | None = None, **options: Any) -> Event:
        self.last_event_at = max(self.last_event_at, at)
        return self.log.emit(at, event_type, payload, update_id=self.id, **options)

    def state(self, at: datetime, state: str, exceptions: Exceptions | None = None, **details: str) -> "Update":
        level = "ERROR" if state == "FAILED" else "INFO"
        message = f"Update {self.id[:6]} is {state}."
        payload = {"state": state, **details}
        self.emit(at, "update_progress", payload, level=level, message=message, exceptions=exceptions)
        self.truth["run_status"] = state
        if state in ENDINGS:
            self.truth["run_end_time"] = at
            self.run_until(at)
            if not self.is_dry_run:
                self.log.truth.hours[hour_of(at)][state] += 1
                self.log.truth.health["last_outcome"] = state
                if state == "COMPLETED":
                    self.log.truth.health["last_success_at"] = at
        return self

    def run_until(self, at: datetime) -> None:
        self.truth["duration_seconds"] = (at - self.started_at).total_seconds()

    def define(self, at: datetime, *flows: Flow) -> None:
        for flow in flows:
            flow_type = "MATERIALIZED_VIEW" if flow.phase == "batch" else "APPEND"
            payload = {"output_dataset": flow.table, "flow_type": flow_type, "input_datasets": list(flow.inputs)}
            self.emit(at, "flow_definition", payload | self.log.schema_and_plan(at, flow), flow_name=flow.name)
            if not self.is_dry_run:
                self.table(flow).setdefault("phase", flow.phase)

    def define_rules(self, at: datetime, dataset: str, dataset_type: str, **actions: str) -> None:
        rules = [{"name": name, "action": action} for name, action in actions.items()]
        payload = {"dataset_type": dataset_type, "expectations": rules}
        self.emit(at, "dataset_definition", payload, message=f"Dataset '{dataset}' defined as {dataset_type}.")

    def table(self, flow: Flow) -> Row:
        row = self.log.truth.tables[flow.table]
        for name in METRIC_NAMES:
            row.setdefault(f"rows_{name}", None)
        return row

    def progress(
        self,
        at: datetime,
        flow: Flow,
        status: str = "RUNNING",
        *,
        rows: dict[str, int] | None = None,
        dropped: int | None = None,
        rules: dict[str, tuple[int, int]] | None = None,
        metrics: Row | None = None,
        streaming: Row | None = None,
        **options: Any,
    ) -> Event:
        """A flow_progress event. `rows` has the keys output, upserted and deleted; `rules` gives passed and failed."""
        counts = {METRIC_NAMES[name]: count for name, count in (rows or {}).items()}
        checked = [
            {"name": name, "dataset": flow.table, "passed_records": passed, "failed_records": failed}
            for name, (passed, failed) in (rules or {}).items()
        ]
        quality = {"dropped_records": dropped, "expectations": checked} if dropped is not None or checked else None
        parts = {"metrics": counts | (metrics or {}), "data_quality": quality, "streaming_metrics": streaming}
        options.setdefault("level", "ERROR" if status == "FAILED" else "INFO")
        options.setdefault("message", f"Flow '{flow.name}' is {status}.")
        payload = {"status": status, **{name: part for name, part in parts.items() if part}}
        self._count(at, flow, status, rows or {}, dropped or 0)
        for name, (passed, failed) in (rules or {}).items():
            self.log.truth.expectations[self.id, flow.table, name].update(passed=passed, failed=failed)
        return self.emit(at, "flow_progress", payload, flow_name=flow.name, **options)

    def _count(self, at: datetime, flow: Flow, status: str, rows: dict[str, int], dropped: int) -> None:
        if status not in ("QUEUED", "SKIPPED", "EXCLUDED"):
            self.tables.add(flow.table)
        self.truth["tables_processed"] = len(self.tables)
        self.truth["total_dropped_records"] += dropped
        table = self.table(flow)
        for name, count in rows.items():
            self.truth[f"total_{name}_rows"] += count
            table[f"rows_{name}"] = (table[f"rows_{name}"] or 0) + count
            self.log.truth.throughput[flow.table, flow.phase, hour_of(at)] += count

    def heartbeat(self, at: datetime, flow: Flow, upserted: int = 0, **options: Any) -> Event:
        """A gateway's report on one table."""
        catalog, schema, dataset = flow.table.split(".")
        rows = {"upserted": upserted, **({"deleted": options.pop("deleted", 0)} if flow.phase == "cdc" else {})}
        names: Row = {"catalog_name": catalog, "schema_name": schema, "dataset_name": dataset}
        return self.progress(at, flow, rows=rows, level="METRICS", **names, **options)

    def snapshot(
        self, at: datetime, flow: Flow, percent: float, taken_at: datetime, seconds_left: int = 0, **more: str
    ) -> None:
        payload = {
            "type": "CDC_SNAPSHOT",
            "status": "COMPLETED" if percent == 100 else "IN_PROGRESS",
            "progress_percent": percent,
            "estimated_completion_ms": seconds_left * 1000,
            "cdc_snapshot": {
                "target_table_name": flow.table,
                "snapshot_timestamp": (taken_at - datetime(1970, 1, 1)) // timedelta(milliseconds=1),
                **more,
            },
        }
        self.emit(at, "operation_progress", payload, level="METRICS", flow_name=flow.name)


def gateway_flows(table: str) -> tuple[Flow, Flow]:
    """A gateway table's snapshot flow and CDC flow."""
    return Flow(f"{table}_snapshot_flow", table, "snapshot"), Flow(f"{table}_cdc_flow", table, "cdc")
