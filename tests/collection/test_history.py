"""History in slices: a backfill that resumes, sweeps that take turns, and reads that are refused or never end."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from dbt_common.exceptions import DbtRuntimeError

from tests.collection.logs import add, as_system_rows, ids, log_with
from tests.support.databricks import DatabricksProject
from tests.support.project import COLLECT, NOW

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
WINDOW_START = NOW - 3 * HOUR
WRITES_OF_HISTORY = ["as loaded_at", "as state (", "drop table"]


def status(project, *columns):
    (row,) = project.rows("source_status")
    return tuple(row[name] for name in columns)


def later(project, delay):
    return project.set(as_of=(NOW + delay).isoformat())


def is_slice(sql):
    return "own_pipeline_id" in sql and re.search(r" and \S+( as timestamp\))? < \w+\(cast\(\d+", sql)


def time_out_if(is_doomed):
    def time_out(sql):
        if is_doomed(sql):
            raise DbtRuntimeError("The statement timed out.")

    return time_out


def test_a_backfill_loads_the_newest_first_and_a_sweep_finds_a_late_event_slice_by_slice(duck):
    times = [NOW - HOUR, WINDOW_START, WINDOW_START - DAY, WINDOW_START - DAY - HOUR, datetime(2001, 1, 1)]
    log = log_with("orders", *times)
    duck.use({"table": duck.put_table("log", log.events), "in_slices": True}, slice_days=1, slices=1).collect()
    assert duck.event_ids() == sorted(event["id"] for event in log.events[:3])
    assert status(duck, "status", "backfilled_to", "swept_at") == ("ok", WINDOW_START - DAY, None)

    duck.set(slices=8).collect()
    assert duck.event_ids() == ids(log)
    assert status(duck, "backfilled_to", "swept_at", "is_read_in_slices") == (None, NOW, True)

    # The sweep starts where the build's own window does, a slice and the lookback ago.
    # Its slices are 1 and 4 days long.
    late = add(log, NOW - 3 * DAY)
    duck.put_table("log", log.events)
    later(duck, DAY).collect()
    assert (late["id"] in duck.event_ids(), *status(duck, "swept_to")) == (False, WINDOW_START - DAY)
    duck.collect()
    assert duck.event_ids() == ids(log)
    assert status(duck, "swept_to", "swept_at", "backfilled_to") == (WINDOW_START - 5 * DAY, NOW, None)
    later(duck, 2 * DAY).collect()
    assert status(duck, "swept_to", "swept_at") == (None, NOW + 2 * DAY)


def test_after_a_long_stop_the_newest_events_come_first_and_the_gap_is_filled(duck):
    log = log_with("orders", NOW - HOUR)
    duck.use({"table": duck.put_table("log", log.events), "in_slices": True}).collect()
    in_the_gap, newest = add(log, NOW + DAY), add(log, NOW + 30 * DAY)
    duck.put_table("log", log.events)
    later(duck, 30 * DAY).set(slices=1).collect()
    assert [event["id"] in duck.event_ids() for event in (in_the_gap, newest)] == [False, True]
    duck.collect()
    assert duck.event_ids() == ids(log)


def test_a_slice_that_kills_the_build_costs_no_new_event_and_is_tried_shorter_an_hour_later(duck):
    log = log_with("orders", NOW - HOUR, NOW - 2 * DAY)
    duck.use({"table": duck.put_table("log", log.events), "in_slices": True}, slice_days=8, slices=1)
    assert "timed out" in duck.collect(check=False, before_statement=time_out_if(is_slice)).output
    assert duck.event_ids() == [log.events[0]["id"]]

    newer = add(log, NOW)
    duck.put_table("log", log.events)
    assert "A build died while it read" in later(duck, HOUR / 4).collect(before_statement=time_out_if(is_slice)).output
    assert newer["id"] in duck.event_ids()
    later(duck, HOUR).collect()
    assert status(duck, "backfilled_to", "reason") == (WINDOW_START - 2 * DAY, None)
    assert duck.event_ids() == ids(log)


def test_a_backfill_killed_at_each_write_in_turn_loses_nothing(duck):
    log = log_with("orders", *(NOW - DAY * days for days in (0, 1, 30, 400)))
    duck.use({"table": duck.put_table("log", log.events), "in_slices": True}, slices=20)
    # Each build gets one step further into the history than the last.
    steps = [is_slice, *(lambda sql, write=write: write in sql for write in WRITES_OF_HISTORY)]
    for hour, is_doomed in enumerate(steps):
        sent = []

        def is_doomed_in_history(sql, sent=sent, is_doomed=is_doomed):
            sent.append(sql)
            return any(map(is_slice, sent)) and is_doomed(sql)

        run = later(duck, hour * HOUR).collect(check=False, before_statement=time_out_if(is_doomed_in_history))
        assert "timed out" in run.output
    # A full refresh lifts the ceiling that those deaths have left.
    later(duck, 4 * HOUR).dbt(*COLLECT, "--full-refresh")
    assert (duck.event_ids(), *status(duck, "backfilled_to")) == (ids(log), None)


def slice_days(sql):
    start, end = re.search(r">= \w+\(cast\((\d+) .* < \w+\(cast\((\d+)", sql).groups()
    return (int(end) - int(start)) / 86400e6


def test_slices_do_not_grow_again_to_the_length_that_killed_a_build(duck):
    def collect(hours, slices):
        """Gives the lengths of the slices, in days. One of over 300 that reaches the last year kills the build."""
        lengths = []

        def refuse(sql):
            if is_slice(sql) and "insert into" in sql:
                lengths.append(slice_days(sql))
                return lengths[-1] > 300 and sum(lengths[:-1]) < 365
            return False

        later(duck, hours * HOUR).set(slices=slices).collect(check=False, before_statement=time_out_if(refuse))
        return lengths

    log = log_with("orders", *(NOW - DAY * days for days in (0, 10, 300)))
    duck.use({"table": duck.put_table("log", log.events), "in_slices": True}, slice_days=25)
    assert collect(hours=0, slices=8) == [25, 100, 400]
    # The ceiling holds for 395 days before the slice that died, which ended 125 days back.
    assert collect(hours=1, slices=20)[:7] == [100] * 6 + [400]
    assert (duck.event_ids(), *status(duck, "backfilled_to")) == (ids(log), None)
    # It holds for a later sweep too.
    assert collect(hours=72, slices=3) == [25, 100, 100]


def test_sweeps_that_fall_due_together_take_turns(duck):
    logs = [log_with(f"log_{index}", NOW - HOUR) for index in range(4)]
    duck.use(*({"table": duck.put_table(log.name, log.events)} for log in logs)).collect()
    swept = []
    # In an hour, twice the pace is a third of a source, and in five hours it is five thirds.
    for hours in (23, 24, 29, 30):
        later(duck, hours * HOUR).collect()
        swept.append(sum(row["swept_at"] > NOW for row in duck.rows("source_status")))
    assert swept == [0, 1, 3, 4]


@pytest.fixture
def databricks(tmp_path, spark):
    return DatabricksProject(tmp_path, spark)


def refuse_wide_reads(days):
    """Makes the system table refuse a read of more days than that, with an error that a script can catch."""

    def check(sql):
        if "own_pipeline_id" not in sql:
            return sql
        times = [int(micros) for micros in re.findall(r"event_time [<>]=? timestamp_micros\(cast\((\d+)", sql)]
        start, end, *_ = [*times, NOW.replace(tzinfo=UTC).timestamp() * 1e6] if times else (0, float("inf"))
        error = "raise_error('System Table query returned too much data. password=hunter2') is null"
        return (
            sql
            if end - start <= days * 86400e6
            else sql.replace("where cast(workspace_id", f"where {error} and cast(workspace_id")
        )

    return check


def test_a_system_table_that_refuses_wide_reads_is_loaded_under_its_other_name(databricks):
    ours, theirs = log_with("ours", NOW - HOUR, NOW - DAY, NOW - 4 * DAY), log_with("theirs", NOW - HOUR)
    rows = [row | {"workspace_id": id} for log, id in ((ours, "1"), (theirs, "2")) for row in as_system_rows(log)]
    table = databricks.put_table("events", rows, "* except (timestamp), timestamp as event_time")
    databricks.query("drop view if exists lakeflow.pipeline_events")
    databricks.query("create schema if not exists lakeflow_pipeline_events_preview")
    databricks.query(f"create or replace view lakeflow_pipeline_events_preview.pipeline_events as from {table}")
    databricks.use({"system_table": "system.lakeflow.pipeline_events"}, workspace_ids=[1], slice_days=8, slices=2)

    databricks.collect(rewrite=refuse_wide_reads(days=3))
    assert databricks.event_ids() == ids(ours)
    assert status(databricks, "status", "reason", "backfilled_to") == ("ok", None, WINDOW_START - 4 * DAY)

    databricks.collect(rewrite=refuse_wide_reads(days=0))
    assert status(databricks, "status", "backfilled_to") == ("unreadable", WINDOW_START - 4 * DAY)
    (reason,) = status(databricks, "reason")
    assert "returned too much data. password=***" in reason


def test_after_a_gap_that_is_too_much_for_one_read_the_next_build_asks_for_the_newest_events(databricks):
    def is_wide(sql):
        starts = [int(micros) for micros in re.findall(r"event_time >= timestamp_micros\(cast\((\d+)", sql)]
        return "own_pipeline_id" in sql and not is_slice(sql) and starts[0] < NOW.replace(tzinfo=UTC).timestamp() * 1e6

    def put(log):
        return databricks.put_table("events", as_system_rows(log), "* except (timestamp), timestamp as event_time")

    log = log_with("orders", NOW - HOUR)
    databricks.use({"system_table": put(log)}, slice_days=9999).collect()
    add(log, NOW + DAY), add(log, NOW + 5 * DAY)
    put(log)
    assert not later(databricks, 5 * DAY).collect(check=False, before_statement=time_out_if(is_wide)).success
    databricks.collect(before_statement=time_out_if(is_wide))
    assert databricks.event_ids() == ids(log)
