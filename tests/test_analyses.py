"""Each query in analyses/, on both engines."""

import pytest

from tests.cases.test_alerting import retried_in_vain
from tests.cases.test_gateways import mixed_tables, namesakes, restarted_snapshot, slow_heartbeat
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
