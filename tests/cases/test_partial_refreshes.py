"""Updates that run only some tables, and refreshes that write nothing."""

from tests.cases.stories import (
    BRONZE,
    DENIED,
    GOLD,
    SILVER,
    ago,
    bare_runs,
    fail,
    refresh_bronze,
    running,
    succeed,
    verdict,
)
from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.log import minutes


@scenario
def gold_left_broken(log):
    fail(log, at("06:00"))
    refresh_bronze(log, at("07:00"))


@scenario
def gold_mended_alone(log):
    fail(log, at("06:00"))
    refresh_bronze(log, at("07:00"))
    succeed(log, at("08:00"), flows=[GOLD], refresh_selection=["gold"])


@scenario
def gold_removed(log):
    fail(log, at("06:00"))
    update = succeed(log, at("07:00"), flows=[BRONZE], refresh_selection=["bronze"])
    update.progress(at("07:01"), SILVER, "EXCLUDED")


@scenario
def launch_failure_mended(log):
    log.start(at("06:00")).state(at("06:01"), "FAILED", DENIED)
    refresh_bronze(log, at("07:00"))


@scenario
def second_fault_mended_first(log):
    fail(log, at("06:00"))
    fail(log, at("07:00"), flow=BRONZE, exceptions=DENIED)
    refresh_bronze(log, at("08:00"))


def test_an_update_mends_only_what_it_ran(estate):
    assert verdict(estate, gold_left_broken) == ("degraded", ("update_failed", "page"))
    assert estate.pick("table_progress", gold_left_broken, "status") == ["complete", "failed"]
    mended = (gold_mended_alone, gold_removed, launch_failure_mended)
    assert [estate.one("incidents", log, "resolved_at") for log in mended] == [at("08:10"), at("07:10"), at("07:02")]
    assert [verdict(estate, log) for log in mended] == [("healthy",)] * 3
    assert estate.one("incidents", second_fault_mended_first, "status attempts failed_flow") == ("open", 2, "gold")


def nights_and_partials(log, nights):
    for night in nights:
        succeed(log, at("01:00") - minutes(1440 * night), length=90)
    for back in range(4, 48, 2):
        refresh_bronze(log, ago(hours=back * 2 + 0.5))


@scenario
def long_whole_refresh(log):
    nights_and_partials(log, range(4))
    running(log, ago(minutes=70))


@scenario
def hung_partial_refresh(log):
    nights_and_partials(log, range(4))
    running(log, ago(minutes=70), flows=[BRONZE], refresh_selection=["bronze"])


@scenario
def slow_but_moving(log):
    bare_runs(log, [at("06:00"), at("07:00")])
    running(log, at("09:00")).progress(at("11:40"), BRONZE, rows={"output": 1})


@scenario
def first_long_run(log):
    running(log, at("07:00"))


def test_an_update_is_compared_with_its_like_and_is_not_stuck_while_rows_move(estate):
    assert [verdict(estate, log) for log in (long_whole_refresh, slow_but_moving, first_long_run)] == [("healthy",)] * 3
    assert verdict(estate, hung_partial_refresh) == ("stuck", ("stuck", "page"))
    assert estate.one("alerts", hung_partial_refresh, "reason").endswith("it usually takes 2 min.")


@scenario
def whole_refresh_stopped(log):
    nights_and_partials(log, range(8, 14))


@scenario
def promised_table_stopped(log):
    log.table_settings["shop.gold"] = {"schedule": "0 1 * * *", "grace_minutes": 120}
    nights_and_partials(log, range(8, 14))


def test_a_table_that_partial_refreshes_leave_behind_is_a_ticket_or_with_a_promise_a_page(estate):
    assert verdict(estate, whole_refresh_stopped) == ("degraded", ("table_overdue", "ticket"))
    assert verdict(estate, promised_table_stopped) == ("degraded", ("table_overdue", "page"))
    assert estate.one("alerts", promised_table_stopped, "table_name since") == (GOLD.table, ago(days=7, hours=9))
    found = estate.one("table_progress", whole_refresh_stopped, "status last_refreshed_at", table_name=GOLD.table)
    assert found == ("overdue", ago(days=8, hours=9.5))


def refresh_view(log, start, technique):
    update = running(log, start, flows=[GOLD])
    plan = {"technique_information": [{"maintenance_type": f"MAINTENANCE_TYPE_{technique}", "is_chosen": True}]}
    update.emit(start + minutes(1), "planning_information", plan, flow_name=GOLD.name, maturity="EVOLVING")
    update.progress(start + minutes(3), GOLD, "COMPLETED", rows={"output": 5000})
    update.state(start + minutes(4), "COMPLETED")


@scenario
def nothing_to_do(log):
    refresh_view(log, at("08:00"), "ROW_BASED")
    refresh_view(log, at("09:00"), "NO_OP")
    refresh_view(log, at("10:58"), "NO_OP")


def test_a_refresh_with_nothing_to_do_is_no_change(estate):
    assert estate.one("table_progress", nothing_to_do, "last_change_at last_refreshed_at") == (at("08:03"), at("11:01"))


@scenario
def limits_per_table(log):
    log.settings["max_dropped_share"] = 0.1
    log.table_settings["bro*"] = {"max_dropped_share": 0.6}
    update = running(log, at("10:00"))
    for flow in (BRONZE, GOLD):
        update.progress(at("10:05"), flow, "COMPLETED", rows={"output": 50}, dropped=50, rules={"has_key": (50, 50)})
    update.state(at("10:06"), "COMPLETED")


def test_a_tables_own_limit_outranks_its_pipelines(estate):
    assert estate.one("alerts", limits_per_table, "rule table_name") == ("dropped_share", GOLD.table)
    assert estate.one("run_health", limits_per_table, "health") == "degraded"
