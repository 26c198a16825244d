"""The system table as it is: late, at times stopped, bare, and shared by workspaces. Every table is simulated."""

from tests.cases.stories import verdict
from tests.support.project import at
from tests.system_table import region as case

HEALTHY = ("healthy",)
FAILING, OVERDUE = ("failing", ("update_failed", "page")), ("overdue", ("overdue", "page"))
GATEWAY_DOWN, DOWN = (("down", (rule, "page")) for rule in ("gateway_down", "pipeline_down"))


def verdicts(region, *logs):
    return [verdict(region, log) for log in logs]


def test_the_lag_is_no_silence_and_hides_no_fault(region):
    assert verdicts(region, case.sound_gateway, case.dead_gateway, case.just_failed) == [HEALTHY, GATEWAY_DOWN, FAILING]
    assert region.one("run_health", case.sound_gateway, "observed_until") == at("11:50")
    assert region.pick("table_progress", case.sound_gateway, "status") == ["idle"]


def test_a_pipeline_whose_own_log_is_read_too_has_no_lag(region):
    assert verdict(region, case.also_published) == GATEWAY_DOWN


def test_a_feed_that_stops_is_one_page_and_open_alerts_stay(region):
    late = sorted((row["reason"].split(". ")[0], row["severity"]) for row in region.rows("alerts", rule="source_late"))
    assert late == [
        ("Source stopped has no event after 2026-03-12 09:15 UTC", "page"),
        ("Source stopped_batches has no event after 2026-03-12 08:10 UTC", "page"),
    ]
    cut_off = case.cut_off_gateways + case.cut_off_batches + case.batches_alone + case.briefly_cut_off
    assert set(verdicts(region, *cut_off)) == {HEALTHY}
    assert verdicts(region, case.failed_before, case.down_before) == [FAILING, GATEWAY_DOWN]


def test_a_quiet_account_and_a_lone_gateway_are_judged_by_the_clock(region):
    assert verdicts(region, case.nightly, case.missed_night, case.lone_gateway) == [HEALTHY, OVERDUE, GATEWAY_DOWN]


def test_a_deleted_pipeline_is_retired_and_a_long_dead_one_is_a_ticket(region):
    assert region.one("run_health", case.deleted, "is_retired deleted_at") == (True, at("09:00"))
    assert verdicts(region, case.deleted, case.to_be_deleted, case.original) == [HEALTHY, FAILING, FAILING]
    assert region.alerts(case.long_dead) == [("update_failed", "ticket")]


def test_mode_and_name_come_from_the_inventory(region):
    assert verdicts(region, case.stopped_stream, case.slowed_gateway) == [DOWN, HEALTHY]
    assert region.alerts(case.in_development) == [("update_failed", "ticket")]
    found = region.one("events_summary", case.stopped_stream, "pipeline_name is_continuous compute_type")
    assert found == ("stopped_stream", True, "Serverless")
    assert "hunter2" not in str(region.rows("stg_lakeflow__inventory"))


def test_the_newest_tags_give_owner_and_tier_under_the_settings(region):
    assert region.one("alerts", case.renamed, "pipeline_name owner tier") == ("it's {{ new }}", "o'neil", "2")
    assert region.one("run_health", case.owned_in_settings, "owner tier") == ("set", "3")


def test_namesakes_have_their_own_workspace_link_and_settings(region):
    def link(site, log, query=""):
        return f"https://{site}.example.com/pipelines/{log.id}/updates/{next(iter(log.truth.updates))}{query}"

    one, two, three, muted = case.ORDERS
    assert [region.pick("alerts", log, "workspace_id owner tier link") for log in case.ORDERS] == [
        [("4100000001", "anywhere", None, link("one", one))],
        [("4100000002", "second", None, link("two", two))],
        [("4100000003", "anywhere", "9", link("home", three, "?o=4100000003"))],
        [],
    ]
    assert region.one("run_health", muted, "workspace_id health") == ("4100000004", "failing")
    assert region.one("events_summary", case.unlisted, "workspace_id pipeline_name") == ("4100000002", None)
    assert region.pick("alerts", None, "pipeline_name rule", workspace_id="4100000009") == [("orders", "overdue")]


