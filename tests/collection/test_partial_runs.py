"""Any part of the graph may run first, and the next whole build gives what a rebuild would."""

import pytest

from tests.collection.logs import one_run
from tests.support.compare import INCREMENTS
from tests.support.project import INCREMENTAL, at
from tools.simulator.log import Log


def upserted_rows(project):
    return sum(row["rows_upserted"] or 0 for row in project.rows("int_lakeflow__flow_facts"))


def test_a_pipeline_that_arrives_in_a_partial_run_is_judged_by_the_next_one(duck):
    duck.use({"files": f"{duck.data}/*.jsonl"}).put_file("a.jsonl", one_run().events)
    assert "--select +event_archive" in duck.run("event_archive", check=False).output
    for selection, test in (("+event_archive", "event_archive_holds"), ("+alerts", "rows_reconcile")):
        assert duck.build("--select", selection).statuses[f"lakeflow_{test}"] == "pass"

    newcomer = Log("newcomer")
    newcomer.start(at("11:00")).state(at("11:01"), "FAILED")
    duck.put_file("b.jsonl", newcomer.events)
    duck.dbt(*INCREMENTAL)
    # Views change only with the code, so a run may leave them out.
    assert "alerts" not in duck.run("+alerts", "--exclude", "config.materialized:view").statuses
    assert [(row["pipeline_name"], row["rule"]) for row in duck.rows("alerts")] == [("newcomer", "update_failed")]


def test_the_history_can_be_built_first_and_alone(duck):
    log = one_run()
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    duck.use({"files": duck.put_file("a.jsonl", log.events)})
    duck.build("--select", "+alert_history", "--exclude-resource-type", "test")
    assert [row["rule"] for row in duck.rows("alert_history")] == ["update_failed"]


def test_a_rollup_works_out_only_the_keys_that_a_load_touched(duck):
    quiet, busy = one_run("quiet"), one_run("busy")
    duck.use({"files": duck.put_file("a.jsonl", quiet.events + busy.events)}).dbt(*INCREMENTAL)
    for rollup in INCREMENTS[1:]:
        duck.query(f"update {rollup} set last_event_at = timestamp '2026-03-12 10:59:00'")
    busy.emit(at("10:03"), "flow_progress", flow_name="orders", update_id=next(iter(busy.truth.updates)))
    duck.put_file("a.jsonl", quiet.events + busy.events)
    duck.dbt(*INCREMENTAL)
    for rollup in INCREMENTS[1:]:
        newest = [max(row["last_event_at"] for row in duck.rows(rollup, pipeline_id=log.id)) for log in (quiet, busy)]
        assert newest == [at("10:59"), at("10:03")], rollup


@pytest.mark.parametrize("lost", [["event_archive"], ["event_archive", "int_lakeflow__collection_state"]])
def test_a_lost_archive_is_read_again_and_counted_once(duck, lost):
    duck.use({"files": duck.put_file("log.jsonl", one_run().events)}).dbt(*INCREMENTAL)
    for table in lost:
        duck.query(f"drop table {table}")
    if len(lost) == 1:
        assert "has lost events" in duck.collect(check=False).output
    duck.dbt("run", "--full-refresh", "--select", "+event_archive")
    duck.dbt(*INCREMENTAL)
    assert (len(duck.rows("stg_lakeflow__events")), upserted_rows(duck)) == (4, 10)
