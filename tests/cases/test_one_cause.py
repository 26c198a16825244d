"""One cause is one page, across pipelines and over time."""

from tests.cases.stories import DENIED, ago, bare_runs, fail, running, verdict
from tests.support.estate import SCENARIOS, scenario
from tests.support.project import NOW, at
from tools.simulator.log import Log, minutes


def pipelines(name, count, **settings):
    logs = [Log(f"{name}_{letter}") for letter in "abcdefgh"[:count]]
    for log in logs:
        log.settings = settings
    SCENARIOS.extend(logs)
    return logs


def fail_to_launch(log, start, cloud_error):
    message = f"Failed to launch cluster {log.id[:13]}7 for {log.name}: {cloud_error}."
    log.start(start).state(start + minutes(4), "FAILED", [("ClusterLaunchException", message)])


def alert(estate, log):
    (row,) = estate.rows("alerts", log)
    return row


def outage(estate, log):
    (row,) = estate.rows("alerts", alert_id=alert(estate, log)["caused_by"])
    return row


def overdue_reader(name, depends_on, last_success="09:00"):
    (log,) = pipelines(name, 1, depends_on=depends_on, expected_interval_minutes=60)
    bare_runs(log, [at(last_success)])
    return log


# Six are hit ten minutes apart. The first has recovered, and a seventh fails alike much later.
*HIT, LATECOMER = pipelines("hit", 7, owner="platform")
for index, each in enumerate(HIT):
    fail_to_launch(each, at("09:00") + minutes(10 * index), "no capacity in the zone")
bare_runs(HIT[0], [at("11:00")])
fail_to_launch(LATECOMER, at("11:00"), "no capacity in the zone")
BELOW_THE_OUTAGE = overdue_reader("below_outage", HIT[1].name)

# Their names are words of the error.
NAMED_LIKE_THE_ERROR = [Log(name) for name in ("cloud", "provider", "refused", "request", "untouched")]
SCENARIOS.extend(NAMED_LIKE_THE_ERROR)
for each in NAMED_LIKE_THE_ERROR:
    error = f"The cloud provider refused the request for {len(each.name)} cores of '{each.name}'."
    each.start(at("09:00")).state(at("09:04"), "FAILED", [("QuotaException", error)])

FOUR = pipelines("four", 4)
for each in FOUR:
    fail_to_launch(each, at("09:00"), "the image is withdrawn")

# Each has enough errors for a spike.
*RECOVERED, STILL_BROKEN = pipelines("recovered", 6)
for each in [*RECOVERED, STILL_BROKEN]:
    bare_runs(each, [ago(days=2)])
    for attempt in range(6):
        fail_to_launch(each, at("11:00") + minutes(5 * attempt), "the subnet is full")
for each in RECOVERED:
    bare_runs(each, [at("11:40")])

ONE_CLASS = pipelines("own_column", 5)
for each, column in zip(ONE_CLASS, ["s3_key", "ga4_id", "total_v2", "line1", "line2"], strict=True):
    fail(each, at("10:00"), exceptions=[("AnalysisException", f"[UNRESOLVED_COLUMN] No column `{column}`.")])


def test_five_pipelines_with_one_error_are_one_page_and_a_ticket_each(estate):
    page = outage(estate, HIT[1])
    assert (page["rule"], page["severity"], page["owner"], page["since"]) == ("outage", "page", "platform", at("09:04"))
    assert (page["observed_value"], page["affected"]) == (5, "hit_b, hit_c, hit_d, hit_e, hit_f")
    assert "no capacity in the zone" in page["reason"]
    assert page["first_step"].startswith("Read the event log of the cluster.")
    for log in HIT[1:]:
        assert verdict(estate, log) == ("failing", ("update_failed", "ticket"))
        assert outage(estate, log) == page
    assert outage(estate, BELOW_THE_OUTAGE) == page
    assert outage(estate, NAMED_LIKE_THE_ERROR[0])["observed_value"] == 5


def test_the_outages_are_those_that_paged(estate):
    pages = estate.pick("alert_history", None, "alert_id", rule="outage")
    assert estate.pick("outages", None, "outage_id") == pages
    columns = "error_class started_at last_error_at pipeline_count error_count pipeline_names"
    found = estate.one("outages", None, columns, outage_id=outage(estate, HIT[1])["alert_id"])
    assert found == ("ClusterLaunchException", at("09:04"), at("09:54"), 6, 6, ", ".join(log.name for log in HIT))


def test_too_few_a_latecomer_and_errors_that_only_share_a_class_page_for_themselves(estate):
    for log in [*FOUR, LATECOMER, *ONE_CLASS]:
        assert (estate.alerts(log), alert(estate, log)["caused_by"]) == ([("update_failed", "page")], None), log.name


def test_after_an_outage_nothing_is_left_but_the_pipeline_that_stays_broken(estate):
    assert [verdict(estate, log) for log in RECOVERED] == [("healthy",)] * 5
    assert estate.alerts(STILL_BROKEN) == [("update_failed", "page")]


@scenario
def broken_source(log):
    bare_runs(log, [at("08:30")])
    fail(log, at("09:30"), exceptions=DENIED)


