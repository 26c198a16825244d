"""People at work are not paged, and pipelines end."""

from tests.cases.stories import ago, fail, running, succeed, verdict
from tests.support.estate import SCENARIOS, scenario
from tests.support.project import at
from tools.simulator.log import Log

in_development = scenario(development=True)
TICKET, PAGE = (("failing", ("update_failed", severity)) for severity in ("ticket", "page"))


@scenario
def failed_by_hand(log):
    log.settings["tier"] = 1
    fail(log, at("10:00"), "USER_ACTION")
    fail(log, at("10:02"), "RETRY_ON_FAILURE")


@scenario
def job_failed_and_then_a_person(log):
    fail(log, at("09:00"))
    fail(log, at("10:00"), "USER_ACTION")


@in_development
def left_in_development(log):
    log.settings["tier"] = 1
    fail(log, at("10:00"))


@scenario
def overdue_after_a_trial(log):
    log.settings["expected_interval_minutes"] = 60
    succeed(log, at("06:00"))
    log.config["development"] = True
    running(log, at("09:00"), "USER_ACTION").state(at("09:05"), "CANCELED")


def test_a_run_by_hand_is_a_ticket_and_a_jobs_run_of_a_tiered_pipeline_pages_in_any_mode(estate):
    found = [verdict(estate, log) for log in (failed_by_hand, job_failed_and_then_a_person, left_in_development)]
    assert found == [TICKET, PAGE, PAGE]
    assert verdict(estate, overdue_after_a_trial) == ("overdue", ("overdue", "page"))


@scenario
def long_dead(log):
    fail(log, ago(days=300))


@scenario
def long_dead_and_owned(log):
    log.settings["owner"] = "finance-data"
    fail(log, ago(days=300))


def test_a_dormant_pipeline_pages_only_if_the_settings_name_it(estate):
    assert [verdict(estate, log) for log in (long_dead, long_dead_and_owned)] == [TICKET, PAGE]
    assert estate.pick("run_health", long_dead, "is_dormant") == [True]


def namesakes(name, *workspaces):
    """Pipelines of one name, each of which first runs a day after the one before. All but the last fail."""
    logs = [Log(name, key=str(index)) for index in range(len(workspaces))]
    for index, log in enumerate(logs[:-1]):
        fail(log, ago(days=len(logs) - index))
    succeed(logs[-1], at("11:30"))
    for log, workspace in zip(logs, workspaces, strict=True):
        for event in log.events:
            event["origin"]["org_id"] = workspace
    SCENARIOS.extend(logs)
    return logs


REDEPLOYED = namesakes("redeployed", 1, 1, 1)
REDEPLOYED[0].settings.update(pipeline_id=None, pipeline_name="redeployed", expected_interval_minutes=60)
NEIGHBOURS = namesakes("in_two_workspaces", 1, 2)
SIDE_BY_SIDE = namesakes("side_by_side", None, None)
fail(SIDE_BY_SIDE[0], at("11:45"))
REAL, COPY = Log("copied"), Log("copied", key="copy", development=True)
fail(REAL, at("06:00"))
succeed(COPY, at("11:00"), "USER_ACTION")
SCENARIOS.extend([REAL, COPY])


def test_only_the_live_id_of_a_name_is_watched_and_history_is_kept(estate):
    live = REDEPLOYED[-1].id
    found = [estate.one("run_health", log, "is_retired superseded_by") for log in REDEPLOYED]
    assert found == [(True, live), (True, live), (False, None)]
    assert [verdict(estate, log) for log in REDEPLOYED] == [("healthy",)] * 3
    assert [len(estate.rows("events_summary", log)) for log in REDEPLOYED] == [1, 1, 1]
    assert estate.one("run_health", REDEPLOYED[-1], "expected_interval_seconds") == 3600


def test_a_namesake_elsewhere_beside_it_or_in_development_silences_nothing(estate):
    assert [verdict(estate, log) for log in (NEIGHBOURS[0], SIDE_BY_SIDE[0], REAL)] == [PAGE] * 3
