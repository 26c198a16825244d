"""The rules of collection, on both engines. Cases share builds, since each costs ten seconds on Spark."""

import json
from datetime import timedelta

from tests.collection.logs import add, as_system_rows, ids, log_with, one_run
from tests.support.project import NOW, at
from tools.simulator.log import Log, minutes


def tables(project, *logs):
    return [{"table": project.put_table(log.name, log.events), "name": log.name} for log in logs]


def test_each_source_has_its_own_position_and_the_archive_outlives_them(project):
    a, b = log_with("a", "11:00", "12:00"), log_with("b", "08:00")
    ahead = log_with("ahead", "11:00", NOW + timedelta(days=365))
    project.use(*tables(project, a, b, ahead)).collect()

    add(b, "08:05")
    add(ahead, "12:00")
    c = log_with("c", NOW - timedelta(days=90), "09:00")
    project.use(*tables(project, a, b, ahead, c)).collect()
    assert project.event_ids() == ids(a, b, ahead, c)

    project.query(f"drop table {project.raw}.c")
    project.use(*(source for source in project.vars["lakeflow_sources"] if source["name"] != "b"))
    project.dbt("run", "--full-refresh", "--select", "+int_lakeflow__pipelines", "source_status")
    assert project.event_ids() == ids(a, b, ahead, c)
    assert project.statuses() == {"a": "ok", "ahead": "ok", "c": "unreadable"}
    coverage = {row["pipeline_name"]: row["coverage"] for row in project.rows("int_lakeflow__pipelines")}
    assert coverage == {"a": "read", "ahead": "read", "b": "removed", "c": "unreadable"}


def test_a_late_event_loads_in_the_lookback_or_at_the_sweep_and_the_marts_follow(duck):
    log = Log("late")
    old, recent = log.start(NOW - timedelta(days=7)), log.start(at("10:00"))
    add(log, "10:05")

    def outcomes():
        duck.use(*tables(duck, log)).run("+int_lakeflow__incidents")
        runs = {row["update_id"]: row["run_status"] for row in duck.rows("int_lakeflow__updates")}
        return runs[old.id], runs[recent.id], sum(row["attempts"] for row in duck.rows("int_lakeflow__incidents"))

    assert outcomes() == (None, None, 0)
    recent.state(at("10:03"), "FAILED")
    old.state(NOW - timedelta(days=7) + minutes(5), "FAILED")
    assert outcomes() == (None, "FAILED", 1)
    duck.set(as_of=(NOW + timedelta(hours=24)).isoformat())
    assert outcomes() == ("FAILED", "FAILED", 2)


def test_an_event_is_kept_once_whichever_source_brings_it(project):
    log = one_run()
    first = list(log.events)
    twice = {"table": project.put_table("twice", first + first)}
    project.use(twice, {"files": project.put_file("copy.jsonl", first)}).collect()
    project.collect()
    assert project.event_ids() == ids(log)

    # The pipeline moves to the system table, which holds its old events and two new ones.
    log.start(at("11:00")).state(at("11:05"), "COMPLETED")
    variant = "parse_json(details)" if project.target == "spark" else "cast(cast(details as json) as variant)"
    without = "except" if project.target == "spark" else "exclude"
    select = f"* {without} (details, timestamp), {variant} as details, timestamp as event_time"
    project.use({"system_table": project.put_table("pipeline_events", as_system_rows(log), select)})
    project.dbt("run", "--select", "+events_summary")
    assert project.event_ids() == ids(log)
    runs = sorted((row["run_status"], row["total_upserted_rows"]) for row in project.rows("events_summary"))
    assert runs == [("COMPLETED", 0), ("COMPLETED", 10)]


def test_structs_are_read_by_name_and_unknown_fields_survive(project):
    old, new, swapped = (log_with(name, "10:00") for name in ("old", "new", "swapped"))
    old.events[0]["origin"] |= {f"field_{index}": "x" for index in range(9)}
    new.events[0]["origin"] |= {f"field_{index}": "x" for index in range(23)} | {"unheard_of": "kept"}
    new.events[0]["new_column"] = {"a": 1}
    del old.events[0]["maturity_level"]
    sources = tables(project, old, new)
    for name, order in (("straight", ("pipeline_id", "pipeline_name")), ("swapped", ("pipeline_name", "pipeline_id"))):
        form, pair = ("struct({})", "origin.{0}") if project.target == "spark" else ("{{{}}}", "{0}: origin.{0}")
        origin = form.format(", ".join(map(pair.format, order)))
        table = project.put_table(name, [add(swapped, "10:01")], f"id, timestamp, {origin} as origin")
        sources.append({"table": table})
    del swapped.events[0]
    run = project.use(*sources, sources_per_statement=3, readers=1).collect()

    found = sorted((row["pipeline_id"], row["pipeline_name"]) for row in project.rows("event_archive"))
    assert found == sorted((log.id, log.name) for log in (old, new, swapped, swapped))
    (row,) = project.rows("event_archive", pipeline_name="new")
    assert json.loads(row["origin"])["unheard_of"] == "kept"
    assert json.loads(row["extra_columns"]) == {"new_column": '{"a":1}'}
    assert [sql.count("as own_pipeline_id") for sql in run.statements if "own_pipeline_id" in sql] == [3, 1]


