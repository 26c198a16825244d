"""Each source key, opting out, and the two operations."""

import pytest

from tests.collection.logs import add, as_system_rows, ids, log_with, one_run
from tests.support.databricks import DatabricksProject


def test_a_pattern_finds_new_tables_and_honours_opting_out(project):
    first, later, off, by_name, by_id = (log_with(name, "01:00") for name in ("first", "later", "off", "skip", "other"))
    shared = project.put_table("shared_event_log", first.events + by_name.events + by_id.events)
    switched_off = {"table": project.put_table("off_event_log", off.events), "enabled": False}
    project.put_table("not_a_log", later.events)
    project.environment["ENVIRONMENT"] = project.raw
    everywhere = {"tables": f"{project.schema}*.*pipelines_event_log", "name": "{{ target.name }} own"}
    pattern = {"tables": "{{ env_var('ENVIRONMENT') }}.*_event_log"}
    project.use(pattern, switched_off, everywhere, exclude_pipelines=["skip", by_id.id.upper()])
    project.dbt("run", "--select", "+event_archive", "all_pipelines_event_log", "source_status")
    assert project.event_ids() == ids(first)

    found = project.put_table("later_event_log", later.events)
    project.set(exclude_pipelines=["skip"]).collect()
    assert project.event_ids() == ids(first, later, by_id)
    assert project.statuses() == {
        shared: "ok",
        found: "ok",
        switched_off["table"]: "disabled",
        f"{project.target} own": "empty",
    }


def test_the_keys_of_databricks(tmp_path, spark):
    project = DatabricksProject(tmp_path, spark)
    names = ("tagged", "untagged", "deleted", "owner", "hive", "beta", "current", "exported")
    tagged, untagged, deleted, owner, hive, beta, current, exported = (log_with(name, "10:00") for name in names)
    project.define_event_log(project.put_table("hidden", tagged.events + untagged.events + deleted.events))
    project.put_table("orders_owner_log", owner.events)
    hive_table = project.put_table("hive", hive.events, file_format="delta")
    spark.table(project.put_table("exported", exported.events)).write.parquet(f"{project.data}/export")
    (project.data / "export/broken.parquet").write_text("not Parquet")
    for schema, log in (("lakeflow", current), ("lakeflow_pipeline_events_preview", beta)):
        rows = project.put_table(schema, as_system_rows(log), "* except (timestamp), timestamp as event_time")
        project.query(f"create schema if not exists {schema}")
        project.query(f"create or replace view {schema}.pipeline_events as select * from {rows}")
    project.query(f"""
        create or replace view lakeflow.pipelines as select * from values
            ('w', '{tagged.id}', 'a', map('team', 'x'), 1, null), ('w', '{tagged.id}', 'a', map('on', 'true'), 2, null),
            ('w', '{untagged.id}', 'b', map('on', 'true'), 1, null), ('w', '{untagged.id}', 'b', map(), 2, null),
            ('w', '{deleted.id}', 'c', map('on', 'true'), 1, null), ('w', '{deleted.id}', 'c', map('on', 'true'), 2, 2)
        as changes (workspace_id, pipeline_id, name, tags, change_time, delete_time)""")
    project.use(
        {"tags": {"on": True}},
        {"dataset": f"{project.raw}.orders"},
        {"delta_path": project.query(f"describe detail {hive_table}")[0]["location"]},
        {"system_table": "system.lakeflow.pipeline_events"},
        {"system_table": "system.lakeflow_pipeline_events_preview.pipeline_events"},
        {"files": f"{project.data}/export"},
    )

    checked = project.dbt("run-operation", "check_sources")
    assert checked.output.count("PASS  ok: 1 events of 1 pipeline(s)") == 6
    assert "PASS  A script can quote an error" in checked.output
    assert not [sql for sql in checked.statements if "insert into" in sql or "create " in sql]
    run = project.collect()
    assert project.event_ids() == ids(tagged, owner, hive, beta, current, exported)
    assert "broken.parquet was not loaded" in run.output


MISTAKES = [
    (None, "names no source"),
    ([], "names no source"),
    ({"files": "a"}, "must be a list"),
    (["a.b"], "entry 1 (a.b) has no key"),
    (
        [{"files": "a"}, {"tabel": "a.b"}],
        "entry 2 ({'tabel': 'a.b'}) has the unknown key \"tabel\". Use exactly one of",
    ),
    ([{"table": "a.b", "files": "c"}], "has table and files"),
    ([{"name": "a"}], "has no source key"),
    ([{"pipeline_id": "1234"}], "malformed id"),
    ([{"table": "a..b"}], "malformed name"),
    ([{"table": "a.*"}], "Use the key tables"),
    ([{"files": ["a", "b"]}], "one text value"),
    ([{"files": "a", "enabled": "maybe"}], "Use true or false"),
    ([{"files": "a", "name": "n"}, {"files": "b", "name": "n"}], 'repeats the name "n"'),
    (
        [{"pipeline_id": "01234567-89ab-cdef-0123-456789abcdef"}],
        "which duckdb cannot read. Export the log and use files",
    ),
]


