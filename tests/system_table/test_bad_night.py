"""Who is woken in the region's bad night. Every table is simulated."""

from tests.cases.stories import ago, verdict
from tests.support.project import at
from tests.system_table import bad_night as case

PAGE = [("update_failed", "page")]


def alert(region, log, **equal_to):
    (row,) = region.rows("alerts", log, **equal_to)
    return row


def pages(region, *logs):
    return [row for log in logs for row in region.rows("alerts", log, severity="page")]


def causes(region, *logs):
    return {row["caused_by"] for log in logs for row in region.rows("alerts", log, severity="ticket")}


def test_non_production_and_ticket_tiers_wake_nobody(region):
    logs = (case.developers_copy, case.in_staging, case.tagged_by_job, case.of_a_ticket_tier, case.late_in_staging)
    found = [region.one("alerts", log, "severity environment") for log in logs]
    assert found == [("ticket", name) for name in ("dev", "Staging", "dev", None, "uat")]
    assert region.one("run_health", case.in_staging, "health environment") == ("failing", "Staging")


def test_what_cannot_be_placed_is_production(region):
    logs = (case.named_like_a_copy, case.unplaced, case.untagged, case.set_to_production, case.tagged_twice)
    found = [region.one("alerts", log, "severity environment") for log in logs]
    assert found == [("page", name) for name in (None, "preprod", None, "prod", None)]


def test_owner_and_tier_come_from_the_pipelines_tags_and_then_its_jobs(region):
    found = [region.one("run_health", log, "owner tier") for log in (case.tagged_by_job, case.tagged_twice)]
    assert found == [("jobs", "2"), ("own", "2")]


def test_a_pause_is_named_and_pages_for_the_top_tier_once_a_run_is_missed(region):
    for log, severity in ((case.paused_top, "page"), (case.paused_lesser, "ticket")):
        assert verdict(region, log) == ("overdue", ("overdue", severity))
        # Due at 19:00, and a run of 10 minutes has a grace of 30.
        assert alert(region, log)["since"] == ago(hours=16, minutes=30)
        assert alert(region, log)["reason"].endswith(f" Its job {log.name} has been paused since 2026-03-11 18:30 UTC.")
    assert region.alerts(case.paused_in_time) == region.alerts(case.run_from_outside) == []


def test_one_paused_job_is_one_page(region):
    (page,) = pages(region, *case.PAUSED_TOGETHER)
    assert causes(region, *case.PAUSED_TOGETHER) == {page["alert_id"]}
    assert len(page["affected"].split(", ")) == 2


def test_the_top_tier_pages_for_a_missed_rhythm_and_for_a_load_with_no_rows(region):
    assert region.alerts(case.top_without_a_promise) == [("overdue_inferred", "page")]
    assert verdict(region, case.empty_top) == ("degraded", ("empty_load", "page"), ("volume_anomaly", "ticket"))
    page = alert(region, case.empty_top, severity="page")
    assert (page["since"], causes(region, case.empty_top)) == (at("06:00"), {page["alert_id"]})
    assert page["reason"].endswith("Each of the 28 loads before it had some.")
    assert region.alerts(case.empty_lesser) == [("volume_anomaly", "ticket")]
    assert region.alerts(case.empty_at_times) == region.alerts(case.run_twice) == []


def test_one_error_of_one_owner_is_one_page_that_lists_the_rest(region):
    (page,) = pages(region, *case.TOKEN)
    assert (page["pipeline_name"], page["affected"]) == ("leads", "calls, deals")
    assert page["first_step"].startswith("Renew the credential")
    assert causes(region, *case.TOKEN) == {page["alert_id"]}


def test_one_error_does_not_reach_past_twelve_hours_to_other_owners_or_up_the_tiers(region):
    for log in (case.a_day_later, case.of_another_owner, *case.UNOWNED, case.higher_later):
        assert region.alerts(log) == PAGE, log.name
    # Both are new to this build, so the page that must go out stands for the other.
    assert causes(region, case.lower_first) == {alert(region, case.higher_later)["alert_id"]}


def test_a_second_retry_is_waited_for_only_where_the_error_may_pass(region):
    assert (region.alerts(case.passing_error), region.alerts(case.lasting_error)) == ([], PAGE)


