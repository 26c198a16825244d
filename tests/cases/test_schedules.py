"""Declared and inferred schedules. The clock stands at 12:00 UTC on Thursday 12 March 2026."""

from datetime import datetime, timedelta

import pytest

from tests.cases.stories import ago, bare_runs, running, verdict
from tests.support.estate import SCENARIOS, scenario
from tests.support.project import at
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log, minutes

OVERDUE, STOPPED = ("overdue", ("overdue", "page")), ("overdue", ("overdue_inferred", "ticket"))


def scheduled(schedule, **settings):
    log = Log(f"due {schedule} {settings}")
    log.settings.update(schedule=schedule, **settings)
    bare_runs(log, [at("11:49")])
    SCENARIOS.append(log)
    return log


# What the cron library cannot check. 1 and 15 March are Sundays; 31 January and 28 February were Saturdays.
DUE_TIMES = [
    (scheduled("0 0 6 15W * ?"), "2026-02-16 06:00", "2026-03-16 06:00"),
    (scheduled("0 0 6 1W 8,11 ?"), "2025-11-03 06:00", "2026-08-03 06:00"),
    (scheduled("0 0 6 31W * ?"), "2026-01-30 06:00", "2026-03-31 06:00"),
    (scheduled("0 0 6 31W 5 ?"), "2025-05-30 06:00", "2026-05-29 06:00"),
    (scheduled("0 0 6 L-2 * ?"), "2026-02-26 06:00", "2026-03-29 06:00"),
    (scheduled("0 0 6 ? * L"), "2026-03-07 06:00", "2026-03-14 06:00"),
    (scheduled("0 0 6 ? * fri#2"), "2026-02-13 06:00", "2026-03-13 06:00"),
    (scheduled("30 22-2 * * SAT-MON"), "2026-03-09 23:30", "2026-03-14 00:30"),
    (scheduled("15,45  0 6 1 NOV-FEB ? 2026", timezone="Asia/Kathmandu"), "2026-02-01 00:15:15", "2026-11-01 00:15:15"),
    (scheduled("@weekly", timezone="America/New_York"), "2026-03-08 05:00", "2026-03-15 04:00"),
]


def test_the_last_and_the_next_due_time_are_shown(estate):
    for log, *times in DUE_TIMES:
        found = estate.one("run_health", log, "health last_due_at next_due_at")
        assert found == ("healthy", *map(datetime.fromisoformat, times)), log.name
        assert estate.rows("settings_problems", pipeline_key=log.id) == []


UNREADABLE = [
    (scheduled("every day"), "Write the five fields of cron"),
    (scheduled("0 25 * * *"), "Its hour is 25. Give values from 0 to 23."),
    (scheduled("*/0 * * * *"), "Its minute is */0."),
    (scheduled("0 6 * * MON,"), "Its weekday is MON,."),
    (scheduled("0 6 L#2 * *"), "Its day is L#2."),
    (scheduled("0 6 99999999999 * *"), "Its day is 99999999999."),
    (scheduled("0 0 6 ? * 0"), "Give values from 1 to 7."),
    (scheduled("0 0 6 1 * MON"), "the day or the weekday must be ?"),
    (scheduled("0 6 30 2 *"), "not due within 400 days"),
    (scheduled("0 6 * * '; drop table x; {{ 1 }}"), "does not apply"),
    (scheduled("0 6 * * *", timezone="Berlin"), "timezone is Berlin"),
    (scheduled("0 6 * * *", timezone="UTC+2"), "timezone is UTC+2"),
]


@scenario
def unreadable_with_interval(log):
    log.settings.update(schedule="at six", expected_interval_minutes=60)
    bare_runs(log, [at("06:00")])


def test_a_schedule_that_cannot_be_read_is_a_problem_and_never_silence(estate):
    for log, words in UNREADABLE:
        assert words in estate.one("settings_problems", None, "problem", pipeline_key=log.id), log.name
        assert estate.one("run_health", log, "schedule next_due_at") == (None, None)
    assert verdict(estate, unreadable_with_interval) == OVERDUE


