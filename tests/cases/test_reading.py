"""How updates are read from a log."""

from datetime import timedelta
from random import Random

import pytest

from tests.support.estate import scenario
from tests.support.project import NOW, at
from tools.simulator.log import Flow

ORDERS = Flow("orders", "orders")
BOOM = [("AnalysisException", "[TABLE_OR_VIEW_NOT_FOUND] No table raw.orders.")]


@scenario
def three_updates(log):
    log.start(at("09:00")).state(at("09:10"), "COMPLETED")
    log.start(at("10:00")).state(at("10:10"), "FAILED")
    log.start(at("11:55")).state(at("11:55:01"), "WAITING_FOR_RESOURCES")
    Random(1).shuffle(log.events)


def test_current_state_last_outcome_and_last_success_are_three_things(estate):
    found = estate.one("run_health", three_updates, "current_state last_outcome last_success_at success_rate")
    assert found == ("WAITING_FOR_RESOURCES", "FAILED", at("09:10"), 0.5)
    waiting = estate.one(
        "events_summary", three_updates, "run_end_time duration_seconds", run_status="WAITING_FOR_RESOURCES"
    )
    assert waiting == (None, 300)


@scenario
def instant_failure(log):
    log.start(at("10:00")).state(at("10:00:00.106"), "FAILED", BOOM)


def test_a_failure_without_flows_has_its_exception_as_reason(estate):
    found = estate.one(
        "events_summary", instant_failure, "run_status duration_seconds error_class error_message tables_processed"
    )
    assert found == ("FAILED", 0.106, "TABLE_OR_VIEW_NOT_FOUND", BOOM[0][1], 0)


@scenario
def tied_endings(log):
    log.start(at("09:00")).state(at("09:05"), "STOPPING").state(at("09:05"), "CANCELED")
    log.start(at("10:00")).state(at("10:05"), "CANCELED").state(at("10:05"), "STOPPING")


def test_an_ending_outranks_a_state_that_ties_with_it(estate):
    assert estate.pick("events_summary", tied_endings, "run_status") == ["CANCELED", "CANCELED"]
    assert estate.one("run_health", tied_endings, "health success_rate") == ("healthy", None)


@scenario
def only_edits(log):
    for minute in range(5):
        log.edit(at(f"10:0{minute}"))
    log.emit(at("10:30"), "maintenance_progress", level="ERROR", maintenance_id="m1")


def test_events_without_an_update_form_no_run(estate):
    assert estate.rows("events_summary", only_edits) == []
    assert estate.one("error_rates", only_edits, "event_count error_count failure_rate") == (6, 1, None)
    assert estate.one("run_health", only_edits, "health") == "unknown"


@scenario
def renamed_midway(log):
    update = log.start(at("10:00"))
    log.name = "a new name"
    update.state(at("10:10"), "COMPLETED")


def test_a_renamed_pipeline_has_one_run_under_its_new_name(estate):
    assert estate.one("events_summary", renamed_midway, "pipeline_name duration_minutes") == ("a new name", 10)


@scenario
def recovered_flow(log):
    update = log.start(at("10:00"))
    update.progress(at("10:01"), ORDERS, "FAILED", exceptions=BOOM)
    update.progress(at("10:02"), ORDERS, "COMPLETED")
    update.state(at("10:03"), "COMPLETED")


def test_a_flow_that_recovers_leaves_a_completed_update_with_one_error(estate):
    assert estate.one("events_summary", recovered_flow, "run_status error_count error_message") == (
        "COMPLETED",
        1,
        None,
    )
    assert estate.one("table_progress", recovered_flow, "status") == "complete"


@scenario
def partial_export(log):
    log.start(at("09:00")).state(at("09:01"), "RUNNING").state(at("09:03"), "COMPLETED")
    log.start(at("10:00")).state(at("10:04"), "COMPLETED")
    del log.events[0]


def test_a_run_is_kept_without_create_update_or_explore_only(estate):
    assert estate.pick("events_summary", partial_export, "duration_seconds trigger_cause") == [
        (120, None),
        (240, "JOB_TASK"),
    ]


@scenario
def validated(log):
    log.start(at("09:00")).state(at("09:10"), "COMPLETED")
    log.start(at("10:00")).state(at("10:10"), "FAILED")
    log.start(at("11:00"), validate_only=True).state(at("11:01"), "COMPLETED")
    log.start(at("11:30"), explore_only=True).state(at("11:31"), "COMPLETED")


def test_a_validation_counts_toward_nothing(estate):
    assert estate.one("run_health", validated, "health last_success_at") == ("failing", at("09:10"))
    assert len(estate.rows("events_summary", validated)) == 4
    assert estate.one("error_rates", validated, "updates_ended", event_hour=at("11:00")) == 0


@scenario
def overtaken(log):
    log.start(at("09:00")).state(at("09:02"), "RUNNING")
    log.start(at("10:00")).state(at("10:10"), "COMPLETED")


def test_an_abandoned_update_stops_at_its_last_event(estate):
    assert estate.one("events_summary", overtaken, "duration_seconds run_end_time", is_abandoned=True) == (120, None)


