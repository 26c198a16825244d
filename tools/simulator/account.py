"""Simulated system tables: the events of some logs as pipeline_events has them, and the inventory beside it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from tools.simulator.log import Log
from tools.simulator.truth import Row

LONG_AGO = datetime(2025, 1, 1)
KEYS = {"workspace_id": "string"}
CHANGES = {"change_time": "timestamp", "delete_time": "timestamp"}
TRIGGER = {
    "schedule": dict.fromkeys(["quartz_cron_expression", "timezone_id"], "string"),
    "periodic": {"interval": "int", "units": "string"},
    "continuous": {"enabled": "boolean"},
    "paused": "boolean",
}
# The documented columns that the monitor reads. A dict is a struct, a list an array, and "map" is one of texts.
COLUMNS: dict[str, Row] = {
    "pipelines": {
        **KEYS,
        **dict.fromkeys(["pipeline_id", "pipeline_type", "name"], "string"),
        **dict.fromkeys(["tags", "configuration"], "map"),
        "settings": dict.fromkeys(["continuous", "development", "serverless"], "boolean"),
        **CHANGES,
    },
    "jobs": {
        **KEYS,
        **dict.fromkeys(["job_id", "trigger_type"], "string"),
        "tags": "map",
        "paused": "boolean",
        "trigger": TRIGGER,
        # Filled instead of `trigger` where a job has several. That its elements have this shape is assumed.
        "triggers": [TRIGGER],
        **CHANGES,
    },
    "update_timeline": {
        **KEYS,
        **dict.fromkeys(["pipeline_id", "update_id"], "string"),
        "trigger_details": {"job_task": dict.fromkeys(["job_id", "job_task_run_id"], "string")},
        "period_start_time": "timestamp",
    },
    "workspaces": {**KEYS, "workspace_url": "string"},
}


def sql_type(shape: Row | list[Row] | str, on_spark: bool) -> str:
    if isinstance(shape, dict):
        form = "`{}`: {}" if on_spark else '"{}" {}'
        fields = ", ".join(form.format(name, sql_type(inner, on_spark)) for name, inner in shape.items())
        return f"struct<{fields}>" if on_spark else f"struct({fields})"
    if isinstance(shape, list):
        element = sql_type(shape[0], on_spark)
        return f"array<{element}>" if on_spark else f"{element}[]"
    if shape == "map":
        return "map<string, string>" if on_spark else "map(string, string)"
    return "timestamptz" if shape == "timestamp" and not on_spark else shape


def iso(time: datetime | None) -> str | None:
    return time.isoformat(timespec="milliseconds") + "Z" if time else None


def cron(expression: str, zone: str = "UTC") -> Row:
    return {"schedule": {"quartz_cron_expression": expression, "timezone_id": zone}}


@dataclass
class Account:
    tables: dict[str, list[Row]] = field(default_factory=lambda: {name: [] for name in COLUMNS})
    workspaces: dict[str, str] = field(default_factory=dict)

    def workspace(self, log: Log) -> str:
        return self.workspaces.get(log.id, "4100000001")

    def change_pipeline(self, log: Log, at: datetime = LONG_AGO, *, deleted: bool = False, **columns: Any) -> None:
        row = {
            "workspace_id": self.workspace(log),
            "pipeline_id": log.id,
            "pipeline_type": "INGESTION_GATEWAY" if log.kind == "INGESTION_GATEWAY" else "ETL_PIPELINE",
            "name": log.name,
            "configuration": log.config.get("configuration"),
            "settings": {name: log.config[name] for name in ("continuous", "development", "serverless")},
            "change_time": iso(at),
            "delete_time": iso(at if deleted else None),
        }
        self.tables["pipelines"].append(row | columns)

    def change_job(
        self, job_id: str, trigger: Row | None, at: datetime = LONG_AGO, *, deleted: bool = False, **columns: Any
    ) -> None:
        row = {"workspace_id": "4100000001", "job_id": job_id, "trigger": trigger, "paused": False if trigger else None}
        self.tables["jobs"].append(
            row | {"change_time": iso(at), "delete_time": iso(at if deleted else None)} | columns
        )

    def credit_job(self, job_id: str | None, log: Log, updates: slice = slice(None)) -> None:
        """Says in the timeline that the job, or with None no job, started these of the log's updates."""
        for update_id, update in list(log.truth.updates.items())[updates]:
            self.tables["update_timeline"].append(
                {
                    "workspace_id": self.workspace(log),
                    "pipeline_id": log.id,
                    "update_id": update_id,
                    "trigger_details": {"job_task": {"job_id": job_id}},
                    "period_start_time": iso(update["run_start_time"] + timedelta(seconds=1)),
                }
            )

    def feed(self, logs: Iterable[Log], until: datetime) -> list[Row]:
        """The events that have arrived, as bare as they may come: with no sequence, config, name or type."""
        rows = []
        for log in logs:
            for event in log.events:
                details = json.loads(event["details"])
                details.get("create_update", {}).pop("config", None)
                origin = {name: text for name, text in event["origin"].items() if not name.startswith("pipeline_")}
                row = {
                    **{name: event[name] for name in ("timestamp", "event_type", "message", "level", "error")},
                    "workspace_id": self.workspace(log),
                    "pipeline_event_id": event["id"],
                    "pipeline_id": log.id,
                    "update_id": origin.pop("update_id", None),
                    "origin": origin,
                    "details": json.dumps(details),
                }
                rows.append(row)
        return [row for row in rows if row["timestamp"] <= iso(until)]
