"""Runs that are green but wrong, and their sound look-alikes. Days are counted back from today, a Thursday."""

from datetime import date

import pytest

from tests.cases.stories import BRONZE, GOLD, NO_COLUMN, ago, verdict
from tests.support.estate import scenario
from tools.simulator.log import Flow, gateway_flows, minutes

VOLUME, DURATION, EXPECTATION = ((f"{name}_anomaly", "ticket") for name in ("volume", "duration", "expectation"))
VIEW = Flow("totals", "main.shop.totals", "batch")


def run(log, start, rows=100_000, length=10, failed=None, flows=(GOLD,), cause="JOB_TASK", dropped=None, **flags):
    update = log.start(start, cause, **flags).state(start, "RUNNING")
    update.define(start, *flows)
    rules = None if failed is None else {"has_email": (rows + (dropped or 0) - failed, failed)}
    for flow in flows:
        counts = {"output": rows} if rows else None
        update.progress(start + minutes(length), flow, "COMPLETED", rows=counts, rules=rules, dropped=dropped)
    return update.state(start + minutes(length), "COMPLETED")


def nights(log, story=lambda back: {}, days=35):
    """A run at 02:00 each day. The story gives what is special about that night's, or None for no run."""
    for back in reversed(range(days + 1)):
        if (special := story(back)) is not None:
            run(log, ago(days=back, hours=10), **special)


def refresh_view(log, back, technique, rows=100_000, length=10):
    start = ago(days=back, hours=10)
    plan = {"technique_information": [{"maintenance_type": f"MAINTENANCE_TYPE_{technique}", "is_chosen": True}]}
    run(log, start, rows, length, flows=[VIEW]).emit(start, "planning_information", plan, flow_name=VIEW.name)


def is_weekend(back):
    return ago(days=back).weekday() >= 5


@scenario
def six_empty_nights(log):
    nights(log, lambda back: {"flows": (BRONZE, GOLD), "rows": 0 if back < 6 else 100_000})


@scenario
def ten_times_the_rows(log):
    nights(log, lambda back: {"rows": 1_000_000, "length": 60} if back == 0 else {})


@scenario
def creeps_from_its_first_day(log):
    nights(log, lambda back: {"length": 94 - 2 * back}, days=42)


@scenario
def creeps_for_three_months(log):
    """Never half as long again as four weeks before, and three times as long in the end."""
    nights(log, lambda back: {"length": 10 * 3 ** max(0, 1 - back / 84)}, days=105)


@scenario
def rule_fails_every_row(log):
    nights(log, lambda back: {"failed": 100_000 if back == 0 else 0})


@scenario
def rule_drops_nearly_every_row(log):
    nights(log, lambda back: {"rows": 1000, "failed": 99_000, "dropped": 99_000} if back == 0 else {"failed": 0})


@scenario
def a_quarter_for_two_nights(log):
    nights(log, lambda back: {"rows": 25_000} if back < 2 else {})


@scenario
def empty_since_last_thursday(log):
    nights(log, lambda back: {"rows": 0} if back <= 7 or is_weekend(back) else {})


@scenario
def empty_for_the_second_time(log):
    nights(log, lambda back: {"rows": 0} if back == 0 or 15 <= back <= 17 else {}, days=49)


@scenario
def sensitive_table(log):
    log.table_settings[GOLD.table] = {"anomaly_sensitivity": 2}
    nights(log, lambda back: {"flows": (BRONZE, GOLD), "rows": 50_000 if back < 2 else 100_000})


@scenario(continuous=True)
def stream_gone_quiet(log):
    update = log.start(ago(days=30, hours=12)).state(ago(days=30, hours=12), "RUNNING")
    update.define(ago(days=30, hours=12), GOLD)
    for back in range(30, 1, -1):
        update.progress(ago(days=back), GOLD, rows={"output": 5000})


@scenario(kind="INGESTION_GATEWAY")
def gateway_table_run_dry(log):
    log.settings["heartbeat_seconds"] = 43_200
    update = log.start(ago(days=30, hours=12)).state(ago(days=30, hours=12), "RUNNING")
    for half_days in reversed(range(61)):
        for table, rows in (("main.erp.busy", 700), ("main.erp.dry", 700 if half_days > 2 else 0)):
            update.heartbeat(ago(hours=12 * half_days, minutes=1), gateway_flows(table)[1], rows)


