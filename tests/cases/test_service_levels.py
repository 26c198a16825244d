"""service_levels, against hand calculations. The clock stands at 12:00 on Thursday, 12 March."""

from datetime import date, datetime, timedelta

import pytest

from tests.cases import test_gateways as gateways
from tests.cases import test_people_and_endings as endings
from tests.cases.stories import DENIED, GOLD, ago, bare_runs, fail, refresh_bronze, running, succeed
from tests.support.estate import SCENARIOS, scenario
from tests.support.project import at
from tools.simulator.log import Log, minutes

RUNS = "runs_due runs_met minutes_unavailable"
INCIDENTS = "incidents incidents_recovered recovery_minutes minutes_unavailable"


def march(day, time):
    return at(time, date(2026, 3, day))


def days(estate, log, columns):
    """The columns by day of March."""
    rows = estate.rows("service_levels", log)
    return {row["service_date"].day: tuple(row[name] for name in columns.split()) for row in rows}


def total(estate, log, column):
    return sum(estate.pick("service_levels", log, column))


@scenario
def sound_on_weekdays(log):
    log.settings.update(schedule="0 6 * * MON-FRI", timezone="Europe/Berlin", owner="night-shift")
    log.edit(march(5, "00:00"))
    bare_runs(log, [march(day, "05:00") for day in (5, 6, 9, 10, 11, 12)])


def test_a_sound_weekday_pipeline_scores_in_full(estate):
    assert days(estate, sound_on_weekdays, RUNS) == {
        day: (0, 0, 0) if day in (7, 8) else (1, 1, 0) for day in range(5, 13)
    }
    assert set(estate.pick("service_levels", sound_on_weekdays, "promise availability")) == {("schedule", 1)}
    assert total(estate, sound_on_weekdays, "minutes_observed") == 7.5 * 1440


@scenario
def due_before_midnight(log):
    """It is in time on the 8th, 20 minutes past its grace on the 9th, and only validated on the 10th."""
    log.settings.update(schedule="50 23 * * *", grace_minutes=30)
    log.edit(march(8, "12:00"))
    bare_runs(log, [march(8, "23:50"), march(11, "23:50")], length=25)
    bare_runs(log, [march(9, "23:50")], length=50)
    log.start(march(10, "23:50"), validate_only=True).state(march(10, "23:55"), "COMPLETED")


def test_a_run_counts_on_the_day_it_was_due_and_its_lateness_on_the_day_it_was_late(estate):
    assert days(estate, due_before_midnight, RUNS) == {
        8: (1, 1, 0),
        9: (1, 0, 0),
        10: (1, 0, 20),
        11: (1, 1, 1440 - 20),
        12: (0, 0, 15),
    }


@scenario
def met_by_others(log):
    """A partial refresh meets 09:30, a person meets 10:30, and 11:30 has until 12:10."""
    log.settings.update(schedule="0 30 * * * ?", grace_minutes=40)
    succeed(log, at("09:00"))
    refresh_bronze(log, at("09:30"))
    succeed(log, at("10:45"), "USER_ACTION")


def test_any_success_meets_a_run_and_one_within_its_grace_is_not_yet_counted(estate):
    assert days(estate, met_by_others, RUNS + " minutes_observed") == {12: (2, 2, 0, 180)}


@scenario
def over_the_clock_change(log):
    """New York skips 02:30 on 8 March. It is 07:30 UTC before, and 06:30 after."""
    log.settings.update(schedule="30 2 * * *", timezone="America/New_York", grace_minutes=20)
    log.edit(march(7, "00:00"))
    bare_runs(log, [march(7, "07:30"), *(march(day, "06:30") for day in range(9, 13))])


def test_due_times_follow_the_time_zone(estate):
    found = days(estate, over_the_clock_change, RUNS)
    assert found == {day: (0, 0, 0) if day == 8 else (1, 1, 0) for day in range(7, 13)}


@scenario
def hourly_with_a_gap(log):
    """After 07:10 it is overdue from 08:40 until 10:10, and has missed the runs of 08:10 and 09:10."""
    log.settings["expected_interval_minutes"] = 60
    bare_runs(log, [at(f"{hour:02}:00") for hour in (5, 6, 7, 10, 11)])


@scenario
def keener_than_promised(log):
    """Its successes pass 07:00, 08:00 and 09:00. After 09:00 it misses 10:00 and 11:00, and is overdue from 10:30."""
    log.settings["expected_interval_minutes"] = 60
    bare_runs(log, [at("06:05") + minutes(10 * run) for run in range(18)], length=5)


def test_an_interval_makes_one_run_due_each_time_it_passes(estate):
    assert days(estate, hourly_with_a_gap, RUNS) == {12: (6, 4, 90)}
    assert days(estate, keener_than_promised, RUNS) == {12: (5, 3, 90)}


@scenario
def failed_overnight(log):
    """It fails at 23:01, is overdue from 23:30, and is mended at 02:10."""
    log.settings.update(schedule="0 23 11 * *", grace_minutes=30, owner="night-shift")
    log.edit(march(11, "20:00"))
    fail(log, march(11, "23:00"))
    succeed(log, at("02:00"))


