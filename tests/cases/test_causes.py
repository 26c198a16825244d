"""A page names the right cause."""

from tests.cases.stories import DENIED, GOLD, NO_COLUMN, SILVER, ago, fail, running, succeed, verdict
from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.log import Flow, minutes

LAUNCH = [("ClusterException", "[CLUSTER_LAUNCH_FAILURE] No instances.")]


@scenario
def cause_that_changed(log):
    log.start(at("06:00")).state(at("06:01"), "FAILED", LAUNCH)
    for attempt in range(11):
        fail(log, at("06:10") + minutes(20 * attempt), exceptions=DENIED)
    log.start(at("10:00")).state(at("10:01"), "FAILED")


def test_the_cause_is_the_latest_with_the_first_as_context(estate):
    found = estate.one("incidents", cause_that_changed, "error_class first_error_class attempts")
    assert found == ("PERMISSION_DENIED", "CLUSTER_LAUNCH_FAILURE", 13)
    assert estate.one("alerts", cause_that_changed, "reason") == (
        "Failed 13 times in flow gold: [PERMISSION_DENIED] No access."
        " It first failed with: [CLUSTER_LAUNCH_FAILURE] No instances."
    )


def victim_first(log, gold, message):
    update = log.start(at("10:00"))
    update.define(at("10:00"), SILVER, gold)
    update.progress(at("10:01:00"), gold, "FAILED", exceptions=[("AnalysisException", message)])
    update.progress(at("10:01:01"), SILVER, "FAILED", exceptions=NO_COLUMN)
    update.state(at("10:02"), "FAILED")


@scenario
def victim_by_its_words(log):
    victim_first(log, GOLD, "Failed to resolve flow due to upstream failure: 'gold'.")


@scenario
def victim_by_its_inputs(log):
    victim_first(log, Flow("gold", GOLD.table, inputs=("silver",)), "Cannot read the dataset.")


def test_the_flow_to_blame_is_not_one_whose_input_failed(estate):
    for log in (victim_by_its_words, victim_by_its_inputs):
        assert estate.one("incidents", log, "failed_flow error_class") == ("silver", "UNRESOLVED_COLUMN")
        assert estate.one("alerts", log, "table_name") == SILVER.table


def python_bug(log, last_lines):
    frames = '  File "/Workspace/etl/clean.py", line 12, in step\n    return parse(row)\n' * 20
    update = running(log, ago(days=1))
    event = update.progress(ago(hours=23), GOLD, "FAILED", exceptions=[("PythonException", "")])
    message = f"Traceback (most recent call last):\n{frames}{last_lines}"
    event["error"]["exceptions"][0].update(message=message, error_class="PYTHON.EXCEPTION", sql_state="P0001")
    update.state(ago(hours=23), "FAILED")


@scenario
def key_error(log):
    python_bug(log, "KeyError: 'region'\n")


@scenario
def error_with_a_hint(log):
    python_bug(log, "etl.errors.FeedError: The feed is empty.\r\nAsk its publisher.")


@scenario
def error_of_any_name(log):
    python_bug(log, "BadConfig: no url\n\n")


def test_a_tracebacks_cause_is_the_line_that_names_the_error(estate):
    found = [estate.one("incidents", log, "root_cause") for log in (key_error, error_with_a_hint, error_of_any_name)]
    assert found == ["KeyError: 'region'", "etl.errors.FeedError: The feed is empty.", "BadConfig: no url"]
    assert estate.one("alerts", key_error, "reason") == "Failed in flow gold: KeyError: 'region'."
    assert estate.one("run_health", key_error, "health_reason") == "An update failed: KeyError: 'region'"


def test_a_generic_class_stays_in_the_log(estate):
    events = estate.rows("all_pipelines_event_log", _source_pipeline=key_error.name)
    (exception,) = (exception for event in events if event["error"] for exception in event["error"]["exceptions"])
    assert (exception["error_class"], exception["sql_state"]) == ("PYTHON.EXCEPTION", "P0001")


@scenario
def restart_after_a_failure(log):
    fail(log, at("11:40"))
    running(log, at("11:41:02"), "SCHEMA_CHANGE")


@scenario
def restart_after_a_cancellation(log):
    update = running(log, at("11:40"))
    update.progress(at("11:41"), GOLD, "FAILED", exceptions=NO_COLUMN)
    update.state(at("11:41"), "CANCELED")
    running(log, at("11:41:02"), "SCHEMA_CHANGE")


def test_a_restart_for_a_schema_change_has_the_grace_of_a_retry(estate):
    assert estate.alerts(restart_after_a_failure) == estate.alerts(restart_after_a_cancellation) == []


def cancel(log, cause, *times):
    succeed(log, at("05:00"))
    for time in times:
        running(log, at(time)).state(at(time) + minutes(30), "CANCELED", cancellation_cause=cause)


@scenario
def timed_out(log):
    cancel(log, "WORKFLOW_CANCELLATION", "08:00", "09:00", "10:00")


@scenario
def timed_out_once(log):
    cancel(log, "WORKFLOW_CANCELLATION", "10:00")


@scenario
def canceled_by_a_person(log):
    cancel(log, "USER_ACTION", "08:00", "09:00", "10:00")


def test_runs_that_a_job_keeps_canceling_are_a_ticket_with_the_cause(estate):
    assert verdict(estate, timed_out) == ("degraded", ("updates_canceled", "ticket"))
    for log in (timed_out, timed_out_once):
        assert "WORKFLOW_CANCELLATION" in estate.one("run_health", log, "health_reason")
    found = [estate.one("run_health", log, "success_rate") for log in (timed_out, timed_out_once, canceled_by_a_person)]
    assert found == [0.25, 0.5, 1]
    assert verdict(estate, timed_out_once) == verdict(estate, canceled_by_a_person) == ("healthy",)
