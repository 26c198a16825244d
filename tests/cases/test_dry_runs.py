"""Unit tests and rewinds count toward nothing. The clock stands at 12:00."""

from tests.cases.stories import BRONZE, GOLD, NO_COLUMN, fail, running, succeed, verdict
from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.log import Flow, minutes, seconds

SCRATCH = Flow("gold_under_test", "main.scratch.gold")
REWIND = {"rewind_timestamp": "2026-03-11T00:00:00Z"}


def pretend(log, start, outcome="COMPLETED", **flags):
    """An update that logs all that a real one does."""
    update = running(log, start, "API_CALL", flows=[BRONZE, SCRATCH], **flags)
    update.define(start, Flow(GOLD.name, SCRATCH.table))
    plan = {"technique_information": [{"maintenance_type": "MAINTENANCE_TYPE_COMPLETE_RECOMPUTE", "is_chosen": True}]}
    update.emit(start + minutes(1), "planning_information", plan, flow_name=SCRATCH.name)
    for flow in (BRONZE, SCRATCH):
        update.progress(start + minutes(1), flow, "COMPLETED", rows={"output": 7}, dropped=3, rules={"has_key": (7, 3)})
    for second in range(8 if outcome == "FAILED" else 0):
        update.progress(start + minutes(2) + seconds(second), GOLD, "FAILED", exceptions=NO_COLUMN)
    return update.state(start + minutes(20), outcome)


def in_each_way(log, outcome):
    """Five dry runs. The signs that follow a create_update come in the next hour."""
    pretend(log, at("06:50"), outcome, rewind_spec=REWIND)
    pretend(log, at("07:50"), outcome).emit(at("08:05"), "test_case_progress", maturity="EVOLVING")
    pretend(log, at("08:50"), outcome).emit(at("09:10"), "test_run_summary")
    pretend(log, at("09:50"), outcome).emit(at("10:05"), "advisory", test_case_id="gold_has_keys")
    pretend(log, at("11:30"), outcome, test_only=True)


@scenario
def fails_and_passes_its_tests(log):
    succeed(log, at("04:00"))
    fail(log, at("05:00"))
    in_each_way(log, "COMPLETED")


@scenario
def works_and_fails_its_tests(log):
    log.settings["max_dropped_share"] = 0.1
    succeed(log, at("04:00"), test_only=False, rewind_spec={})
    in_each_way(log, "FAILED")


def test_a_dry_run_mends_nothing_and_fails_nothing(estate):
    assert verdict(estate, fails_and_passes_its_tests) == ("failing", ("update_failed", "page"))
    assert verdict(estate, works_and_fails_its_tests) == ("healthy",)
    assert estate.rows("incidents", works_and_fails_its_tests) == []
    assert estate.rows("error_rates", works_and_fails_its_tests, is_spike=True) == []
    for log in (fails_and_passes_its_tests, works_and_fails_its_tests):
        assert estate.one("run_health", log, "last_success_at median_duration_seconds") == (at("04:10"), 600)


def test_a_dry_run_is_listed_as_what_it_is(estate):
    columns = "run_start_time is_test_only is_rewind is_dry_run tables_processed total_rows_affected"
    assert estate.pick("events_summary", works_and_fails_its_tests, columns) == sorted(
        [(at("04:00"), False, False, False, 2, 10), (at("06:50"), False, True, True, 0, 0)]
        + [(at(time), True, False, True, 0, 0) for time in ("07:50", "08:50", "09:50", "11:30")],
        key=str,
    )


def test_a_dry_run_has_no_tables_rows_or_definitions(estate):
    log = works_and_fails_its_tests
    found = estate.pick("table_progress", log, "table_name status rows_output last_refreshed_at")
    assert found == [(flow.table, "complete", 5, at("04:10")) for flow in (BRONZE, GOLD)]
    assert estate.pick("table_lineage", log, "table_name") == [BRONZE.table, GOLD.table]
    assert estate.pick("table_throughput", log, "rows_affected") == [5, 5]
    assert sum(rows or 0 for rows in estate.pick("flow_runs", log, "rows_output")) == 10
    assert estate.rows("expectation_results", log) == estate.rows("mv_refreshes", log) == []


@scenario(continuous=True)
def streams_through_its_tests(log):
    live = running(log, at("03:00"), flows=[BRONZE])
    live.progress(at("11:58"), BRONZE, rows={"output": 1})
    log.config["continuous"] = False
    in_each_way(log, "COMPLETED")
    return live


def test_a_dry_run_does_not_displace_a_live_update(estate):
    found = estate.one("run_health", streams_through_its_tests, "health is_continuous latest_update_id")
    assert found == ("healthy", True, streams_through_its_tests.made.id)
    assert estate.one("table_progress", streams_through_its_tests, "status") == "active"