@pytest.mark.parametrize(("sources", "words"), MISTAKES)
def test_a_mistake_in_the_sources_names_the_entry_and_the_fix(duck, sources, words):
    run = duck.set(sources=sources).dbt("run-operation", "check_sources", check=False)
    assert not run.success
    assert words in run.output


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "names no source"),
        ({"sources": [{"tabel": "a.b"}]}, "unknown key"),
        ({"sources": [{"files": "a"}], "lookback_hours": "3h"}, "lakeflow_lookback_hours is 3h. Give a number"),
        ({"sources": [{"files": "a"}], "as_of": "noon"}, "Write a time such as"),
    ],
)
def test_a_mistake_stops_the_build_before_anything_is_written(duck, settings, words):
    run = duck.set(**settings).build(check=False, parse=True)
    assert words in run.output
    assert (run.success, run.statements, duck.database.exists()) == (False, [], False)


def test_check_sources_reports_and_writes_nothing(duck):
    duck.use({"files": duck.put_file("a.jsonl", one_run().events)}, {"table": "raw.missing"})
    run = duck.dbt("run-operation", "check_sources", check=False)
    assert "ok: 4 events of 1 pipeline(s), 0 bad row(s), newest 2026-03-12 10:02:00 UTC" in run.output
    assert "These sources cannot be read: raw.missing" in run.output
    assert duck.query("show all tables") == []


def test_forget_pipeline_needs_its_confirmation_and_leaves_no_trace(duck):
    kept, gone = one_run("kept"), one_run("gone")
    duck.use({"files": duck.put_file("a.jsonl", kept.events)}).collect()
    duck.use({"files": duck.put_file("a.jsonl", kept.events + gone.events)}).run()
    for log in (kept, gone):
        duck.query(f"""
            insert into int_lakeflow__alert_log (alert_id, pipeline_id) values ('of {log.name}', '{log.id}');
            insert into alert_notes (alert_id, note) values ('OF {log.name}', 'About {log.name}')""")
    forget = ("run-operation", "forget_pipeline", "--args")
    assert "Nothing was removed" in duck.dbt(*forget, f"{{pipeline_id: {gone.id}, confirm: true}}", check=False).output
    assert duck.event_ids() == ids(kept, gone)

    duck.dbt(*forget, f"{{pipeline_id: {gone.id}, confirm: {gone.id}}}")
    for table in duck.query("select table_name from duckdb_columns() where column_name = 'pipeline_id'"):
        assert duck.rows(table["table_name"], pipeline_id=gone.id) == [], table
    assert [row["note"] for row in duck.rows("alert_notes")] == ["About kept"]
    add(kept, "11:00")
    duck.put_file("a.jsonl", kept.events + gone.events)
    duck.set(exclude_pipelines=["gone"]).run("+events_summary")
    assert duck.event_ids() == ids(kept)
    assert [(row["pipeline_name"], row["total_upserted_rows"]) for row in duck.rows("events_summary")] == [("kept", 10)]

    # Its source still holds the second half of its events, which are counted afresh.
    duck.put_file("a.jsonl", kept.events + gone.events[2:])
    duck.set(exclude_pipelines=[]).run("+events_summary")
    (run,) = duck.rows("events_summary", pipeline_name="gone")
    assert (run["event_count"], run["total_upserted_rows"]) == (2, 0)


def test_forget_pipeline_on_spark(on_spark):
    kept, gone = one_run("kept"), one_run("gone")
    on_spark.use({"files": on_spark.put_file("a.jsonl", kept.events + gone.events)})
    on_spark.dbt("run", "--select", "+stg_lakeflow__events", "alert_notes")
    run = on_spark.dbt("run-operation", "forget_pipeline", "--args", f"{{pipeline_id: {gone.id}, confirm: {gone.id}}}")
    _, _, to_vacuum = run.output.partition("VACUUM")
    assert all(table in to_vacuum for table in ("event_archive", "stg_lakeflow__events", "alert_notes", "__inbox"))
    assert on_spark.event_ids() == sorted(row["event_id"] for row in on_spark.rows("stg_lakeflow__events")) == ids(kept)