def test_a_bad_source_costs_only_its_own_freshness(project):
    good, unborn, broken = (log_with(name, "10:00") for name in ("good", "unborn", "broken"))
    view = f"{project.raw}.view"
    sources = [*tables(project, good), {"table": f"{project.raw}.unborn", "name": "unborn"}, {"table": view}]
    tables(project, broken)
    project.query(f"create view {view} as select * from {project.raw}.broken")
    project.use(*sources).collect()

    add(good, "11:00")
    missed = add(broken, "11:00")
    tables(project, good)
    if project.target == "spark":
        project.query(f"alter view {view} as select * from {project.raw}.broken where raise_error('down') is null")
    else:
        project.query("drop table raw.broken")
    run = project.dbt("run", "--select", "+int_lakeflow__pipelines", "source_status")
    assert project.statuses() == {"good": "ok", "unborn": "unreadable", view: "unreadable"}
    assert 'Source "unborn" is unreadable' in run.output
    assert project.event_ids() == [event_id for event_id in ids(good, broken) if event_id != missed["id"]]
    coverage = {row["pipeline_name"]: row["coverage"] for row in project.rows("int_lakeflow__pipelines")}
    assert coverage == {"good": "read", "broken": "unreadable"}

    tables(project, unborn, broken)
    project.query(f"create or replace view {view} as select * from {project.raw}.broken")
    project.collect()
    assert set(project.statuses().values()) == {"ok"}
    assert project.event_ids() == ids(good, unborn, broken)


def test_bad_rows_are_kept_aside_once_and_unchanged_files_are_skipped(project):
    log = one_run()
    log.events[1]["truncation"] = {"fields": ["error"]}
    huge = {**add(Log("huge"), "10:00"), "message": "x" * (16 * 2**20 + 1)}
    bad = [{**log.events[0], "id": None}, {**log.events[0], "origin": {}}, {**log.events[0], "timestamp": "01/02/2026"}]
    path = project.put_file("it's {{ odd }} [1].jsonl", [*log.events[:2], *bad, huge, *log.events[2:]])
    with open(path, "a") as file:
        file.write('{"id": "cut off')
    name = "it's \\ {{ odd }}"
    run = project.use({"files": path, "name": name}).collect()
    assert "5 row(s) were set aside" in run.output
    assert not [sql for sql in project.collect().statements if "own_pipeline_id" in sql]
    project.set(sweep_hours=0).collect()

    assert project.event_ids() == ids(log)
    (extra,) = filter(None, (row["extra_columns"] for row in project.rows("event_archive")))
    assert json.loads(extra) == {"truncation": '{"fields":["error"]}'}
    rejected = {row["reason"][:22]: row["raw_text"] for row in project.rows("rejected_events", source_name=name)}
    assert len(project.rows("rejected_events")) == len(rejected) == 5
    assert rejected["The line is not a JSON"] == '{"id": "cut off'
    assert len(rejected["The event is larger th"]) == 10_000


def test_empty_logs_give_empty_marts_and_the_next_build_loads_and_goes_stale_by_the_wall_clock(duck):
    duck.use({"files": duck.put_file("log.jsonl", [])}, as_of=None).build()
    assert set(duck.statuses().values()) == {"empty"}
    for model in ("events_summary", "run_health", "table_progress", "error_rates", "alerts"):
        assert duck.rows(model) == []
    duck.put_file("log.jsonl", one_run().events)
    duck.run("+alerts")
    (health,) = duck.rows("run_health")
    assert (health["health"], health["observed_until"], duck.rows("alerts")) == ("healthy", at("10:02"), [])
    duck.query("update int_lakeflow__alert_log set since = since - interval 61 minutes")
    assert [(row["rule"], row["severity"]) for row in duck.rows("alerts")] == [("monitor_stale", "page")]


def test_with_no_readable_source_a_first_build_fails_and_says_why(duck):
    run = duck.use({"files": "nowhere/*.jsonl"}, {"table": "raw.missing"}).collect(check=False)
    assert not run.success
    for words in ("No source could be read", "No file matches nowhere/*.jsonl", '"raw.missing" is unreadable'):
        assert words in run.output
