"""A simulated night's system tables in DuckDB, which hold only what has arrived."""

from datetime import datetime
from pathlib import Path

import duckdb

from tools.simulator.account import COLUMNS, KEYS, iso, sql_type
from tools.simulator.fleet import write_events
from tools.simulator.night.stage import Night
from tools.simulator.truth import Row

ORIGIN = ["cloud", "region", "flow_name", "catalog_name", "schema_name", "dataset_name", "test_case_id"]
SHAPES: dict[str, Row] = COLUMNS | {
    "pipeline_events": {
        **KEYS,
        **dict.fromkeys(["pipeline_id", "update_id", "pipeline_event_id", "event_type", "message", "level"], "string"),
        "origin": dict.fromkeys(ORIGIN, "string"),
        "error": {"fatal": "boolean", "exceptions": [dict.fromkeys(["class_name", "message"], "string")]},
        "details": "string",
        "event_time": "timestamp",
    },
    "lineage": {
        **KEYS,
        **dict.fromkeys(["metastore_id", "entity_type", "entity_id"], "string"),
        "entity_metadata": {"dlt_pipeline_info": {"dlt_pipeline_id": "string"}},
        **dict.fromkeys(["source_table_full_name", "target_table_full_name"], "string"),
        "event_time": "timestamp",
        "event_date": "date",
    },
}
ARRIVALS = {
    "pipeline_events": "event_time + interval 5 minutes",
    "pipelines": "change_time + interval 1 hour",
    "jobs": "change_time + interval 1 hour",
    "update_timeline": "period_start_time + interval 1 hour",
    "lineage": "event_time + interval 1 hour",
    "workspaces": "timestamptz '-infinity'",
}
VARS = {
    "lakeflow_sources": [{"system_table": "raw.pipeline_events", "name": "account"}],
    **{f"lakeflow_{name}_table": f"raw.{name}" for name in [*COLUMNS, "lineage"]},
}


def load(night: Night, database: Path) -> None:
    """Puts the whole night in a schema that the monitor does not read."""
    events = [row | {"event_time": row["timestamp"]} for row in night.account.feed(night.logs, night.dawn)]
    tables = night.account.tables | {"pipeline_events": events, "lineage": night.lineage}
    with duckdb.connect(database) as connection:
        connection.execute("create schema whole_night; create schema raw")
        for name, rows in tables.items():
            path = write_events(database.with_name(f"{name}.jsonl"), rows)
            types = {column: sql_type(shape, on_spark=False) for column, shape in SHAPES[name].items()}
            connection.execute(f"create table whole_night.{name} as from read_json('{path}', columns = {types})")
            path.unlink()


def deliver(database: Path, now: datetime, has_lag: bool = True) -> None:
    with duckdb.connect(database) as connection:
        for name, arrival in ARRIVALS.items():
            moment = arrival if has_lag else arrival.partition(" + ")[0]
            arrived = f"from whole_night.{name} where {moment} <= '{iso(now)}'"
            connection.execute(f"create or replace table raw.{name} as {arrived}")