@scenario
def view_with_nothing_to_do(log):
    for back in reversed(range(36)):
        refresh_view(log, back, "COMPLETE_RECOMPUTE" if back > 9 else "NO_OP")


@scenario
def empty_after_two_holidays(log):
    nights(log, lambda back: {"rows": 0} if back < 5 or back in (20, 29) else {}, days=60)


@scenario
def tenfold_after_two_holidays(log):
    nights(log, lambda back: {"rows": {0: 1_000_000, 20: 0, 29: 0}.get(back, 100_000)}, days=60)


@scenario
def slow_since_before_an_idle_weekend(log):
    nights(log, lambda back: {"rows": 0, "length": 1} if is_weekend(back) else {"length": 50} if back <= 7 else {})


@scenario
def rule_on_every_third_night(log):
    nights(log, lambda back: None if back % 3 else {"failed": 100_000 if back == 3 else 0} if back else None)


@scenario
def fewer_runs_then_no_rows(log):
    nights(log, lambda back: {"rows": 0 if back < 2 else 100_000 if back < 10 else 50_000})
    for back in range(10, 36):
        run(log, ago(days=back), 50_000)


@pytest.mark.parametrize(
    ("log", "ticket", "reason"),
    [
        (
            six_empty_nights,
            VOLUME,
            "Table main.shop.bronze moved 0 rows on 2026-03-12; 100,000 is usual for that weekday."
            " It began on 2026-03-07. Out of range with it: main.shop.gold.",
        ),
        (ten_times_the_rows, VOLUME, "moved 1,000,000 rows on 2026-03-12; 100,000 is usual for that weekday."),
        # Its first three Thursdays took 10, 24 and 38 minutes.
        (creeps_from_its_first_day, DURATION, "Updates took 94 min on 2026-03-12; 24 min is usual for that weekday."),
        (creeps_for_three_months, DURATION, "Updates took 30 min on 2026-03-12; 10 min is usual"),
        (
            rule_fails_every_row,
            EXPECTATION,
            "Expectation has_email of main.shop.gold failed 100.0% of 100,000 rows on 2026-03-12; 0.0% is usual",
        ),
        (rule_drops_nearly_every_row, EXPECTATION, "failed 99.0% of 100,000 rows"),
        (a_quarter_for_two_nights, VOLUME, "moved 25,000 rows on 2026-03-12"),
        (empty_since_last_thursday, VOLUME, "It began on 2026-03-05."),
        (empty_for_the_second_time, VOLUME, "moved 0 rows on 2026-03-12"),
        (empty_after_two_holidays, VOLUME, "It began on 2026-03-08."),
        (tenfold_after_two_holidays, VOLUME, "moved 1,000,000 rows on 2026-03-12"),
        (slow_since_before_an_idle_weekend, DURATION, "10 min is usual for that weekday. It began on 2026-03-05."),
        (rule_on_every_third_night, EXPECTATION, "failed 100.0% of 100,000 rows on 2026-03-09"),
        (fewer_runs_then_no_rows, VOLUME, "moved 0 rows on 2026-03-11"),
        (sensitive_table, VOLUME, "Table main.shop.gold moved 50,000 rows"),
        (stream_gone_quiet, VOLUME, "moved 0 rows on 2026-03-11; 5,000 is usual"),
        (gateway_table_run_dry, VOLUME, "Table main.erp.dry moved 0 rows on 2026-03-11; 1,400 is usual"),
        (view_with_nothing_to_do, VOLUME, "Table main.shop.totals moved 0 rows on 2026-03-12; 100,000 is usual"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_an_anomaly_is_one_ticket_that_says_what_was_seen_and_what_is_usual(estate, log, ticket, reason):
    assert verdict(estate, log) == ("degraded", ticket)
    assert reason in estate.one("alerts", log, "reason")
    assert reason in estate.one("run_health", log, "health_reason")


@scenario
def empty_weekends(log):
    nights(log, lambda back: {"rows": 0} if is_weekend(back) else {})


@scenario
def large_thursday_batch(log):
    nights(log, lambda back: {"rows": 5_000_000, "length": 90} if back % 7 == 0 else {})


@scenario
def sparse_table(log):
    with_rows = {34: 900, 28: 50_000, 23: 4000, 21: 70_000, 14: 60_000, 10: 300, 7: 55_000, 1: 2_000_000}
    nights(log, lambda back: {"rows": with_rows.get(back, 0), "length": 40 if back == 1 else 10})


@scenario
def rule_always_fails_a_third(log):
    nights(log, lambda back: {"failed": 33_000 + 500 * (back % 4)})


@scenario
def a_third_became_half(log):
    nights(log, lambda back: {"failed": 50_000 if back < 2 else 33_000})


@scenario
def three_rows_all_fail(log):
    nights(log, lambda back: {"rows": 3, "failed": 3 if back == 0 else 0})


@scenario
def refreshed_in_full_tonight(log):
    nights(log, lambda back: {"rows": 9_000_000, "length": 90, "full_refresh": True} if back == 0 else {})


@scenario
def backfilled_by_hand(log):
    nights(log)
    run(log, ago(hours=5), 9_000_000, 90, cause="USER_ACTION")


@scenario
def caught_up_after_failures(log):
    nights(log, lambda back: {"rows": 800_000, "length": 50} if back == 0 else None if back < 8 else {})
    for back in range(1, 8):
        log.start(ago(days=back, hours=10)).state(ago(days=back, hours=9), "FAILED", NO_COLUMN)


@scenario
def too_young_to_judge(log):
    nights(log, lambda back: {"rows": 0} if back == 0 else {}, days=20)


@scenario
def a_quarter_for_one_night(log):
    nights(log, lambda back: {"rows": 25_000} if back == 0 else {})


@scenario
def empty_nights_that_ended(log):
    nights(log, lambda back: {"rows": 0} if 1 <= back <= 3 else {})


@scenario
def noisy_table(log):
    """Each night is 1, 3 or 9 times 20,000 rows, by turns."""
    nights(log, lambda back: {"rows": 1_000_000 if back == 0 else 20_000 * 3 ** (back % 3)})


@scenario
def small_table_gone_quiet(log):
    nights(log, lambda back: {"rows": 0 if back == 0 else 80})


@scenario
def one_minute_became_four(log):
    nights(log, lambda back: {"length": 4 if back < 2 else 1})


@scenario
def rule_fails_a_few_more(log):
    nights(log, lambda back: {"failed": 3000 if back < 2 else 100})


@scenario
def evening_run_still_to_come(log):
    """The night's run is slow and finds few rows, of which many fail. The evening's two bring the rest."""
    nights(log, lambda back: {"rows": 1000, "length": 60, "failed": 500}, days=28)
    for back in range(1, 29):
        for hour in (4, 8):
            run(log, ago(days=back, hours=-hour), failed=0)


@scenario
def waited_for_a_cluster(log):
    nights(log, lambda back: None if back == 0 else {})
    update = log.start(ago(hours=10)).state(ago(hours=10), "WAITING_FOR_RESOURCES").state(ago(hours=9), "RUNNING")
    update.progress(ago(hours=9), GOLD, "COMPLETED", rows={"output": 100_000})
    update.state(ago(hours=9, minutes=-10), "COMPLETED")


@scenario
def left_out_of_a_partial_refresh(log):
    nights(
        log,
        lambda back: {"flows": [BRONZE], "refresh_selection": ["bronze"]} if back == 0 else {"flows": [BRONZE, GOLD]},
    )


@scenario
def anomalies_turned_off(log):
    log.settings["anomaly_sensitivity"] = 0
    nights(log, lambda back: {"rows": 0, "length": 100} if back < 2 else {})


@scenario
def rows_again_after_a_month(log):
    """Its empty runs took a minute, and must not make ten minutes look slow."""
    nights(log, lambda back: {"rows": 0, "length": 1} if 10 <= back < 45 else {}, days=80)


@scenario
def caught_up_after_empty_nights(log):
    nights(log, lambda back: {"rows": 800_000 if back == 0 else 0} if back < 8 else {})


@scenario
def first_load_of_two_weeks(log):
    nights(log, lambda back: {"rows": 2_000_000} if back > 21 else {})


@scenario
def view_recomputed_for_once(log):
    for back in reversed(range(30)):
        refresh_view(log, back, *(("COMPLETE_RECOMPUTE", 9_000_000, 45) if back < 2 else ("ROW_BASED", 100_000, 10)))


@scenario
def batch_on_the_first(log):
    nights(log, lambda back: {"rows": 2_000_000} if ago(days=back).day == 1 else {}, days=49)


@pytest.mark.parametrize(
    "log",
    [
        empty_weekends,
        large_thursday_batch,
        sparse_table,
        rule_always_fails_a_third,
        a_third_became_half,
        three_rows_all_fail,
        refreshed_in_full_tonight,
        backfilled_by_hand,
        caught_up_after_failures,
        too_young_to_judge,
        a_quarter_for_one_night,
        empty_nights_that_ended,
        noisy_table,
        small_table_gone_quiet,
        one_minute_became_four,
        rule_fails_a_few_more,
        evening_run_still_to_come,
        waited_for_a_cluster,
        left_out_of_a_partial_refresh,
        anomalies_turned_off,
        rows_again_after_a_month,
        caught_up_after_empty_nights,
        first_load_of_two_weeks,
        view_recomputed_for_once,
    ],
    ids=lambda log: log.name,
)
def test_a_sound_look_alike_raises_nothing(estate, log):
    assert verdict(estate, log) == ("healthy",)


@scenario
def one_of_two_tables_recovered(log):
    for back in reversed(range(36)):
        update = run(log, ago(days=back, hours=10), 0 if back < 4 else 100_000)
        update.define(update.started_at, BRONZE)
        update.progress(update.started_at, BRONZE, "COMPLETED", rows={"output": 0 if 2 <= back < 4 else 100_000})


def test_a_ticket_keeps_its_subject_when_its_first_table_recovers(estate):
    subjects = [
        estate.one("int_lakeflow__anomalies", log, "subject") for log in (one_of_two_tables_recovered, six_empty_nights)
    ]
    assert subjects[0] == subjects[1]
    assert estate.one("alerts", one_of_two_tables_recovered, "table_name") == GOLD.table


def test_a_tables_sensitivity_is_its_own(estate):
    assert "bronze" not in estate.one("alerts", sensitive_table, "reason")


def test_a_ticket_gives_its_figure_its_limit_and_its_start(estate):
    found = estate.one("alerts", ten_times_the_rows, "table_name observed_value threshold unit since")
    assert found == (GOLD.table, 1_000_000, pytest.approx(350_000), "rows", ago(hours=9))


@pytest.mark.parametrize(
    ("log", "day", "expected"),
    [
        (ten_times_the_rows, date(2026, 3, 12), (1_000_000, 100_000, 28_572, 350_000, True)),
        (ten_times_the_rows, date(2026, 3, 11), (100_000, 100_000, 28_572, 350_000, False)),
        (ten_times_the_rows, date(2026, 2, 25), (100_000, None, None, None, None)),
        (a_quarter_for_one_night, date(2026, 3, 12), (25_000, 100_000, 28_572, 350_000, True)),
        (empty_weekends, date(2026, 3, 8), (0, 0, 0, None, False)),
        (caught_up_after_failures, date(2026, 3, 12), (800_000, 100_000, 28_572, 350_000, None)),
        (batch_on_the_first, date(2026, 3, 1), (2_000_000, 100_000, 28_572, 7_000_000, False)),
        (sparse_table, date(2026, 3, 12), (0, 55_000, None, None, None)),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_table_volumes_shows_each_day_against_its_range(estate, log, day, expected):
    columns = "rows_affected usual_rows low_rows high_rows is_outside"
    assert estate.one("table_volumes", log, columns, event_date=day) == expected


def test_table_volumes_has_the_days_of_eight_weeks(estate):
    days = estate.pick("table_volumes", creeps_for_three_months, "event_date")
    assert (days[0], days[-1], len(days)) == (date(2026, 1, 15), date(2026, 3, 12), 57)


@scenario
def failed_after_an_empty_flow(log):
    nights(log, lambda back: {} if back else None)
    update = log.start(ago(hours=10)).state(ago(hours=10), "RUNNING")
    update.progress(ago(hours=10), GOLD, "COMPLETED")
    update.state(ago(hours=9), "FAILED", NO_COLUMN)


def test_a_failed_night_has_its_page_and_no_ticket(estate):
    assert estate.alerts(failed_after_an_empty_flow) == [("update_failed", "page")]


@scenario
def source_of_a_dry_reader(log):
    nights(log, lambda back: None if back < 2 else {}, days=3)
    log.start(ago(days=1, hours=11)).state(ago(days=1, hours=10.5), "FAILED", NO_COLUMN)


@scenario
def dry_reader(log):
    log.settings["depends_on"] = source_of_a_dry_reader.name
    nights(log, lambda back: {"rows": 0} if back < 2 else {})


def test_missing_rows_name_the_page_upstream_as_their_cause(estate):
    page = estate.one("alerts", source_of_a_dry_reader, "alert_id", severity="page")
    assert estate.one("alerts", dry_reader, "rule caused_by") == ("volume_anomaly", page)
