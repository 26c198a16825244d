"""What pages, and what does not. The clock stands at 12:00."""

from datetime import timedelta

from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.log import Flow, minutes

continuous = scenario(continuous=True)
DENIED = [("StreamingQueryException", "[STREAM_FAILED] Stopped."), ("IOException", "[PERMISSION_DENIED] No access.")]


def usual_runs(log, *times):
    for time in times:
        log.start(at(time)).state(at(time) + minutes(10), "COMPLETED")


@scenario
def retried_in_vain(log):
    usual_runs(log, "09:00")
    log.edit(at("09:30"))
    for attempt in range(6):
        update = log.start(at(f"10:{attempt}0"), "RETRY_ON_FAILURE" if attempt else "JOB_TASK", runtime="18.0")
        update.progress(at(f"10:{attempt}1"), Flow("silver", "silver"), "FAILED", exceptions=DENIED)
        update.progress(at(f"10:{attempt}1"), Flow("gold", "gold"), "SKIPPED")
        update.state(at(f"10:{attempt}2"), "FAILED", [("UpdateFailed", "A flow failed.")])


def test_retries_make_one_incident_and_one_page(estate):
    found = estate.one(
        "incidents", retried_in_vain, "status attempts retries started_at failed_flow skipped_flows root_cause_class"
    )
    assert found == ("open", 6, 5, at("10:02"), "silver", "gold", "PERMISSION_DENIED")
    assert estate.one("incidents", retried_in_vain, "what_changed").splitlines() == [
        "2026-03-12 10:00 UTC: The runtime went from 17.3 to 18.0.",
        "2026-03-12 09:30 UTC: deploy@example.com edited the pipeline.",
    ]
    assert estate.alerts(retried_in_vain) == [("update_failed", "page")]
    assert "No access." in estate.one("alerts", retried_in_vain, "reason")


def test_the_page_keeps_its_id_through_the_retries(duck):
    ids = set()
    for until in ("10:05", "10:25", "11:00"):
        events = [event for event in retried_in_vain.events if event["timestamp"] < at(until).isoformat()]
        duck.use({"files": duck.put_file("log.jsonl", events)}, as_of=at(until).isoformat())
        duck.run("+alerts")
        (page,) = duck.rows("alerts")
        ids.add(page["alert_id"])
    assert len(ids) == 1


@scenario
def retried_once(log):
    log.start(at("10:00")).state(at("10:02"), "FAILED")
    log.start(at("10:03"), "RETRY_ON_FAILURE").state(at("10:09"), "COMPLETED")


@scenario
def first_retry(log):
    log.start(at("11:50")).state(at("11:52"), "FAILED")
    log.start(at("11:53"), "RETRY_ON_FAILURE").state(at("11:54"), "RUNNING")


def test_a_retry_that_succeeds_never_pages(estate):
    assert estate.one("incidents", retried_once, "status attempts resolved_at") == ("recovered", 1, at("10:09"))
    assert estate.one("incidents", first_retry, "status") == "open"
    assert estate.alerts(retried_once) == estate.alerts(first_retry) == []


@continuous
def redeployed_stream(log):
    log.start(at("08:00")).state(at("08:01"), "RUNNING").state(at("11:00"), "CANCELED")
    log.start(at("11:00:10"), "SETTINGS_CHANGE").state(at("11:01"), "RUNNING")


@continuous
def stopped_stream(log):
    log.start(at("08:00")).state(at("08:01"), "RUNNING").state(at("11:00"), "CANCELED")


@continuous
def restarting_stream(log):
    log.start(at("08:00")).state(at("08:01"), "RUNNING").state(at("11:59:55"), "CANCELED")


def test_a_restart_is_no_failure_and_a_stop_is_down(estate):
    assert estate.one("error_rates", redeployed_stream, "updates_ended failure_rate", event_hour=at("11:00")) == (
        1,
        None,
    )
    assert [estate.one("run_health", log, "health") for log in (redeployed_stream, stopped_stream)] == [
        "healthy",
        "down",
    ]
    assert estate.alerts(stopped_stream) == [("pipeline_down", "page")]
    assert estate.alerts(redeployed_stream) == estate.alerts(restarting_stream) == []


