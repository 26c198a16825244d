"""The report with no marts, with empty ones, with a snoozed cause, and with far more in them than it can hold."""

import os
import re
import shutil
import subprocess
import sys

import duckdb
import pytest
from playwright.sync_api import expect

from tests.report.morning import billing
from tests.report.reading import write_report
from tests.support.project import NOW
from tools import ROOT

pytestmark = pytest.mark.xdist_group("report")
HOURS = 24 * 60
# 8,000 characters that differ from row to row, and that compress far worse than a stack trace does.
LONG_TEXT = "(select text from long_texts where long_texts.number = hash(pipeline, step) % 2000)"
HOUR = f"timestamp '{NOW}' - to_hours(step + 1)"
TABLE = "'prod.pipeline_' || pipeline || '.table_' || {} % 7"
NOISE = "hash(pipeline, step, {}) % {}"

# For each mart, the rows that each of 200 pipelines gets, and how they differ from a row of the morning's.
GROWTH = {
    "run_health": (1, {"health_reason": LONG_TEXT}),
    "table_progress": (7, {"table_name": TABLE.format("step"), "status_reason": LONG_TEXT}),
    "alerts": (2, {"alert_id": "md5(pipeline || '/' || step)", "reason": LONG_TEXT, "what_changed": LONG_TEXT}),
    "alert_history": (40, {"opened_at": HOUR, "reason": LONG_TEXT}),
    "user_actions": (HOURS, {"event_at": HOUR, "user_name": "md5(pipeline || '/' || step)"}),
    "incidents": (40, {"started_at": HOUR, "status": "'recovered'", "root_cause": LONG_TEXT}),
    "error_events": (40, {"event_at": HOUR, "level": "'ERROR'", "error_message": LONG_TEXT, "root_cause": LONG_TEXT}),
    "error_rates": (HOURS, {"event_hour": HOUR, "error_count": NOISE.format(0, 99)}),
    "events_summary": (
        HOURS,
        {
            "update_id": "md5(pipeline || '/' || step)",
            "run_start_time": f"{HOUR} + to_milliseconds({NOISE.format(0, 600_000)})",
            "duration_seconds": NOISE.format(1, 3000),
            "running_seconds": NOISE.format(2, 3000),
            "total_rows_affected": NOISE.format(3, 10**7),
        },
    ),
    "table_volumes": (
        7 * 365,
        {
            "table_name": TABLE.format("step"),
            "event_date": f"date '{NOW:%F}' - cast(step // 7 as int)",
            **{f"{name}_rows": NOISE.format(index, 10**7) for index, name in enumerate(["usual", "low", "high"])},
            "rows_affected": NOISE.format(3, 10**7),
        },
    ),
    "missed_runs": (HOURS, {"due_at": f"{HOUR} + to_milliseconds({NOISE.format(0, 600_000)})"}),
    "pipeline_timeline": (
        200,
        {"event_number": "step + 1", "event_at": HOUR, "kind": "'note'", "description": LONG_TEXT},
    ),
    "table_changes": (40, {"changed_at": HOUR, "description": LONG_TEXT}),
    "monitoring_coverage": (4, {"gap": "'gap_' || step"}),
    "table_impact": (199, {"downstream_pipeline_id": "md5('' || step)", "downstream_table_name": TABLE.format("step")}),
}


def swell(database):
    with duckdb.connect(database) as connection:
        connection.execute("""
            create table long_texts as
            select number, string_agg(md5(number || '/' || part), '') as text
            from range(2000) as texts (number), range(250) as parts (part)
            group by number""")
        views = {name for (name,) in connection.execute("select view_name from duckdb_views()").fetchall()}
        for mart, (rows, changes) in GROWTH.items():
            changes = {"pipeline_id": "md5('' || pipeline)", "pipeline_name": "'pipeline_' || pipeline", **changes}
            connection.execute(f"""
                create table swollen_{mart} as
                select first.* replace ({", ".join(f"{value} as {name}" for name, value in changes.items())})
                from
                    (from {mart} order by pipeline_id = '{billing.id}' desc, columns(*) limit 1) as first,
                    range(200) as pipelines (pipeline),
                    range({rows}) as steps (step)""")
        for mart in GROWTH:
            connection.execute(f"drop {'view' if mart in views else 'table'} {mart}")
            connection.execute(f"alter table swollen_{mart} rename to {mart}")
        connection.execute("drop view pipeline_costs; drop table alert_notes")


