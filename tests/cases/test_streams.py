"""Continuous pipelines: crash loops, failed flows and silence."""

from tests.cases.stories import BRONZE, DENIED, GOLD, SILVER, ago, crash, running, succeed, verdict
from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.log import Flow, minutes

continuous = scenario(continuous=True)


@continuous
def crash_loop(log):
    crash(log, ago(hours=16), *(ago(minutes=20 + 25 * back) for back in reversed(range(36))))


@continuous
def loop_that_ended(log):
    crash(log, ago(hours=16), at("08:00"), at("08:20"), at("09:00"))


@continuous
def one_crash(log):
    crash(log, ago(days=2), ago(days=1))


@continuous
def two_unrelated_crashes(log):
    crash(log, ago(days=2), at("04:00"), at("11:00"))


def test_a_crash_loop_is_one_incident_until_it_has_stayed_up_for_twice_its_longest_gap(estate):
    assert estate.one("incidents", crash_loop, "status attempts") == ("open", 36)
    assert verdict(estate, crash_loop) == ("failing", ("update_failed", "page"))
    assert "No access. It has restarted, and must stay up for 50 min." in estate.one("alerts", crash_loop, "reason")
    # Running again at 09:01, and its longest gap was 40 minutes.
    assert estate.one("incidents", loop_that_ended, "attempts resolved_at") == (3, at("10:21"))


def test_a_crash_that_does_not_repeat_is_recovered(estate):
    assert estate.one("incidents", one_crash, "status") == "recovered"
    assert estate.pick("incidents", two_unrelated_crashes, "resolved_at") == [at("04:11"), at("11:11")]
    for log in (one_crash, two_unrelated_crashes, loop_that_ended):
        assert verdict(estate, log) == ("healthy",)


@continuous
def failed_flow(log):
    update = running(log, ago(days=1), flows=(BRONZE, SILVER, GOLD))
    update.progress(at("11:58"), BRONZE, rows={"output": 9})
    update.progress(at("06:00"), SILVER, "FAILED", exceptions=DENIED)
    update.progress(at("06:00"), GOLD, "FAILED", message="Flow 'gold' failed due to upstream failure.")


@continuous
def just_failed_flow(log):
    running(log, ago(days=1)).progress(at("11:57"), GOLD, "FAILED", exceptions=DENIED)


def test_a_failed_flow_pages_with_its_error_once_it_has_had_time_to_restart(estate):
    assert verdict(estate, failed_flow) == ("degraded", ("table_failed", "page"))
    found = estate.one("alerts", failed_flow, "table_name since reason")
    assert found == (SILVER.table, at("06:00"), "[PERMISSION_DENIED] No access.")
    assert verdict(estate, just_failed_flow) == ("degraded",)


@continuous
def looping_flow(log):
    update = running(log, ago(days=1))
    for back in range(9):
        update.progress(ago(minutes=15 + 20 * back), GOLD, "FAILED", exceptions=DENIED)
        update.progress(ago(minutes=14 + 20 * back), GOLD)


@continuous
def flow_that_stumbled(log):
    update = running(log, ago(days=1))
    for time in ("11:52", "11:53", "11:54"):
        update.progress(at(time), GOLD, "FAILED", exceptions=DENIED)
    update.progress(at("11:56"), GOLD, rows={"output": 4})


def test_a_flow_that_keeps_failing_pages_while_it_is_up_and_one_that_stumbled_does_not(estate):
    assert verdict(estate, looping_flow) == ("degraded", ("table_failed", "page"))
    assert estate.one("table_progress", looping_flow, "status failed_at", table_name=GOLD.table) == (
        "failed",
        at("09:05"),
    )
    assert "failed 9 times: [PERMISSION_DENIED]" in estate.one("alerts", looping_flow, "reason")
    assert verdict(estate, flow_that_stumbled) == ("healthy",)


@continuous
def silent_with_interval(log):
    log.settings["expected_interval_minutes"] = 15
    running(log, ago(days=3)).progress(ago(hours=48), GOLD, rows={"output": 1})