@scenario
def long_triggered_run(log):
    usual_runs(log, "06:00", "07:00", "08:00")
    log.start(at("09:00")).state(at("09:01"), "RUNNING")


@continuous
def long_continuous_run(log):
    usual_runs(log, "06:00", "07:00", "08:00")
    log.start(at("09:00")).state(at("09:01"), "RUNNING")


@continuous
def never_starts(log):
    log.start(at("11:00")).state(at("11:00:01"), "WAITING_FOR_RESOURCES")


def test_only_a_run_that_should_have_ended_or_started_is_stuck(estate):
    found = [estate.one("run_health", log, "health") for log in (long_triggered_run, long_continuous_run, never_starts)]
    assert found == ["stuck", "healthy", "stuck"]
    assert estate.one("alerts", long_triggered_run, "rule observed_value threshold") == ("stuck", 3 * 3600, 3600)


@scenario
def late_pipeline(log):
    log.settings["expected_interval_minutes"] = 60
    usual_runs(log, "07:50")


@scenario
def unseen_pipeline(log):
    log.settings["expected_interval_minutes"] = 60


def test_a_pipeline_is_overdue_even_without_events(estate):
    for log in (late_pipeline, unseen_pipeline):
        assert estate.one("run_health", log, "health") == "overdue"
        assert estate.alerts(log) == [("overdue", "page")]
    assert estate.one("alerts", late_pipeline, "since") == at("09:30")
    assert estate.rows("settings_problems", pipeline_key=unseen_pipeline.id)


@scenario
def evolving_errors(log):
    usual_runs(log, "11:00")
    for _ in range(20):
        log.emit(at("11:30"), "stream_progress", level="ERROR", maturity="EVOLVING")
    log.emit(at("11:40"), "update_progress", {"state": "FAILED"}, level="ERROR", maturity="EVOLVING", update_id="u")


def test_evolving_errors_are_counted_and_raise_nothing(estate):
    assert estate.one("error_rates", evolving_errors, "error_count is_spike") == (21, True)
    assert (estate.one("run_health", evolving_errors, "health"), estate.alerts(evolving_errors)) == ("healthy", [])


@scenario
def always_noisy(log):
    for hour in range(12):
        for _ in range(6):
            log.emit(at(f"{hour:02}:30"), "hook_progress", level="ERROR")


@scenario
def noisy_once_before(log):
    for day, errors in ((-6, 24), (0, 8)):
        for _ in range(errors):
            log.emit(at("11:30") + timedelta(days=day), "hook_progress", level="ERROR")


def test_a_spike_is_judged_against_the_past_week_with_quiet_hours_as_zero(estate):
    assert estate.one("error_rates", always_noisy, "usual_errors is_spike", event_hour=at("11:00")) == (6, False)
    # 24 errors in one of 144 hours: a mean of 1/6 and a deviation of 1.99, so the bar is 7.
    assert estate.one("error_rates", noisy_once_before, "spike_threshold is_spike", event_hour=at("11:00")) == (7, True)


@scenario
def canceled_retry(log):
    log.start(at("10:00")).state(at("10:02"), "FAILED")
    log.start(at("10:03"), "RETRY_ON_FAILURE").state(at("10:04"), "CANCELED")


def test_a_cancellation_does_not_mend_a_failure(estate):
    assert estate.one("run_health", canceled_retry, "health last_outcome") == ("failing", "CANCELED")


@scenario
def muted(log):
    log.settings["muted_until"] = "2026-03-12 12:30"
    log.start(at("10:00")).state(at("10:02"), "FAILED")


@scenario
def unmuted(log):
    log.settings["muted_until"] = "2026-03-12 11:30"
    log.start(at("10:00")).state(at("10:02"), "FAILED")


@continuous
def retired(log):
    log.settings["retired"] = "TRUE"
    log.start(at("10:00")).state(at("10:02"), "FAILED")


@scenario(development=True)
def in_development(log):
    log.start(at("10:00")).state(at("10:02"), "FAILED")


def test_muted_retired_and_development_pipelines_do_not_page(estate):
    found = [estate.alerts(log) for log in (muted, unmuted, retired, in_development)]
    assert found == [[], [("update_failed", "page")], [], [("update_failed", "ticket")]]