READER = overdue_reader("reader", "Broken_Source")
READER_BY_ID = overdue_reader("reader_by_id", f"no_such_pipeline; {broken_source.id}")
(BETWEEN,) = pipelines("between", 1, depends_on=READER.name)
bare_runs(BETWEEN, [at("09:00")])
FAR_READER = overdue_reader("far_reader", BETWEEN.name)
OVERDUE_BEFORE = overdue_reader("overdue_before", "broken_source", last_success="06:00")
RAN_WITHOUT_IT = overdue_reader("ran_without_it", "long_broken_source", last_success="10:00")
OWN_FAULT, *NO_INPUT = pipelines("failing_reader", 6, depends_on="broken_source")
fail(OWN_FAULT, at("10:00"), exceptions=[("ZeroDivisionError", "division by zero")])
for each in NO_INPUT:
    fail(each, at("10:00"), exceptions=[("AnalysisException", "[TABLE_OR_VIEW_NOT_FOUND] No table `daily`.")])
CYCLE = [overdue_reader("hen", "egg_a"), overdue_reader("egg", "hen_a")]


@scenario
def mended_source(log):
    fail(log, at("09:30"), exceptions=DENIED)
    running(log, at("10:10")).state(at("10:20"), "COMPLETED")


@scenario
def muted_source(log):
    log.settings = {"muted_until": "2026-04-01"}
    fail(log, at("09:30"), exceptions=[("IOException", "The volume is offline.")])


@scenario
def long_broken_source(log):
    fail(log, at("02:00"), exceptions=[("IOException", "The share is gone.")])


@scenario
def overdue_and_then_failed(log):
    bare_runs(log, [at("08:00")])
    fail(log, at("11:30"), exceptions=[("IOException", "The export is empty.")])


STILL_WAITING = overdue_reader("still_waiting", "overdue_and_then_failed")
UNEXPLAINED = [overdue_reader("after_mending", "mended_source"), overdue_reader("below_muted", "muted_source")]


def test_an_upstream_failure_is_one_page_that_lists_what_is_affected(estate):
    page = alert(estate, broken_source)
    assert (page["severity"], page["first_step"][:25]) == ("page", "Grant the run-as identity")
    below = [READER, READER_BY_ID, BETWEEN, FAR_READER, OVERDUE_BEFORE, OWN_FAULT, *NO_INPUT]
    assert page["affected"].split(", ") == sorted(log.name for log in below)
    for log in (READER, READER_BY_ID, FAR_READER, *NO_INPUT):
        assert estate.one("alerts", log, "severity caused_by") == ("ticket", page["alert_id"]), log.name
    assert alert(estate, FAR_READER)["reason"].endswith(" It follows update_failed on broken_source, upstream.")
    assert alert(estate, STILL_WAITING)["caused_by"] == alert(estate, overdue_and_then_failed)["alert_id"]
    (problem,) = estate.rows("settings_problems", pipeline_key=READER_BY_ID.id)
    assert "depends_on names no_such_pipeline," in problem["problem"]


def test_a_fault_is_not_hidden_by_a_cause_that_is_later_mended_muted_or_not_its_own(estate):
    for log in (OVERDUE_BEFORE, RAN_WITHOUT_IT, OWN_FAULT, *UNEXPLAINED):
        assert estate.one("alerts", log, "severity caused_by") == ("page", None), log.name
    assert sorted(alert(estate, log)["severity"] for log in CYCLE) == ["page", "ticket"]


def by_turns(log, first, last, recovery="JOB_TASK", error="The lock is held."):
    start = first
    while start <= last:
        log.start(start).state(start + minutes(1), "FAILED", [("LockException", error)])
        if start + minutes(25) <= NOW:
            bare_runs(log, [start + minutes(20)], recovery, length=5)
        start += minutes(40)


@scenario
def flapping(log):
    by_turns(log, at("00:10"), at("11:30"))


@scenario
def flapping_and_failing_now(log):
    by_turns(log, at("10:30"), at("11:10"), error="The driver is out of memory.")
    fail(log, at("11:50"))


@scenario
def always_mended_by_a_retry(log):
    by_turns(log, at("10:10"), at("11:30"), recovery="RETRY_ON_FAILURE")


@scenario
def failed_twice(log):
    by_turns(log, at("10:50"), at("11:30"), error="The lease is lost.")


@scenario
def flapped_and_calmed(log):
    by_turns(log, at("07:30"), at("08:50"), error="The lease is lost.")


@scenario
def flapped_and_stays_broken(log):
    by_turns(log, at("06:50"), at("07:30"), error="The lease is lost.")
    fail(log, at("08:10"))


FLAPPING_TOGETHER = pipelines("together", 5)
for index, each in enumerate(FLAPPING_TOGETHER):
    by_turns(each, at("09:00") + minutes(8 * index), NOW - minutes(2), error="The metastore is busy.")


def test_failing_and_recovering_by_turns_is_one_alert(estate):
    assert verdict(estate, flapping) == ("degraded", ("flapping", "page"))
    assert estate.one("alerts", flapping, "since observed_value") == (at("00:11"), 18)
    assert "The lock is held." in alert(estate, flapping)["reason"]
    assert verdict(estate, flapping_and_failing_now) == ("failing", ("flapping", "page"))
    assert alert(estate, flapping_and_failing_now)["first_step"].startswith("A column in the query is gone")
    assert estate.alerts(always_mended_by_a_retry) == [("flapping", "ticket")]
    assert {outage(estate, log)["observed_value"] for log in FLAPPING_TOGETHER} == {5}


def test_flapping_needs_three_incidents_and_ends_either_way(estate):
    assert verdict(estate, failed_twice) == verdict(estate, flapped_and_calmed) == ("healthy",)
    assert estate.alerts(flapped_and_stays_broken) == [("update_failed", "page")]
