"""dbt in the same process as a warm Spark, with each log a Delta table.

The baseline runs on the same Spark and the same logs. It is compared with `dbt run --select +events_summary`, which
does the same job. The baseline's summary reads every event at each build, so the ratio depends on the history's length.
"""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from tools.bench.baseline import Baseline
from tools.bench.history import BATCH, BATCHES, History, Totals, check, totals_query
from tools.bench.timing import Timing, compare, middle, show, timed
from tools.dbt_process import copy_project, invoke, start_spark


class Monitor:
    def __init__(self, folder: Path, schema: str, tables: list[str]) -> None:
        self.folder = copy_project(folder)
        self.schema = schema
        self.settings: dict[str, object] = {"lakeflow_sources": [{"table": table} for table in tables]}
        self.dbt("seed")

    def run(self, *selection: str) -> Timing:
        return self.dbt("run", *selection)

    def dbt(self, *command: str) -> Timing:
        os.environ["LAKEFLOW_SCHEMA"] = self.schema
        places = ["--project-dir", str(self.folder), "--profiles-dir", str(self.folder / "profiles")]
        arguments = [*command, *places, "--target", "spark", "--vars", json.dumps(self.settings), "--quiet"]
        started = time.perf_counter()
        result = invoke(arguments)
        if not result.success:
            raise SystemExit(f"dbt failed: {result.exception or 'see above'}")
        nodes = {outcome.node.name: outcome.execution_time for outcome in result.result}
        return Timing(time.perf_counter() - started, nodes=nodes)


def deliver(spark: Any, history: History, folder: Path, events: int, batch: int) -> list[str]:
    """Appends the history, or one batch, to each log's table. Gives the tables that it wrote to."""
    history.write(history.query(events, batch), folder / str(batch), "parquet")

    def append(log: Path) -> str:
        table = f"logs_{events}.{log.name}"
        spark.read.parquet(str(log)).write.format("delta").mode("append").saveAsTable(table)
        return table

    spark.sql(f"create schema if not exists logs_{events}")
    with ThreadPoolExecutor(3) as pool:
        return list(pool.map(append, sorted((folder / str(batch)).iterdir())))


def count_rows(spark: Any, query: str) -> None:
    if (rows := spark.sql(query).count()) < BATCH:
        raise SystemExit(f"The bare statement read {rows} events, less than a batch, so its time means nothing.")


def bare_reads(spark: Any, history: History, folder: Path, events: int) -> list[Timing]:
    """The least that any batch query pays: the logs that a batch has changed are read, and nothing is parsed or stored.

    The timed batches are delivered again for this, so it comes last.
    """
    timings = []
    for batch in range(2, BATCHES + 1):
        tables = deliver(spark, history, folder, events, batch)
        ((first, last),) = history.db.execute(
            f"select epoch_us(min(timestamp)), epoch_us(max(timestamp)) from ({history.query(events, batch)})"
        ).fetchall()
        in_batch = f"timestamp between timestamp_micros({first}) and timestamp_micros({last})"
        reads = " union all ".join(f"select id from {table} where {in_batch}" for table in tables)
        timings.append(timed(partial(count_rows, spark, reads)))
        print(f"  Batch {batch} changes {len(tables)} logs.")
    return timings


def follow(
    spark: Any, history: History, folder: Path, events: int, *, with_baseline: bool
) -> tuple[Monitor, dict[str, list[Timing]]]:
    """Each scheduled run is made in two parts, so that one pass times both the summary and the whole project."""
    tables = deliver(spark, history, folder, events, 0)
    monitor = Monitor(folder / "project", f"monitor_{events}", tables)
    timings = {"first run": [monitor.run()]}
    baseline = Baseline(spark, tables, folder / "checkpoints") if with_baseline else None
    if baseline:
        baseline.stream()
    for batch in range(1, BATCHES + 1):
        deliver(spark, history, folder, events, batch)
        summary, rest = monitor.run("--select", "+events_summary"), monitor.run("--exclude", "+events_summary")
        steps = {"+events_summary": summary, "dbt run": summary + rest}
        if baseline:
            steps |= {"baseline streams": timed(baseline.stream), "baseline summary": timed(baseline.summarise)}
            steps["baseline"] = steps["baseline streams"] + steps["baseline summary"]
        if batch > 1:
            for label, timing in steps.items():
                timings.setdefault(label, []).append(timing)

    for schema in [monitor.schema] + ([baseline.schema] if baseline else []):
        check(Totals(*spark.sql(totals_query(schema)).first()), history.totals(events))
    print(f"Spark, {len(tables)} logs, {history.totals(events)}")
    for label, runs in timings.items():
        show(f"  {label}", runs)
    return monitor, timings


def measure(folder: Path, history: History, events: int) -> None:
    spark = start_spark(folder / "warehouse", **{"spark.driver.memory": "10g"})
    monitor, whole = follow(spark, history, folder / "whole", events, with_baseline=True)
    compare(
        "the baseline against +events_summary",
        middle(whole["baseline"]) / middle(whole["+events_summary"]),
        at_least=1.1,
    )
    _, short = follow(spark, history, folder / "short", events // 100, with_baseline=False)
    compare(
        "dbt run against a hundredth of the history", middle(whole["dbt run"]) / middle(short["dbt run"]), at_most=2
    )
    pools = spark._jvm.java.lang.management.ManagementFactory.getMemoryPoolMXBeans()
    print(f"Peak JVM memory, both designs: {sum(pool.getPeakUsage().getUsed() for pool in pools) / 2**30:.1f} GB")
    monitor.settings["lakeflow_sweep_hours"] = 0
    sweep = monitor.run("--select", "event_archive")
    check(Totals(*spark.sql(totals_query(monitor.schema)).first()), history.totals(events))
    show("Spark, collection with a sweep of the long history", [sweep])
    show("Spark, one bare statement over the changed logs", bare_reads(spark, history, folder / "whole", events))
    spark.stop()
