"""Each threshold in the manual is a var, and moving it moves a verdict."""

import re

import pytest

from tests.cases import test_alerting as alerting
from tests.cases import test_anomalies as anomalies
from tests.cases import test_causes as causes
from tests.cases import test_gateways as gateways
from tests.cases import test_one_cause as one_cause
from tests.cases import test_partial_refreshes as partial
from tests.cases import test_people_and_endings as endings
from tests.cases import test_schedules as schedules
from tests.cases import test_streams as streams
from tests.cases.stories import GOLD, ago, bare_runs, fail, running, succeed
from tests.conftest import APART
from tests.support.estate import Estate, scenario
from tests.support.project import NOW, at
from tests.system_table.region import FEED_THRESHOLDS
from tests.system_table.tables import put_inventory
from tools import ROOT
from tools.simulator.account import Account
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log, minutes


@scenario
def half_hour_runs(log):
    bare_runs(log, [at("08:00"), at("09:00")], length=30)
    running(log, ago(minutes=80))


@scenario
def as_long_as_last_month(log):
    bare_runs(log, [ago(days=40)], length=140)
    bare_runs(log, [ago(days=2), ago(days=1)], length=30)
    running(log, ago(minutes=125))


ONE_ERROR = one_cause.pipelines("one_error", 2, owner="one team")
for each, time in zip(ONE_ERROR, ("03:00", "05:00"), strict=True):
    fail(each, at(time), exceptions=[("HttpException", "The token has expired.")])


@scenario
def job_with_uneven_gaps(log):
    """Gaps of 100, 115, 100 and 300 minutes: a quarter of them repeat, or half within 15%."""
    bare_runs(log, [ago(days=2) + minutes(start) for start in (0, 100, 215, 315, 615)])