def test_an_incident_splits_its_minutes_at_midnight_and_overlaps_count_once(estate):
    assert days(estate, failed_overnight, INCIDENTS) == {11: (1, 1, 189, 59), 12: (0, 0, 0, 130)}
    assert estate.one("service_levels", failed_overnight, "availability", runs_due=1) == pytest.approx(1 - 59 / 240)


@scenario
def unpromised_and_half_mended(log):
    fail(log, at("09:00"))
    refresh_bronze(log, at("10:00"))


def test_without_a_promise_nothing_is_due_and_an_incident_lasts_until_it_is_mended(estate):
    found = days(estate, unpromised_and_half_mended, "promise runs_due runs_met " + INCIDENTS)
    assert found == {12: (None, None, None, 1, 0, 0, 179)}


def test_a_persons_own_failure_is_listed_and_costs_nothing(estate):
    assert days(estate, endings.failed_by_hand, INCIDENTS + " attended_incidents") == {12: (0, 0, 0, 0, 1)}
    assert days(estate, endings.job_failed_and_then_a_person, INCIDENTS) == {12: (1, 0, 0, 179)}


@scenario(continuous=True)
def stream_with_three_faults(log):
    """It is stopped for 45 minutes, fails and recovers 12 minutes later, and takes 20 minutes too long to start."""
    running(log, at("01:00")).state(at("02:00"), "CANCELED")
    running(log, at("02:45")).state(at("05:00"), "FAILED", DENIED)
    retry = log.start(at("05:01"), "RETRY_ON_FAILURE").state(at("05:02"), "RUNNING")
    retry.state(at("08:00"), "CANCELED")
    log.start(at("08:00")).state(at("08:00"), "WAITING_FOR_RESOURCES").state(at("08:50"), "RUNNING")


@scenario(continuous=True)
def stream_that_paused(log):
    log.settings["expected_interval_minutes"] = 60
    update = running(log, at("08:00"))
    for time in ("08:30", "11:00", "11:45"):
        update.progress(at(time), GOLD, rows={"output": 1})


def test_a_continuous_pipeline_is_unavailable_while_it_is_down_failing_or_silent_beyond_its_interval(estate):
    assert days(estate, stream_with_three_faults, "runs_due " + INCIDENTS) == {12: (None, 1, 1, 12, 45 + 12 + 20)}
    assert days(estate, stream_that_paused, "promise runs_due minutes_unavailable") == {12: ("silence", None, 90)}


@gateways.gateway
def gateway_with_two_silences(log):
    """It may be silent for 15 minutes. It is for 40 within one hour, and for 30 up to the clock."""
    log.settings["heartbeat_seconds"] = 300
    update = gateways.running(log)
    gateways.beat(update, gateways.CDC, "10:00", "10:10")
    gateways.beat(update, gateways.CDC, "10:45", "11:30")


def test_a_gateway_is_unavailable_once_all_its_heartbeats_are_missed(estate):
    assert days(estate, gateway_with_two_silences, "minutes_observed minutes_unavailable") == {12: (120, 25 + 15)}


DEPLOYS = [Log("deployed_thrice", key=str(index)) for index in range(3)]
DEPLOYS[0].settings.update(pipeline_id=None, pipeline_name="deployed_thrice", schedule="0 6 * * *", grace_minutes=30)
DEPLOYS[0].edit(march(8, "00:00"))
bare_runs(DEPLOYS[0], [march(8, "06:00")])
DEPLOYS[1].edit(march(8, "15:00"))
DEPLOYS[2].start(march(9, "12:00"), "USER_ACTION", validate_only=True).state(march(9, "12:01"), "COMPLETED")
bare_runs(DEPLOYS[1], [march(9, "06:05")])
fail(DEPLOYS[1], march(10, "06:00"))
bare_runs(DEPLOYS[2], [march(10, "09:00"), march(11, "06:00"), at("06:00")])
SCENARIOS.extend(DEPLOYS)


def test_each_id_of_a_name_answers_until_the_next_takes_over(estate):
    assert [days(estate, log, "minutes_observed " + RUNS) for log in DEPLOYS] == [
        {8: (1440, 1, 1, 0), 9: (365, 1, 1, 0)},
        {9: (1075, 0, 0, 0), 10: (540, 1, 0, 179)},
        {10: (900, 0, 0, 10), 11: (1440, 1, 1, 0), 12: (720, 1, 1, 0)},
    ]
    assert days(estate, DEPLOYS[1], "incidents_recovered recovery_minutes")[10] == (1, 189)


@scenario
def abandoned_after_a_failure(log):
    fail(log, ago(days=40))


def test_an_abandoned_pipeline_stops_counting_once_it_is_dormant(estate):
    assert total(estate, abandoned_after_a_failure, "minutes_unavailable") == 30 * 1440


@scenario
def retired_on_monday(log):
    log.settings.update(schedule="0 6 * * *", retired=True)
    bare_runs(log, [march(8, "06:00"), march(9, "06:00")])


