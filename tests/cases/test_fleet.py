"""A simulated fleet, against the simulator's truth and from one engine to the other."""

import re

import pytest

from tests.support.compare import EVERY_MODEL, assert_same
from tests.support.estate import Estate
from tests.support.fleet_checks import CHECKS
from tests.support.project import NOW
from tools.simulator.fleet import simulate
from tools.simulator.log import minutes


@pytest.mark.parametrize("check", CHECKS)
def test_marts_equal_the_truth(estate, fleet, check):
    for log in fleet.logs:
        check(estate, log)


@pytest.mark.parametrize("model", EVERY_MODEL)
def test_spark_in_increments_equals_duckdb_in_one_load(spark_estate, duck_estate, model):
    assert duck_estate.rows(model)
    assert_same(spark_estate.project, duck_estate.project, [model])


def test_no_statement_calls_event_log_twice(spark_estate):
    calls = [len(re.findall(r"\bevent_log\('", sql)) for sql in spark_estate.last_run.statements]
    called = [source for source in spark_estate.project.vars["lakeflow_sources"] if "pipeline_id" in source]
    assert [count for count in calls if count] == [1] * len(called)


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_each_planted_fault_pages_once_and_nothing_else_does(duck, seed):
    fleet = simulate(seed, pipelines=200, gateways=5, tables=6)
    cut_off = next(log for log in fleet.logs if log.name.startswith("stream_steady"))
    cut_off.settings["tier"] = 1
    fleet.write_settings(duck.folder / "seeds/pipeline_settings.csv")
    others = [log for log in fleet.logs if log is not cut_off]
    table = duck.put_table("cut_off", cut_off.events)
    duck.use(
        {"files": duck.put_file("fleet.jsonl", [event for log in others for event in log.events])}, {"table": table}
    )
    duck.collect()
    duck.query(f"drop table {table}")
    marts = ["+alerts", "+events_summary", "+run_health", "+table_progress", "+table_throughput"]
    estate = Estate(duck, duck.build("--select", *marts, "--exclude-resource-type", "test"))

    planted = [(log.id, *page) for log in others for page in log.truth.pages] + [
        (cut_off.id, "source_unreadable", None)
    ]
    assert len({rule for _, rule, _ in planted}) == 10
    assert estate.pick("alerts", None, "pipeline_id rule table_name", severity="page") == sorted(planted, key=str)
    for log in others:
        for check in CHECKS[:3]:
            check(estate, log)

    # dbt stops for a day. Only the view's clock moves, and the monitor's own page is the one new alert.
    duck.set(as_of=(NOW + minutes(24 * 60)).isoformat()).dbt("run", "--select", "alerts")
    later = Estate(duck, None).pick("alerts", None, "pipeline_id rule table_name", severity="page")
    assert later == sorted([*planted, (None, "monitor_stale", None)], key=str)
