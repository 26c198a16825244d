"""Files that are still being written, builds that die or skip a model, and commands that only look."""

import gzip
import json
import re

import pytest

from tests.collection.logs import ids, log_with, one_run
from tests.collection.test_file_forms import dying_at, lines, save, sheet
from tests.support.project import NOW

READER = "int_lakeflow__file_reads"


def test_a_csv_cut_in_its_last_cell_gives_the_whole_event_once_completed(duck):
    events, texts = [], {}
    for column in ("event_type", "message", "level", "details", "origin", "timestamp", "id", "error", "note"):
        log = log_with(column, "01:00", "02:00:00.120")
        saved = [{**event, "note": "a note"} for event in log.events]
        texts[column] = sheet(saved, null="null", order=lambda names, last=column: sorted(names, key=last.__eq__))
        save(duck.data / f"{column}.csv", texts[column].rstrip()[:-3])
        events += saved
    duck.put_file("newer.jsonl", log_with("newer", NOW).events)
    command = ("run", "--select", "+stg_lakeflow__events")
    duck.use({"files": str(duck.data)}, sweep_hours=0).dbt(*command)
    for column, text in texts.items():
        save(duck.data / f"{column}.csv", text)
    duck.dbt(*command)

    rows = {row["event_id"]: row for row in duck.rows("event_archive") if row["pipeline_name"] != "newer"}
    assert sorted(rows) == sorted(event["id"] for event in events)
    for event in events:
        row = rows[event["id"]]
        for name in ("event_type", "message", "level", "details", "error"):
            assert row[name] == event[name]
        assert row["event_at"].isoformat(timespec="milliseconds") + "Z" == event["timestamp"]
        assert json.loads(row["extra_columns"]) == {"note": "a note"}
    assert [row["event_type"] for row in duck.rows("stg_lakeflow__events")] == ["user_action"] * (len(events) + 1)


def test_no_selection_marks_a_file_as_read_without_storing_it(duck):
    first, second, late = (one_run(name) for name in ("first", "second", "late"))
    save(duck.data / "first.csv", sheet(first.events))
    duck.use({"files": str(duck.data)}).dbt("run", "--select", f"+{READER}", "int_lakeflow__rejects")
    duck.dbt("run", "--empty", "--select", "+event_archive")
    assert (duck.event_ids(), duck.rows(READER)) == ([], [])
    assert "dbt run --select +event_archive" in duck.dbt("run", "--select", "event_archive", check=False).output

    duck.dbt("run", "--select", READER)
    duck.dbt("run", "--select", "event_archive")
    assert duck.event_ids() == ids(first)

    def write_after_the_reader(sql):
        if re.search(r"create or replace table \S+__inbox", sql):
            save(duck.data / "second.csv", sheet(second.events))
            duck.put_file("late.jsonl", late.events)

    save(duck.data / "second.csv", sheet(second.events[:1]))
    duck.dbt("run", "--select", "+event_archive", before_statement=write_after_the_reader)
    duck.dbt("run", "--full-refresh", "--select", "+event_archive")
    assert duck.event_ids() == ids(first, second, late)


@pytest.mark.parametrize("is_still_first", [True, False])
def test_a_killed_first_load_leaves_no_raw_event_after_the_next_build(duck, is_still_first):
    log = one_run()
    save(duck.data / "log.csv", sheet([*log.events, {**log.events[0], "id": None}]))
    duck.use({"files": str(duck.data)}).collect(check=False, before_statement=dying_at("rejects"))
    assert len(duck.rows("event_archive__inbox")) == len(log.events) + 1
    if not is_still_first:
        duck.query("insert into event_archive (event_id, loaded_at) values ('restored', '2026-01-01')")
    duck.dbt("run", "--select", "+event_archive")
    assert (duck.event_ids(), duck.rows(READER)) == (ids(log) + ([] if is_still_first else ["restored"]), [])
    assert "inbox" not in str(duck.query("show tables"))


@pytest.fixture
def mixed(duck):
    """A table and a folder with one bad file, which hold two pipelines between them, and a source that is missing."""
    duck.logs = one_run("published"), one_run("exported")
    table = duck.put_table("published", duck.logs[0].events)
    duck.put_file("both.jsonl", duck.logs[0].events + duck.logs[1].events)
    return duck.use({"table": table}, {"files": f"{duck.data}/*.*"}, {"table": "raw.missing"})


def test_check_sources_names_the_files_that_only_a_build_can_read(mixed):
    save(mixed.data / "download.csv", sheet(one_run().events))
    save(mixed.data / "torn.jsonl.gz", gzip.compress(lines(one_run().events).encode())[:-60])
    save(mixed.data / "utf16.jsonl", lines(one_run().events).encode("utf-16"))
    run = mixed.dbt("run-operation", "check_sources", check=False)
    assert "ok: 8 events of 2 pipeline(s)" in run.output
    uncounted = ", ".join(f"{mixed.data}/{name}" for name in ("download.csv", "torn.jsonl.gz", "utf16.jsonl"))
    assert f"so they are not counted: {uncounted}" in run.output
    assert [row["name"] for row in mixed.query("show all tables")] == ["published"]


def compiled_archive(project):
    project.dbt("compile", "--select", "event_archive")
    return (project.folder / "target/compiled/lakeflow_monitor/models/archive/event_archive.sql").read_text()


def test_the_compiled_archive_is_the_union_that_collection_stores(mixed):
    sql = compiled_archive(mixed)
    assert 'Left out, since it cannot be read: "raw.missing"' in sql
    mixed.collect()
    shown, stored = (
        mixed.query(f"select * exclude (loaded_at) from ({query}) order by event_id")
        for query in (sql, "from event_archive")
    )
    assert [row["event_id"] for row in shown] == ids(*mixed.logs)
    assert shown == stored
    assert mixed.query(compiled_archive(mixed.use())) == []


def test_compiling_shows_every_event_log_call_and_runs_none(on_spark):
    pipelines = [one_run(name).id for name in ("first", "second")]
    on_spark.use(*({"pipeline_id": pipeline_id} for pipeline_id in pipelines))
    run = on_spark.dbt("compile", "--select", "event_archive")
    assert not [sql for sql in run.statements if "event_log(" in sql]
    sql = compiled_archive(on_spark)
    assert "union all" in sql
    assert [pipeline_id for pipeline_id in pipelines if f"event_log('{pipeline_id}')" in sql] == pipelines
