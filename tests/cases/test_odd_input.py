"""Events that no sound pipeline logs. None may change a verdict that it should not, or stop a build."""

from datetime import datetime, timedelta

import pytest

from tests.cases.test_gateways import CDC, EVERY, beat, cdc, running
from tests.support.estate import SCENARIOS, scenario
from tests.support.project import NOW, at
from tools.simulator.log import Flow, Log

ORDERS = Flow("orders", "orders")
LATER = {"a second": NOW + timedelta(seconds=1), "a year": NOW + timedelta(days=365)}


def silent_gateway(log):
    update = running(log, "01:00")
    beat(update, CDC, "01:00", "02:00")
    return [lambda when: update.heartbeat(when, CDC, 5), lambda when: update.heartbeat(when, cdc("new"), 5)]


def overdue_pipeline(log):
    log.settings["expected_interval_minutes"] = 60
    update = log.start(at("02:00")).state(at("02:10"), "COMPLETED")
    return [lambda when: update.state(when, "COMPLETED"), lambda when: log.start(when).state(when, "COMPLETED")]


def stuck_pipeline(log):
    update = log.start(at("02:00")).state(at("02:01"), "RUNNING")
    return [lambda when: update.state(when, "COMPLETED"), lambda when: log.edit(when)]


def sound_gateway(log):
    update = running(log)
    beat(update, CDC)
    return [
        lambda when: update.progress(when, CDC, "FAILED"),
        lambda when: update.state(when, "FAILED"),
        lambda when: [log.emit(when, "hook_progress", level="ERROR") for _ in range(9)],
    ]


PAGES = {silent_gateway: "gateway_down", overdue_pipeline: "overdue", stuck_pipeline: "stuck", sound_gateway: None}


def told(story, name, when=None):
    """The story, with each of its odd events at `when`."""
    log = Log(f"{story.__name__} {name}", kind="INGESTION_GATEWAY" if "gateway" in story.__name__ else "WORKSPACE")
    odd_events = story(log)
    for add in odd_events if when else []:
        add(when)
    SCENARIOS.append(log)
    return log


TWINS = {story: [told(story, "alone"), *(told(story, *later) for later in LATER.items())] for story in PAGES}


@pytest.mark.parametrize("story", PAGES)
def test_events_dated_after_the_clock_change_no_verdict(estate, story):
    alone, *twins = TWINS[story]
    assert estate.alerts(alone) == ([(PAGES[story], "page")] if PAGES[story] else [])
    verdicts = {
        "alerts": "rule severity since reason",
        "run_health": "health health_reason last_success_at",
        "table_progress": "table_name status",
    }
    for twin in twins:
        assert len(estate.rows("event_archive", twin)) > len(estate.rows("event_archive", alone))
        for model, columns in verdicts.items():
            assert estate.pick(model, twin, columns) == estate.pick(model, alone, columns), (twin.name, model)


@scenario(kind="INGESTION_GATEWAY", configuration={EVERY: "9999999999999"})
def absurd_interval(log):
    beat(running(log), CDC, until="11:00", since="10:00", every=120)


def test_a_heartbeat_interval_that_no_gateway_accepts_is_ignored(estate):
    assert estate.one("table_progress", absurd_interval, "heartbeat_seconds") == 120
    assert estate.alerts(absurd_interval) == [("gateway_down", "page")]


@scenario
def before_the_epoch(log):
    update = log.start(at("10:00"))
    update.progress(at("10:01"), ORDERS, rows={"output": 3})["timestamp"] = "1970-01-01T00:00:00+05:30"


def test_a_time_before_1970_has_its_own_hour_and_day(estate):
    assert estate.pick("error_rates", before_the_epoch, "event_hour") == [datetime(1969, 12, 31, 18), at("10:00")]
    assert estate.one("dropped_rows_daily", before_the_epoch, "event_date") == datetime(1969, 12, 31).date()


@scenario
def half_a_character(log):
    update = log.start(at("10:00")).state(at("10:01"), "FAILED", [("Oops", "cut \ud83d")])
    log.events[-1] |= {"message": "cut \ud83d", "details": r'{"update_progress":{"state":"FAILED","note":"\ud83d"}}'}
    return update


def test_a_failure_cut_inside_a_character_is_still_a_failure(estate):
    assert estate.one("run_health", half_a_character, "health health_reason") == ("failing", "An update failed: cut ?")


@scenario
def cut_details(log):
    event = log.start(at("11:50")).progress(at("11:51"), ORDERS, rows={"output": 3})
    event["details"] = event["details"][:-9]
    return event


def test_an_event_with_broken_details_is_kept_and_reported(estate):
    assert estate.one("damaged_events", cut_details, "event_id flow_name") == (cut_details.made["id"], "orders")
    assert estate.one("events_summary", cut_details, "event_count total_output_rows") == (2, 0)


@scenario
def lower_case(log):
    log.start(at("10:00")).state(at("10:01"), "FAILED")
    log.events[-1] |= {"maturity_level": "stable", "level": "error"}


def test_level_and_maturity_are_read_in_any_case(estate):
    assert estate.one("run_health", lower_case, "health") == "failing"
    assert estate.one("error_rates", lower_case, "stable_error_count") == 1