@scenario
def appended_and_dropped(log):
    update = log.start(at("10:00"))
    update.progress(at("10:01"), ORDERS, rows={"output": 1000})
    update.progress(at("10:02"), ORDERS, dropped=7)


def test_appended_and_dropped_rows_both_count(estate):
    assert estate.one("events_summary", appended_and_dropped, "total_rows_affected total_dropped_records") == (1000, 7)
    assert estate.one("dropped_rows_daily", appended_and_dropped, "event_date dropped_share") == (
        NOW.date(),
        pytest.approx(7 / 1007),
    )


@scenario
def unused_expectation(log):
    update = log.start(at("10:00"))
    update.define_rules(at("10:00"), "orders", "STREAMING_TABLE", unused="FAIL", has_id="DROP")
    update.progress(at("10:01"), ORDERS, rules={"unused": (0, 0), "has_id": (8, 2)})
    update.progress(at("10:02"), ORDERS, rules={"has_id": (7, 3)})


def test_an_expectation_without_rows_has_no_rate(estate):
    found = estate.pick(
        "expectation_results", unused_expectation, "expectation_name action passed_records failure_rate"
    )
    assert found == [("has_id", "DROP", 15, 0.25), ("unused", "FAIL", 0, None)]


@scenario
def unknown_events(log):
    update = log.start(at("11:50")).state(at("11:51"), "WARMING_UP")
    update.emit(at("11:52"), "quantum_progress")
    update.emit(at("11:53"), "flow_progress", level="TRACE")
    update.emit(at("11:54"), "flow_progress")["details"] = '{"flow_progress": <cut off'


def test_what_is_unknown_or_broken_is_kept(estate):
    assert len(estate.rows("event_archive", unknown_events)) == 5
    assert estate.one("events_summary", unknown_events, "run_status event_count") == ("WARMING_UP", 5)


@scenario
def odd_counts(log):
    update = log.start(at("10:00"))
    for minute, count in enumerate(["12.0", "1.5E7", "-4", "9e99", '"many"']):
        event = update.progress(at(f"10:0{minute}"), ORDERS, rows={"output": 1})
        event["details"] = event["details"].replace(":1}", f":{count}}}")


def test_counts_written_as_decimals_are_read_and_absurd_ones_are_not(estate):
    assert estate.one("events_summary", odd_counts, "total_output_rows") == 15_000_012


@scenario
def phases(log):
    update = log.start(at("10:00")).state(at("10:00:01"), "WAITING_FOR_RESOURCES")
    update.state(at("10:04"), "INITIALIZING").state(at("10:04:30"), "RUNNING").state(at("10:10"), "COMPLETED")
    update.emit(at("10:40"), "cluster_resources", level="METRICS")


def test_the_phases_add_up_to_a_duration_that_later_events_do_not_move(estate):
    found = estate.one("events_summary", phases, "waiting_seconds setup_seconds running_seconds duration_seconds")
    assert found == (240, 30, 330, 600)


@scenario
def bystanders(log):
    running = log.start(at("11:40")).state(at("11:41"), "RUNNING")
    log.start(at("11:45"), validate_only=True).state(at("11:46"), "COMPLETED")
    log.emit(at("11:50"), "cluster_resources", level="METRICS", update_id="from-before-the-export")
    log.start(NOW + timedelta(days=365)).state(NOW + timedelta(days=366), "FAILED")
    return running


def test_a_validation_a_stray_metric_or_a_future_update_does_not_displace_the_running_one(estate):
    assert estate.one("run_health", bystanders, "health latest_update_id") == ("healthy", bystanders.made.id)
    assert estate.one("events_summary", bystanders, "is_abandoned", update_id=bystanders.made.id) is False


@scenario
def redefined(log):
    old, kept, skipped = Flow("old", "old"), Flow("to_kept", "kept"), Flow("left_out", "left_out")
    first = log.start(at("09:00"))
    first.define(at("09:00"), old, kept, skipped)
    for flow, status in ((old, "COMPLETED"), (kept, "FAILED"), (skipped, "COMPLETED")):
        first.progress(at("09:01"), flow, status, rows={"output": 5})
    first.state(at("09:02"), "FAILED")
    second, renamed = log.start(at("10:00")), Flow("into_kept", "kept")
    second.define(at("10:00"), renamed, skipped)
    second.progress(at("10:01"), renamed, "COMPLETED", rows={"output": 6})
    second.progress(at("10:01"), skipped, "EXCLUDED")
    second.state(at("10:02"), "COMPLETED")


def test_tables_follow_the_newest_definitions(estate):
    found = estate.pick("table_progress", redefined, "table_name status rows_output")
    assert found == [("kept", "complete", 11), ("left_out", "complete", 5), ("old", "stopped", 5)]
    assert estate.one("events_summary", redefined, "tables_processed", run_status="COMPLETED") == 1


HOSTILE = """O'Neil "x" \\n {{ 1 + 1 }} {% raw %} ${spark.app.name} %s; -- <b>é</b>"""


@scenario
def hostile(log):
    log.name = log.settings["owner"] = HOSTILE
    log.start(at("10:00")).state(at("10:01"), "FAILED", [("Oops", HOSTILE)])


def test_users_text_stays_text(estate):
    assert estate.one("incidents", hostile, "pipeline_name owner error_message") == (HOSTILE,) * 3