def test_a_missed_run_of_a_job_pages_with_no_settings(region):
    assert verdicts(region, case.on_time, case.missed, case.periodic) == [HEALTHY, OVERDUE, OVERDUE]
    assert region.one("alerts", case.missed, "reason") == (
        "No success since a run was due at 2026-03-12 06:00 UTC; "
        "its schedule is 0 0 7 * * ? in Europe/Berlin, by job missed."
    )
    assert region.one("run_health", case.periodic, "job_id expected_interval_seconds") == ("periodic", 7200)


def test_nothing_is_due_of_a_deleted_job_before_a_change_or_against_the_settings(region):
    logs = (case.job_deleted, case.resumed, case.rescheduled, case.promised)
    assert verdicts(region, *logs) == [HEALTHY] * 4
    assert region.alerts(case.paused) == [("overdue", "ticket")]
    assert region.one("run_health", case.rescheduled, "next_due_at") == at("12:00")


def test_an_unknown_trigger_leaves_inference(region):
    assert region.alerts(case.unknown_trigger) == [("overdue_inferred", "ticket")]


def test_a_rare_job_pages_and_one_that_was_given_up_does_not(region):
    found = [region.alerts(log) for log in (case.monthly, case.abandoned, case.beyond_the_timeline)]
    assert found == [[("overdue", "page")], [("overdue", "ticket")], []]


def test_the_grace_allows_for_how_long_the_job_takes_to_reach_the_pipeline(region):
    logs = (case.behind_other_tasks, case.on_some_runs, case.later_than_usual)
    assert verdicts(region, *logs) == [HEALTHY, HEALTHY, OVERDUE]
    # Due at 10:00. The wait of 20 minutes and the run of 10 count 1.5 times, and the margin is 15.
    assert region.one("alerts", case.later_than_usual, "since") == at("11:00")


def test_of_several_jobs_it_is_held_to_the_one_that_runs_it_most_unless_it_has_moved(region):
    found = [region.one("run_health", log, "job_id health") for log in (case.two_jobs, case.moved)]
    assert found == [("two_jobs", "overdue"), ("moved_to", "healthy")]


def test_a_continuous_job_makes_its_pipeline_continuous_unless_it_completes(region):
    logs = (case.under_continuous_job, case.stopped_under_continuous_job, case.looped)
    assert verdicts(region, *logs) == [HEALTHY, DOWN, HEALTHY]


def test_service_levels_follow_a_jobs_trigger_from_when_it_applies_and_end_with_a_deletion(region):
    def today(log, columns="runs_due runs_met minutes_unavailable"):
        return region.one("service_levels", log, columns, service_date=at("12:00").date())

    # The clock is at 11:50, and a run of 10 minutes has a grace of 30.
    assert [today(log) for log in (case.on_time, case.missed, case.resumed)] == [(1, 1, 0), (1, 0, 320), (1, 0, 320)]
    assert region.pick("service_levels", case.resumed, "runs_due") == [0, 1, 1, 1]
    assert today(case.deleted, "minutes_observed minutes_unavailable") == (60, 59)


def test_only_what_cannot_apply_is_a_problem(region):
    problems = {row["pipeline_key"]: row["problem"] for row in region.rows("settings_problems")}
    assert problems.keys() == {"orders", case.unreadable_cron.id}
    assert "in workspace 4100000009" in problems["orders"]
    assert "Its hour is 25" in problems[case.unreadable_cron.id]


def test_an_inventory_that_is_lost_is_a_warning_and_its_last_reading_applies(region):
    project = region.project
    # The estate keeps these rows for the other tests.
    region.rows("settings_problems")
    before = sorted(map(repr, project.rows("stg_lakeflow__inventory", problem=None)))
    project.query(f"drop table {project.raw}.pipelines")
    project.run("+stg_lakeflow__inventory")
    assert sorted(map(repr, project.rows("stg_lakeflow__inventory", problem=None))) == before
    (problem,) = [row["problem"] for row in project.rows("settings_problems", pipeline_key=None)]
    assert f"Grant SELECT on {project.raw}.pipelines, or set lakeflow_pipelines_table to false" in problem
