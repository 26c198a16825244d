"""Readers share the sources, and a fault in one costs no event."""

import re
import threading

from dbt_common.exceptions import DbtRuntimeError

from tests.collection.logs import add, ids, log_with
from tests.collection.test_history import DAY, HOUR, later
from tests.support.databricks import DatabricksProject
from tests.support.project import NOW


def is_read(sql):
    return "own_pipeline_id" in sql


def test_readers_work_at_once_and_one_that_dies_loses_nothing(tmp_path, spark):
    project = DatabricksProject(tmp_path, spark)
    called, published, exported = logs = [log_with(name, NOW - DAY, NOW - HOUR) for name in "abc"]
    project.define_event_log(project.put_table("hidden", called.events))
    table, file = project.put_table("published", published.events), project.put_file("c.jsonl", exported.events)
    project.use({"pipeline_id": called.id}, {"table": table}, {"files": file}, slice_days=9999)
    all_three = threading.Barrier(3, timeout=120)

    def meet_and_time_out_the_call(sql):
        if is_read(sql):
            all_three.wait()
            if "event_log(" in sql:
                raise DbtRuntimeError("The statement timed out.")

    run = project.collect(check=False, before_statement=meet_and_time_out_the_call)
    assert [name for name, status in run.statuses.items() if status == "error"] == ["int_lakeflow__reader_01"]
    assert run.statuses["event_archive"] == "skipped"

    # The log whose whole read never finished is now read in slices.
    project.collect()
    assert project.event_ids() == ids(*logs)
    in_slices = [row["source_name"] for row in project.rows("source_status", is_read_in_slices=True)]
    assert (in_slices, project.rows("int_lakeflow__inbox")) == ([called.id], [])

    # With a reader left out, the archive reads its share. A sweep that is refused gives way to the newest events.
    add(called, NOW + HOUR), add(published, NOW + HOUR)
    project.put_table("hidden", called.events), project.put_table("published", published.events)

    def refuse_whole_reads(sql):
        return re.sub(r"is null\s+or true", "is null or raise_error('too much data') is null", sql)

    run = later(project, DAY).dbt(
        "run", "--select", "+event_archive", "--exclude", "int_lakeflow__reader_02", rewrite=refuse_whole_reads
    )
    assert project.event_ids() == ids(*logs)
    assert project.rows("source_status", source_name=table, status="ok", is_read_in_slices=True, swept_at=NOW + DAY)


def test_a_script_that_gives_no_row_is_no_success(on_spark):
    log = log_with("orders", "11:00")
    on_spark.use({"table": on_spark.put_table("log", log.events)})
    run = on_spark.collect(check=False, rewrite=lambda sql: "select 1 where false" if is_read(sql) else sql)
    assert not run.success
    assert "is unreadable. The script that reads it gave no answer" in run.output
