"""The real dbt-databricks adapter on local Spark. A wait stands in for the time that a warehouse takes to answer."""

import json
import os
import time
from pathlib import Path
from typing import Any

from tools.bench.timing import compare
from tools.databricks_stand_in import ENVIRONMENT, databricks_on
from tools.dbt_process import copy_project, invoke, start_spark
from tools.simulator.fleet import END, simulate, write_events

SOURCES = 60
WAIT_SECONDS = 10


class Warehouse:
    """Logs behind event_log(), and a project that reads them."""

    def __init__(self, folder: Path, spark: Any) -> None:
        self.folder = folder
        self.spark = spark
        self.fleet = simulate(seed=12, pipelines=SOURCES + 1, gateways=0, hours=6)
        self.project = copy_project(folder / "project")
        self.statements: list[str] = []
        self.wait_seconds = 0
        os.environ |= ENVIRONMENT | {"LAKEFLOW_SCHEMA": "monitor"}

    def publish(self, events: list[Any]) -> None:
        path = write_events(self.folder / f"{len(events)}.jsonl", events)
        self.spark.sql("drop table if exists default.logs")
        self.spark.sql(f"""
            create table default.logs using parquet as
            select * except (timestamp), cast(timestamp as timestamp) as timestamp from json.`{path}`""")
        self.spark.sql("""
            create or replace function default.event_log(wanted string) returns table
            return select * from default.logs where origin.pipeline_id = wanted""")

    def answer(self, sql: str) -> None:
        self.statements.append(sql)
        if "from event_log(" in sql:
            time.sleep(self.wait_seconds)

    def reads(self) -> int:
        return sum("from event_log(" in sql for sql in self.statements)

    def dbt(self, *command: str) -> float:
        self.statements.clear()
        places = ["--project-dir", str(self.project), "--profiles-dir", str(self.project / "profiles")]
        started = time.perf_counter()
        with databricks_on(self.spark, self.answer):
            result = invoke([*command, *places, "--target", "databricks", "--quiet"])
        if not result.success:
            raise SystemExit(f"dbt failed: {result.exception or 'see above'}")
        return time.perf_counter() - started


def measure(folder: Path) -> None:
    warehouse = Warehouse(folder, start_spark(folder / "warehouse"))
    events = sorted(warehouse.fleet.events, key=lambda event: event["timestamp"])
    settings = {
        "lakeflow_sources": [{"pipeline_id": log.id} for log in warehouse.fleet.logs],
        "lakeflow_as_of": END.isoformat(),
        "lakeflow_custom_models": False,
    }
    options = ["--vars", json.dumps(settings)]
    scheduled = ["build", "--selector", "lean", *options]

    def check(expected_events: int) -> None:
        stored = warehouse.spark.table("monitor.event_archive").count()
        if (warehouse.reads(), stored) != (SOURCES, expected_events):
            raise SystemExit(f"{warehouse.reads()} reads left {stored} of {expected_events} events: no figure holds.")

    warehouse.publish(events[: len(events) // 2])
    print(f"A first build of {SOURCES} event_log() sources: {warehouse.dbt(*scheduled):.0f} s", flush=True)

    warehouse.publish(events[: len(events) * 3 // 4])
    seconds = warehouse.dbt(*scheduled)
    check(len(events) * 3 // 4)
    print(f"The job's scheduled command: {seconds:.0f} s")

    warehouse.publish(events)
    warehouse.wait_seconds = WAIT_SECONDS
    seconds = warehouse.dbt("run", "--select", "+event_archive", *options)
    check(len(events))
    print(f"Collection, with {WAIT_SECONDS} s added to each read: {seconds:.1f} s")
    compare("collection against the sum of the waits", seconds / (SOURCES * WAIT_SECONDS), at_most=0.2)
    warehouse.spark.stop()