def test_a_storm_is_one_outage_whatever_its_texts(region):
    (outage_id,) = causes(region, *case.STORM)
    assert pages(region, *case.STORM) == []
    page = alert(region, None, alert_id=outage_id)
    assert (page["rule"], page["severity"], page["since"], page["owner"]) == ("outage", "page", at("09:41"), None)
    assert page["affected"].split(", ") == [log.name for log in case.STORM]
    assert page["reason"].startswith("25 pipelines have failed together, most often with: ")


def test_a_storm_takes_in_no_fault_of_one_pipeline_or_one_owner_and_no_copy(region):
    for log in (case.syntax_in_the_storm, case.one_table_in_the_storm, case.revoked_in_the_storm):
        assert region.one("alerts", log, "severity caused_by") == ("page", None), log.name
    before, during = case.older_than_the_storm
    assert causes(region, during) == {alert(region, before)["alert_id"]}
    assert region.one("alerts", case.staging_in_the_storm, "severity caused_by") == ("ticket", None)


def test_after_a_storm_the_outage_lists_what_awaits_a_rerun_and_the_rest_page(region):
    (outage_id,) = causes(region, case.awaits_rerun, case.joined_late)
    page = alert(region, None, alert_id=outage_id)
    assert page["affected"] == "past_05, past_08"
    assert page["reason"].endswith(" It has passed. Awaiting a rerun: 2.")
    assert region.alerts(case.failed_again) == region.alerts(case.top_unmended) == PAGE


def test_a_failed_task_explains_the_rest_of_its_job_until_they_have_had_time_to_run(region):
    (page,) = pages(region, *case.BLOCKED)
    assert (page["rule"], page["affected"]) == ("update_failed", "blocked_gold, blocked_silver")
    assert pages(region, *case.CATCHING_UP) == []
    assert [region.alerts(log) for log in case.CATCHING_UP] == [[], [("overdue", "ticket")], [("overdue", "ticket")]]
    assert [page["rule"] for page in pages(region, *case.LEFT_BEHIND)] == ["overdue"]
    assert region.alerts(case.beside_a_failure) == [("overdue", "page")]


def test_work_under_way_is_named_and_a_persons_is_a_ticket(region):
    assert region.alerts(case.refreshed_by_hand) == [("overdue", "ticket")]
    assert alert(region, case.refreshed_by_hand)["reason"].endswith(
        " A full refresh that a person started has been under way since 2026-03-12 07:30 UTC, and has moved rows."
    )
    assert region.alerts(case.slow_and_hourly) == [("overdue", "page")]
    assert alert(region, case.slow_and_hourly)["reason"].endswith(
        "since 2026-03-12 08:00 UTC, and is reporting progress."
    )
    assert region.alerts(case.idle_source) == [("overdue", "ticket")]


def test_a_length_that_a_like_run_has_completed_in_is_not_stuck(region):
    assert verdict(region, case.month_end) == ("healthy",)
    assert region.one("alerts", case.past_the_longest, "rule severity since") == ("stuck", "page", at("11:40"))


def test_silence_after_a_failure_tells_of_the_failure(region):
    page = alert(region, case.failed_by_hand_then_silent)
    assert (page["rule"], page["severity"]) == ("overdue", "page")
    assert "No such key as sku." in page["reason"]


def test_a_gateway_whose_flows_all_fail_is_one_page_that_keeps_the_cause(region):
    (page,) = pages(region, case.lost_gateway, case.starved)
    assert (page["table_name"], page["affected"]) == (
        "main.erp.items",
        "lost_ingestion, main.erp.orders, main.erp.parts",
    )
    assert "the login was refused" in page["reason"]
    assert causes(region, case.lost_gateway) == {page["alert_id"]}
    assert verdict(region, case.starved) == ("degraded",)


def test_a_failed_table_hides_neither_another_error_nor_a_later_death(region):
    assert region.alerts(case.two_errors) == [("table_failed", "page")] * 2
    assert region.alerts(case.died_later) == [("gateway_down", "page")]


def test_a_table_that_the_gateway_skips_explains_the_run_that_waits_for_it(region):
    (page,) = pages(region, case.skipping, case.waiting)
    assert region.one("alerts", case.waiting, "rule caused_by") == ("stuck", page["alert_id"])


def test_a_broken_gateway_explains_its_own_partners_lag_and_not_its_namesakes(region):
    (broken, behind_it), (_, other) = case.NAMESAKES
    assert region.one("alerts", behind_it, "rule caused_by") == ("lag", alert(region, broken)["alert_id"])
    assert region.alerts(other) == [("lag", "page")]
