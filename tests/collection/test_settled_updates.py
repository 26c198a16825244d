"""A build leaves old updates alone, unless something has come that changes them."""

import pytest

from tests.support.compare import COMPARED_INTERNALS, PUBLIC_MODELS, contents
from tests.support.estate import Estate
from tests.support.project import at
from tools.simulator.log import Flow, Log

ORDERS = Flow("orders", "orders")
MODELS = ("run", "--select", "+int_lakeflow__flows", "+events_summary", "+error_rates")


def run_at(log, hour, outcome="COMPLETED"):
    update = log.start(at(f"{hour:02}:00")).state(at(f"{hour:02}:01"), "RUNNING")
    update.progress(at(f"{hour:02}:02"), ORDERS, "COMPLETED", rows={"upserted": 10})
    return update.state(at(f"{hour:02}:20"), outcome)


def hourly(name, outcome="COMPLETED", **config):
    """Nine updates of 10 rows, from 01:00 to 09:00. The first four are settled."""
    log = Log(name, **config)
    log.updates = [run_at(log, hour, outcome) for hour in range(1, 10)]
    return log


@pytest.fixture
def load(duck):
    duck.use({"files": f"{duck.data}/*.jsonl"}).dbt("seed")

    def load(*logs):
        duck.put_file("all.jsonl", [event for log in logs for event in log.events])
        duck.dbt(*MODELS)
        return Estate(duck, None)

    return load


def assert_equals_a_rebuild(project):
    before = {model: contents(project, model) for model in COMPARED_INTERNALS if "flow_hours" not in model}
    project.dbt(*MODELS, "--full-refresh")
    assert {model: contents(project, model) for model in before} == before


def last_revised(estate, log):
    """The numbers of the updates that the last build worked out."""
    newest = max(estate.pick("int_lakeflow__update_history", None, "revised_at"))
    return sorted(estate.pick("int_lakeflow__update_history", log, "update_number", revised_at=newest))


def test_only_what_can_have_changed_is_worked_out_again(duck, load):
    logs = busy, quiet, late, backfilled, renamed, moved = [
        hourly(name) for name in ("busy", "quiet", "late", "backfilled", "renamed", "moved")
    ]
    load(*logs)
    run_at(busy, 10)
    late.updates[1].progress(at("02:03"), ORDERS, "COMPLETED", rows={"upserted": 5})
    run_at(backfilled, 0)
    run_at(renamed, 10).define(at("10:00:30"), Flow("orders", "sales"))
    moved.config = moved.config | {"continuous": True}
    run_at(moved, 10)
    estate = load(*logs)

    assert last_revised(estate, busy) == [5, 6, 7, 8, 9, 10]
    assert last_revised(estate, quiet) == [5, 6, 7, 8, 9]
    assert last_revised(estate, late) == [*range(1, 10)]
    assert [last_revised(estate, log) for log in (backfilled, renamed, moved)] == [[*range(1, 11)]] * 3
    assert [estate.one("int_lakeflow__flows", log, "table_name rows_upserted") for log in logs] == [
        ("orders", 100),
        ("orders", 90),
        ("orders", 95),
        ("orders", 100),
        ("sales", 100),
        ("orders", 100),
    ]
    # The update that has just settled is folded once.
    assert load(*logs).one("int_lakeflow__flows", busy, "rows_upserted") == 100
    assert_equals_a_rebuild(duck)


def test_a_setting_or_an_earlier_clock_reaches_settled_updates(duck, load):
    log = hourly("stream", "FAILED", continuous=True)
    duck.set(steady_minutes=30)
    assert load(log).pick("int_lakeflow__updates", log, "good_updates_so_far") == [0] * 9
    duck.set(steady_minutes=10)
    assert load(log).pick("int_lakeflow__updates", log, "good_updates_so_far") == [*range(1, 10)]
    duck.set(as_of=at("02:30").isoformat())
    estate = load(log)
    assert estate.one("int_lakeflow__updates", log, "update_id", is_latest=True) == log.updates[1].id
    assert estate.one("int_lakeflow__flows", log, "update_id rows_upserted") == (log.updates[1].id, 90)
    assert_equals_a_rebuild(duck)


def test_updates_that_prove_to_be_validations_give_the_lead_back(duck, load):
    log = Log("checked")
    real = [run_at(log, hour) for hour in (1, 2, 3)]
    for hour in range(4, 9):
        log.start(at(f"0{hour}:00"), validate_only=True).state(at(f"0{hour}:01"), "COMPLETED")
    events = log.events
    log.events = [event for event in events if "validate_only" not in event["details"]]
    assert load(log).one("int_lakeflow__updates", log, "update_number", is_latest=True) == 8
    log.events = events
    assert load(log).one("int_lakeflow__updates", log, "update_id", is_latest=True) == real[2].id
    assert_equals_a_rebuild(duck)


def test_a_forgotten_pipeline_is_counted_afresh(duck, load):
    kept, forgotten = hourly("kept"), hourly("forgotten")
    load(kept, forgotten)
    duck.dbt("run-operation", "forget_pipeline", "--args", f"{{pipeline_id: {forgotten.id}, confirm: {forgotten.id}}}")
    forgotten.events = forgotten.events[8:]
    estate = load(kept, forgotten)
    assert [estate.one("int_lakeflow__flows", log, "rows_upserted") for log in (kept, forgotten)] == [90, 70]
    assert_equals_a_rebuild(duck)


def test_a_run_without_the_views_gives_the_same_rows(duck):
    log = hourly("orders")
    duck.use({"files": duck.put_file("a.jsonl", log.events)}).build()
    run_at(log, 10, "FAILED")
    duck.put_file("a.jsonl", log.events)
    assert "alerts" not in duck.dbt("run", "--exclude", "config.materialized:view").statuses
    assert len(duck.rows("alerts", rule="update_failed")) == 1
    before = {model: contents(duck, model) for model in PUBLIC_MODELS}
    duck.dbt("run")
    assert {model: contents(duck, model) for model in PUBLIC_MODELS} == before


def test_a_schema_that_holds_updates_as_a_table_needs_no_full_refresh(duck, load):
    log = hourly("orders")
    load(log)
    duck.query("""
        create table stored as select * from int_lakeflow__updates;
        drop view int_lakeflow__updates;
        alter table stored rename to int_lakeflow__updates;
        drop table int_lakeflow__update_history;
        drop table int_lakeflow__flow_totals;
        drop table int_lakeflow__pipeline_facts""")
    run_at(log, 10)
    assert load(log).pick("events_summary", log, "total_upserted_rows") == [10] * 10