def due_at(log, time, **settings):
    """Daily, and until yesterday it took 20 minutes, so that its default grace is 45."""
    log.settings.update(schedule=f"{at(time):%M %H} * * *", **settings)
    bare_runs(log, [at(time) - timedelta(days=back) for back in (2, 1)], length=20)


@scenario
def within_its_grace(log):
    due_at(log, "11:20")


@scenario
def past_its_grace(log):
    due_at(log, "11:10")


@scenario
def hung_in_time(log):
    due_at(log, "11:10")
    running(log, at("11:10"))


@scenario
def hung_past_a_declared_grace(log):
    due_at(log, "11:10", grace_minutes=30)
    running(log, at("11:10"))


@scenario
def never_succeeded(log):
    log.settings["schedule"] = "10 11 * * *"
    log.edit(at("09:00"))


def test_a_due_run_has_its_grace_and_a_hang_pages_once(estate):
    assert [verdict(estate, log) for log in (within_its_grace, hung_in_time)] == [("healthy",)] * 2
    assert verdict(estate, never_succeeded) == ("unknown",)
    assert [estate.one("alerts", log, "rule since") for log in (past_its_grace, hung_past_a_declared_grace)] == [
        ("overdue", at("11:55")),
        ("overdue", at("11:40")),
    ]


@pytest.mark.parametrize("now", ["2026-03-06 07:00", "2026-03-08 12:00"])
def test_a_weekday_pipeline_is_quiet_at_the_weekend_unless_friday_was_missed(duck, now):
    kept, missed = Log("kept"), Log("missed")
    for log, days in ((kept, range(2, 7)), (missed, range(2, 6))):
        bare_runs(log, [datetime(2026, 3, day, 5) for day in days])
    settings = "pipeline_name,schedule,timezone\n*,0 6 * * 1-5,Europe/Berlin\n"
    (duck.folder / "seeds/pipeline_settings.csv").write_text(settings)
    duck.use({"files": duck.put_file("a.jsonl", Fleet([kept, missed], now).events)}, as_of=now)
    duck.build("--select", "+alerts", "--exclude-resource-type", "test")
    found = [(row["pipeline_name"], row["severity"], row["since"]) for row in duck.rows("alerts")]
    assert found == [("missed", "page", datetime(2026, 3, 6, 5, 30))]


def monthly(log, last_month):
    bare_runs(log, [datetime(2025 + month // 12, month % 12 + 1, 1, 6) for month in range(last_month - 9, last_month)])


@scenario
def monthly_that_stopped(log):
    monthly(log, 12)


@scenario
def monthly_that_runs(log):
    monthly(log, 15)


def office_hours(log, until):
    hours = [ago(hours=back) for back in reversed(range(22 * 24))]
    bare_runs(log, [hour for hour in hours if hour.weekday() in (0, 1, 4) and 9 <= hour.hour <= 12 and hour <= until])


@scenario
def between_its_days(log):
    office_hours(log, ago(days=2))


@scenario
def stopped_within_its_day(log):
    office_hours(log, ago(days=3, hours=3))


@scenario
def developers_afternoon(log):
    starts = (0, 9, 31, 38, 60, 82, 104, 111, 150, 172, 194, 260)
    bare_runs(log, [ago(hours=22) + minutes(start) for start in starts], "API_CALL", length=3)


@scenario
def hourly_by_api(log):
    bare_runs(log, [ago(hours=back) for back in range(4, 14)], "API_CALL")


@scenario
def when_files_arrive(log):
    bare_runs(log, [ago(hours=back) for back in (90, 91, 95, 97, 110, 117, 140)])


def test_only_regular_runs_give_a_schedule_which_knows_months_and_days_off(estate):
    for log in (monthly_that_stopped, stopped_within_its_day, hourly_by_api):
        assert verdict(estate, log) == STOPPED, log.name
    for log in (monthly_that_runs, between_its_days, developers_afternoon, when_files_arrive):
        assert verdict(estate, log) == ("healthy",), log.name
    assert estate.one("run_health", developers_afternoon, "inferred_interval_seconds") is None
