"""Each query in analyses/, on both engines. The one on costs is in test_system_tables.py, which has a bill."""

import json
import re
from dataclasses import replace

import pytest

from tests.cases.stories import BRONZE, GOLD, succeed
from tests.cases.test_alerting import retried_in_vain
from tests.cases.test_gateways import mixed_tables, namesakes, restarted_snapshot, slow_heartbeat
from tests.cases.test_impact import broken_in_the_middle
from tests.cases.test_questions import got_slower
from tests.cases.test_service_levels import sound_on_weekdays
from tests.support.estate import scenario
from tests.support.project import at


@pytest.fixture(scope="session")
def analysis(estate):
    project = estate.project
    project.set(update_id=next(reversed(retried_in_vain.truth.updates))).dbt("compile", "--select", "path:analyses")
    compiled = {path.stem: path for path in (project.folder / "target/compiled").rglob("analyses/**/*.sql")}

    def run(name, log=None):
        rows = project.query(compiled[name].read_text())
        return [row for row in rows if not log or row["pipeline_name"] == log.name]

    return run


def test_recent_gateway_progress(analysis):
    assert [(row["event_at"], row["rows_upserted"]) for row in analysis("recent_gateway_progress", slow_heartbeat)] == [
        (at("11:10"), 0)
    ]


def test_table_totals_24_hours(analysis):
    assert [(row["phase"], row["rows_upserted"]) for row in analysis("table_totals_24_hours", restarted_snapshot)] == [
        ("snapshot", 8_000_000)
    ]


def test_idle_tables(analysis):
    assert [row["table_name"] for row in analysis("idle_tables", mixed_tables)] == ["main.sales.quiet"]


def test_heartbeat_intervals(analysis):
    rows = analysis("heartbeat_intervals", namesakes)
    assert [(row["measured_seconds"], row["configured_seconds"]) for row in rows] == [(120, None)] * 4


def test_errors_per_hour(analysis):
    assert [(row["error_count"], row["updates_failed"]) for row in analysis("errors_per_hour", retried_in_vain)] == [
        (12, 6)
    ]


def test_run_overview(analysis):
    assert [row["run_status"] for row in analysis("run_overview", retried_in_vain)] == ["FAILED"] * 6 + ["COMPLETED"]


def test_failed_update_errors(analysis):
    rows = analysis("failed_update_errors")
    assert [(row["event_at"], row["flow_name"]) for row in rows] == [(at("10:51"), "silver"), (at("10:52"), None)]


def test_service_level_by_owner(analysis):
    columns = ["service_month", "pipelines", "runs_due", "runs_met", "availability", "mean_minutes_to_recover"]
    rows = analysis("service_level_by_owner")
    found = {
        owner: [tuple(row[name] for name in columns) for row in rows if row["owner"] == owner]
        for owner in (sound_on_weekdays.settings["owner"], "month-end")
    }
    # A sound pipeline for seven and a half days, and one that failed for 189 minutes of its 16 hours.
    assert found["night-shift"] == [("2026-03", 2, 7, 6, pytest.approx(1 - 189 / (10_800 + 960)), 189)]
    assert found["month-end"] == [("2026-02", 1, 1, 0, 0, None), ("2026-03", 1, 1, 0, 0, None)]


def test_slower_pipelines(analysis):
    (row,) = analysis("slower_pipelines", got_slower)
    assert (row["recent_runs"], row["recent_minutes"], row["earlier_minutes"], row["added_minutes"]) == (2, 25, 10, 15)
    assert all(row["added_minutes"] > 0 for row in analysis("slower_pipelines"))


@scenario
def failed_at_its_start(log):
    succeed(log, at("10:00"), flows=(BRONZE, replace(GOLD, inputs=(BRONZE.table,))))
    log.start(at("11:00")).state(at("11:01"), "FAILED")


def test_broken_table_impact(analysis, estate):
    def found(rows):
        return [(row["table_name"], row["status"], row["downstream_table_name"]) for row in rows]

    rows = analysis("broken_table_impact", broken_in_the_middle)
    assert found(rows) == [("lake.mid.middle", "failed", "lake.mid.bottom")]
    assert [row["downstream_table_name"] for row in analysis("broken_table_impact", failed_at_its_start)] == [
        GOLD.table
    ]
    chosen = json.dumps(estate.project.vars | {"lakeflow_table_name": "Lake.Ring.A"})
    sql = estate.project.dbt("compile", "--select", "broken_table_impact", "--vars", chosen).compiled
    assert found(estate.project.query(sql["broken_table_impact"])) == [
        ("lake.ring.a", "complete", f"lake.ring.{name}") for name in "bc"
    ]


def test_noisiest_alerts(estate):
    """One build opens an alert only once, so the query is given a history."""
    openings = [
        ("stuck", "03-10 01:00", "03-10 01:10", "page"),
        ("stuck", "03-11 01:00", "03-11 01:30", "ticket"),
        ("stuck", "03-12 01:00", None, "page"),
        ("stuck", "03-09 01:00", "03-09 09:00", "snoozed"),
        ("stuck", "02-01 01:00", "02-01 09:00", "page"),
        *[("lag", f"03-0{day} 01:00", f"03-0{day} 02:00", "ticket") for day in range(1, 5)],
    ]

    def time(text):
        return f"timestamp '2026-{text}:00'" if text else "null"

    history = " union all ".join(
        f"""select '{rule}' as rule, 'orders' as pipeline_name, 'sales' as owner, {time(opened)} as opened_at,
        {time(closed)} as closed_at, {time(kind != "snoozed" and opened)} as shown_at,
        {time(kind == "page" and opened)} as paged_at"""
        for rule, opened, closed, kind in openings
    )
    sql = estate.project.dbt("compile", "--select", "noisiest_alerts").compiled["noisiest_alerts"]
    assert sum(row["pages"] for row in estate.project.query(sql)) == len(estate.rows("alerts", severity="page"))
    rows = estate.project.query(re.sub(r"from \S*alert_history\S*", f"from ({history}) as history", sql))
    columns = ("rule", "openings", "pages", "still_open", "median_minutes_open")
    assert [tuple(row[name] for name in columns) for row in rows] == [("stuck", 3, 2, 1, 20), ("lag", 4, 0, 0, 60)]