@pytest.mark.slow
def test_a_large_fleet_with_a_long_past_and_long_messages_fits_in_5_mb(morning, visit, tmp_path, capsys):
    database, report = shutil.copy(morning.database, tmp_path), tmp_path / "report.html"
    swell(database)
    assert write_report(morning, report, database) == 0
    assert report.stat().st_size < 5_000_000

    page = visit(report)
    expect(page.locator("h1")).to_have_text("400 pages, 0 tickets, 0 of 200 pipelines healthy")
    page.get_by_label("Search").fill("pipeline_199.table_6")
    page.get_by_role("link", name="See those pipelines").click()
    page.get_by_role("link", name="pipeline_199").first.click()
    expect(page.locator("pre.past")).to_have_text(re.compile(r"^\w{1500}\.\.\.$"))
    expect(page.get_by_text("These are the nearest of 199 pipelines.")).to_be_visible()
    # The fleet's 3,000 events are 15 for each pipeline.
    expect(page.get_by_text("For the 185 earlier events, query pipeline_timeline.")).to_be_visible()
    expect(page.get_by_text("These are the last 10 of 40 changes to its tables.")).to_be_visible()

    # Its costs and notes are gone, which must not cost the rest of the page.
    assert set(re.findall(r"The report will have no (\w+)\.", capsys.readouterr().err)) == {"costs", "notes"}
    page.get_by_role("link", name="Review").click()
    expect(page.locator("main")).to_contain_text("pipeline_costs could not be read")


def test_the_alerts_of_a_snoozed_outage_stay_in_sight(morning, visit, tmp_path):
    database, report = shutil.copy(morning.database, tmp_path), tmp_path / "report.html"
    with duckdb.connect(database) as connection:
        connection.execute("insert into alert_snoozes (rule, ends_at) values ('outage', '2026-03-13')")
    assert write_report(morning, report, database) == 0
    alerts = visit(report, "owner=supply").get_by_role("region", name="Open alerts")
    expect(alerts.get_by_role("list").get_by_role("link")).to_have_text(["crm", "erp_3", "erp_2", "erp_1", "erp_0"])


def test_it_asks_for_a_build_and_then_says_that_the_marts_are_empty(duck, visit):
    report = duck.data / "report.html"
    duck.use({"files": duck.put_file("empty.jsonl", [])})
    command = [sys.executable, "-m", "lakeflow_monitor", "report", "--output", report, *duck.arguments()]
    unbuilt = subprocess.run(
        command, cwd=ROOT / "src", env=os.environ | duck.environment, capture_output=True, text=True
    )
    assert (unbuilt.returncode, "Run dbt build on this target first" in unbuilt.stderr) == (1, True)

    duck.build("--exclude-resource-type", "test")
    assert write_report(duck, report) == 0
    page = visit(report)
    for view, words in [
        ("Alerts", "Newest event: none"),
        ("Alerts", "No alert is open"),
        ("Alerts", "No update has run"),
        ("Pipelines", "No pipeline to show"),
        ("Gateways", "0 gateways"),
        ("Quality", "No row has broken an expectation"),
        ("Coverage", "No gap is known"),
        ("Review", "lakeflow_billing_usage_table: system.billing.usage"),
    ]:
        page.get_by_role("link", name=view, exact=True).click()
        expect(page.locator("body")).to_contain_text(words)