@scenario
def weekdays_that_drift(log):
    """An hour later each week, until 80 hours ago on Monday. Mondays are followed by a day, and Fridays by three."""
    days = [ago(hours=80 + 24 * back) for back in range(22)]
    bare_runs(log, [day - minutes(60 * ((days[0] - day).days // 7)) for day in days if day.weekday() < 5])


@scenario
def monthly_and_late(log):
    bare_runs(log, [ago(days=50 + 30 * back) for back in range(6)])


@scenario
def dropping_and_lagging(log):
    update = running(log, at("11:30"))
    update.progress(at("11:55"), GOLD, rows={"output": 50}, dropped=50, metrics={"backlog_seconds": 900})


@scenario
def recomputed(log):
    for time in ("08:00", "09:00", "10:00"):
        partial.refresh_view(log, at(time), "COMPLETE_RECOMPUTE")


@scenario
def six_errors(log):
    succeed(log, at("11:00"))
    for _ in range(6):
        log.emit(at("11:30"), "hook_progress", level="ERROR")


@scenario
def three_errors_again(log):
    """Its past has three in one of two hours: a mean of 1.5, and a deviation of 1.5."""
    for time, errors in (("09:30", 3), ("11:30", 6)):
        for _ in range(errors):
            log.emit(at(time), "hook_progress", level="ERROR")


# The vars of one build do not bear on each other's pipeline. Each has its value, that pipeline, and its alerts then.
BUILDS = [
    {
        "retry_minutes": (5, alerting.first_retry, ["update_failed"]),
        "startup_minutes": (90, alerting.never_starts, []),
        "relapse_hours": (8, streams.two_unrelated_crashes, ["update_failed"]),
        "continuous_after_hours": (60, streams.continuous_job, ["stuck"]),
        "stuck_factor": (2, half_hour_runs, ["stuck"]),
        "canceled_updates": (1, causes.timed_out_once, ["updates_canceled"]),
        "overdue_factor": (5, alerting.late_pipeline, []),
        "grace_factor": (1, schedules.within_its_grace, ["overdue"]),
        "inferred_runs": (11, schedules.hourly_by_api, []),
        "missed_heartbeats": (7, gateways.mixed_tables, []),
        "max_dropped_share": (0.4, dropping_and_lagging, ["dropped_share"]),
        "same_time_hours": (0.5, weekdays_that_drift, []),
        "spike_errors": (7, six_errors, []),
        "full_recomputes": (4, recomputed, []),
        "anomaly_learning_weeks": (2, anomalies.too_young_to_judge, ["volume_anomaly"]),
        "volume_margin_rows": (50, anomalies.small_table_gone_quiet, ["volume_anomaly"]),
        "duration_margin_minutes": (2, anomalies.one_minute_became_four, ["duration_anomaly"]),
        "expectation_failures": (3, anomalies.three_rows_all_fail, ["expectation_anomaly"]),
    },
    {
        "restart_minutes": (2, streams.just_failed_flow, ["table_failed"]),
        "recovery_factor": (5, streams.loop_that_ended, ["update_failed"]),
        "stuck_floor_minutes": (200, alerting.long_triggered_run, []),
        "stuck_default_minutes": (240, partial.first_long_run, ["stuck"]),
        "grace_margin_minutes": (30, schedules.past_its_grace, []),
        "grace_default_minutes": (40, schedules.never_succeeded, ["overdue"]),
        "inferred_span_hours": (10, schedules.hourly_by_api, []),
        "regular_share": (0.25, job_with_uneven_gaps, ["overdue_inferred"]),
        "table_pages": (11, gateways.half_dead, ["table_stalled"] * 11),
        "max_lag_seconds": (600, dropping_and_lagging, ["lag"]),
        "spike_deviations": (2, three_errors_again, ["error_spike"]),
        "inferred_wait_days": (30, monthly_and_late, []),
        "recompute_days": (0.1, recomputed, []),
        "volume_factor": (5, anomalies.a_quarter_for_two_nights, []),
        "duration_factor": (4, anomalies.creeps_for_three_months, []),
        "expectation_margin_share": (0.01, anomalies.rule_fails_a_few_more, ["expectation_anomaly"]),
    },
    {
        "steady_minutes": (70, streams.two_unrelated_crashes, ["update_failed"]),
        "moving_minutes": (10, partial.slow_but_moving, ["stuck"]),
        "regular_tolerance": (0.15, job_with_uneven_gaps, ["overdue_inferred"]),
        "inferred_overdue_factor": (4, schedules.hourly_by_api, []),
        "dormant_days": (400, endings.long_dead, ["update_failed"]),
        "dropped_hours": (1, partial.limits_per_table, []),
        "anomaly_weeks": (3, anomalies.creeps_for_three_months, []),
        "anomaly_deviations": (0, anomalies.noisy_table, ["volume_anomaly"]),
        "expectation_factor": (1, anomalies.a_third_became_half, ["expectation_anomaly"]),
    },
    {
        "longest_run_days": (20, as_long_as_last_month, ["stuck"]),
        "same_error_hours": (1, ONE_ERROR[1], ["update_failed"]),
        "longest_gap_factor": (4, schedules.hourly_by_api, []),
        "flapping_incidents": (2, one_cause.failed_twice, ["flapping"]),
        "flapping_hours": (4, one_cause.flapped_and_calmed, ["flapping"]),
        "anomaly_sensitivity": (2, anomalies.a_quarter_for_one_night, ["volume_anomaly"]),
    },
]


@pytest.mark.parametrize("moves", BUILDS)
def test_moving_a_threshold_changes_the_alerts(duck_estate, duck, moves):
    fleet = Fleet(list({log.id: log for log in [ONE_ERROR[0], *(move[1] for move in moves.values())]}.values()), NOW)
    fleet.write_settings(duck.folder / "seeds/pipeline_settings.csv")
    duck.use({"files": duck.put_file("a.jsonl", fleet.events)}, **{name: move[0] for name, move in moves.items()})
    duck.set(**APART)
    moved = Estate(duck, duck.build("--select", "+alerts", "--exclude-resource-type", "test"))
    for name, (_, log, rules) in moves.items():
        assert moved.pick("alerts", log, "rule") == rules, name
        assert moved.alerts(log) != duck_estate.alerts(log), name


def test_the_thresholds_of_an_outage_move(duck):
    logs = [*one_cause.FOUR, *one_cause.HIT, one_cause.LATECOMER]
    duck.use({"files": duck.put_file("a.jsonl", Fleet(logs, NOW).events)}, outage_pipelines=4, outage_minutes=70)
    duck.set(storm_minutes=0).build("--select", "+alerts", "--exclude-resource-type", "test")
    assert sorted(row["observed_value"] for row in duck.rows("alerts", severity="page")) == [4, 6]


def test_the_lists_that_place_a_pipeline_move(duck):
    account, logs = Account(), [Log(name) for name in ("lab", "staging")]
    for log in logs:
        fail(log, at("10:00"))
        account.change_pipeline(log, tags={"env": log.name, "Squad": log.name, "owner": "nobody"})
    put_inventory(duck.use({"table": duck.put_table("log", Fleet(logs, NOW).events)}), account)
    duck.set(non_production=["LAB"], owner_tags=["squad"])
    duck.build("--select", "+alerts", "--exclude-resource-type", "test")
    assert sorted((row["owner"], row["severity"]) for row in duck.rows("alerts")) == [
        ("lab", "ticket"),
        ("staging", "page"),
    ]


def test_the_monitors_own_thresholds_move_too(duck):
    log = endings.failed_by_hand
    Fleet([log], NOW).write_settings(duck.folder / "seeds/pipeline_settings.csv")
    table = duck.put_table("log", log.events)
    duck.use({"table": table}).dbt("seed")
    duck.collect()
    duck.query(f"drop table {table}")
    later = (NOW + minutes(90)).isoformat()
    duck.set(as_of=later).run("+alerts")
    assert sorted(row["rule"] for row in duck.rows("alerts", severity="page")) == ["monitor_stale", "source_unreadable"]
    duck.set(stale_minutes=120, top_tier="gold").run("+alerts")
    assert duck.rows("alerts", severity="page") == []


def test_every_threshold_in_the_manual_is_moved_here():
    rules = (ROOT / "docs/reference.md").read_text().split("\n## Health")[1].split("\n## Closing")[0]
    moved = {name for moves in BUILDS for name in moves} | {"stale_minutes", "top_tier", *FEED_THRESHOLDS}
    moved |= {"outage_pipelines", "outage_minutes", "storm_minutes"}
    assert set(re.findall(r"`lakeflow_(\w+)`", rules)) == moved