def test_a_retired_pipeline_answers_until_its_last_event(estate):
    assert days(estate, retired_on_monday, "minutes_observed " + RUNS) == {8: (1080, 0, 0, 0), 9: (370, 1, 1, 0)}


@scenario
def monthly_and_long_stopped(log):
    log.settings.update(schedule="@monthly", owner="month-end")
    bare_runs(log, [datetime(2025, 10, 1)])


@scenario
def daily_and_long_stopped(log):
    log.settings["expected_interval_minutes"] = 1440
    bare_runs(log, [ago(days=100, hours=6)])


def test_the_history_is_62_days_and_today_and_knows_what_was_missed_before(estate):
    # Today's run was due at 06:10, and has until 18:10.
    for log, due in ((monthly_and_long_stopped, 2), (daily_and_long_stopped, 62)):
        assert min(estate.pick("service_levels", log, "service_date")) == date(2026, 1, 9)
        assert [total(estate, log, column) for column in RUNS.split()] == [due, 0, 62.5 * 1440]


def unavailable(estate, log):
    """The minutes, on the days that have any."""
    rows = estate.rows("service_levels", log)
    return {row["service_date"].day: row["minutes_unavailable"] for row in rows if row["minutes_unavailable"]}


def mornings(first, last):
    return [march(1, "06:00") + timedelta(days=day - 1) for day in range(first, last + 1)]


@scenario
def rhythm_stopped(log):
    """It may wait three days after 06:10 on the 7th."""
    bare_runs(log, mornings(1, 7))


@scenario
def rhythm_stopped_and_back(log):
    """It waits from the 2nd to the 8th."""
    bare_runs(log, mornings(-4, 2) + mornings(8, 12))


def test_the_time_that_it_is_overdue_by_its_rhythm_counts_also_once_it_is_back(estate):
    assert unavailable(estate, rhythm_stopped) == {10: 1440 - 370, 11: 1440, 12: 720}
    assert days(estate, rhythm_stopped, "promise runs_due availability")[11] == ("inferred", None, 0)
    assert unavailable(estate, rhythm_stopped_and_back) == {5: 1440 - 370, 6: 1440, 7: 1440, 8: 370}


@scenario
def rhythm_of_an_office(log):
    """Every two hours of a working day, but not on Tuesday the 3rd. Someone runs it on Saturday the 7th."""
    for morning in mornings(-5, 12):
        starts = [morning.replace(hour=hour) for hour in (9, 11, 13, 15, 17)]
        if morning.day == 7:
            bare_runs(log, [march(7, "14:00")], "USER_ACTION")
        elif morning.weekday() < 5 and morning.day != 3:
            bare_runs(log, [start for start in starts if start < at("12:00")])


def test_nights_and_weekends_are_part_of_a_rhythm(estate):
    # A night of 16 hours allows 20, so it is overdue from 13:10 on Tuesday until 09:10 on Wednesday.
    assert unavailable(estate, rhythm_of_an_office) == {3: 650, 4: 550}


@scenario
def rhythm_of_a_person(log):
    bare_runs(log, mornings(-4, 4), "USER_ACTION")


@scenario
def rhythm_grown_faster(log):
    bare_runs(log, mornings(3, 11) + [at("00:00") + minutes(30 * run) for run in range(24)])


def test_neither_runs_by_hand_nor_a_slower_past_are_held_to_a_rhythm(estate):
    assert set(estate.pick("service_levels", rhythm_of_a_person, "promise availability")) == {(None, 1)}
    assert set(estate.pick("service_levels", rhythm_grown_faster, "promise availability")) == {("inferred", 1)}


@scenario
def staging_copy_that_stopped(log):
    log.settings.update(schedule="0 6 * * *", grace_minutes=30, owner="night-shift", environment="Staging")
    log.edit(at("00:00"))


def test_non_production_has_totals_of_its_own(estate):
    columns = "environment is_production " + RUNS
    assert days(estate, staging_copy_that_stopped, columns) == {12: ("Staging", False, 1, 0, 330)}
    assert set(estate.pick("service_levels", sound_on_weekdays, "environment is_production")) == {(None, True)}

    sql = estate.project.dbt("compile", "--select", "report_service_levels").compiled["report_service_levels"]
    totals = [row for row in estate.project.query(sql) if (row["owner"], row["tier"]) == ("night-shift", None)]
    found = [(row["is_production"], row["runs_due"], row["runs_met"]) for row in totals]
    assert found == [(True, 7, 6), (False, 1, 0)]


def test_a_pipeline_that_is_failing_down_or_late_for_a_promise_is_unavailable_today(estate):
    paging = {"update_failed", "gateway_down", "pipeline_down", "overdue"}
    alerts = [row for row in estate.rows("alerts", severity="page") if row["rule"] in paging]
    today = estate.rows("service_levels", service_date=date(2026, 3, 12))
    available = {row["pipeline_id"] for row in today if row["minutes_unavailable"] == 0}
    assert {row["rule"] for row in alerts} == paging
    assert [(row["pipeline_name"], row["rule"]) for row in alerts if row["pipeline_id"] in available] == []