@continuous
def silent_without_interval(log):
    running(log, ago(days=3)).progress(ago(hours=48), GOLD, rows={"output": 1})


@continuous
def silent_since_it_failed(log):
    log.settings["expected_interval_minutes"] = 15
    running(log, ago(days=3)).progress(at("06:00"), GOLD, "FAILED", exceptions=DENIED)


@continuous
def one_silent_table(log):
    log.table_settings["gold"] = {"expected_interval_minutes": 30}
    update = running(log, ago(days=3))
    update.progress(at("11:00"), GOLD, metrics={"backlog_bytes": 0})
    update.progress(at("11:59"), BRONZE, rows={"output": 1})


def test_silence_is_a_fault_only_where_an_interval_is_promised(estate):
    assert verdict(estate, silent_with_interval) == ("overdue", ("overdue", "page"))
    assert estate.one("alerts", silent_with_interval, "since") == ago(hours=48) + minutes(15)
    assert verdict(estate, silent_without_interval) == ("healthy",)
    assert verdict(estate, silent_since_it_failed) == ("degraded", ("table_failed", "page"))
    assert estate.one("alerts", one_silent_table, "rule table_name since") == ("table_overdue", GOLD.table, at("11:30"))
    found = estate.one("table_progress", one_silent_table, "last_refreshed_at last_change_at", table_name=GOLD.table)
    assert found == (at("11:00"), None)


def move_rows(update, hours):
    for back in hours:
        update.progress(ago(hours=back), BRONZE, rows={"output": 7})


@scenario
def continuous_job(log):
    succeed(log, ago(days=5))
    move_rows(running(log, ago(days=2)), range(2, 48, 6))


@scenario
def continuous_job_that_failed_once(log):
    move_rows(crash(log, ago(hours=49), ago(days=2)), range(2, 48, 6))


@scenario
def declared_continuous(log):
    log.settings["continuous"] = "yes"
    running(log, ago(hours=8))


@scenario
def scheduled_and_endless(log):
    log.settings["schedule"] = "0 6 * * *"
    move_rows(running(log, ago(hours=30)), [0.1, 10])


def test_a_pipeline_under_a_continuous_job_is_neither_stuck_nor_failing(estate):
    for log in (continuous_job, continuous_job_that_failed_once, declared_continuous):
        assert (*verdict(estate, log), estate.one("run_health", log, "is_continuous")) == ("healthy", True), log.name
    assert estate.one("incidents", continuous_job_that_failed_once, "status") == "recovered"
    assert sorted(estate.pick("events_summary", continuous_job, "is_continuous")) == [False, True]
    assert verdict(estate, scheduled_and_endless) == ("overdue", ("overdue", "page"))


@scenario(kind="INGESTION_GATEWAY")
def stopped_gateway(log):
    update = running(log, ago(days=1), flows=())
    log.stop(at("09:04:50"))
    update.state(at("09:05"), "CANCELED", cancellation_cause="USER_ACTION")


def test_the_page_says_who_stopped_a_gateway_and_when(estate):
    reason = "It was stopped by operator@example.com at 2026-03-12 09:04 UTC, and no update has followed."
    assert estate.one("alerts", stopped_gateway, "rule severity reason") == ("gateway_down", "page", reason)


@scenario(kind="MANAGED_INGESTION", catalog="main", schema="shop")
def connector_names(log):
    update = log.start(at("11:00"))
    for name in ("main_shop_parts_cdc_flow", "main.shop.applier_main_shop_parts_snapshot_flow", "main_shop_notes"):
        update.progress(at("11:01"), Flow(name, ""), "COMPLETED", rows={"upserted": 1})
    update.state(at("11:02"), "COMPLETED")


def test_an_ingestion_flows_name_invents_no_table(estate):
    found = estate.pick("table_progress", connector_names, "table_name flow_count")
    assert found == [("main.shop.main_shop_notes", 1), ("main.shop.parts", 2)]
