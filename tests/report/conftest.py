import os

import duckdb
import pytest

from tests.report.morning import FIRST_BUILD_AT, LOGS, NOTES, OWN_RULE, USAGE
from tests.report.reading import write_report
from tests.support.project import NOW, DuckProject
from tools.browser import CHROMIUM, chromium, wait_until_drawn
from tools.simulator.fleet import Fleet


@pytest.fixture(scope="session")
def morning(tmp_path_factory):
    """The project, built twice so that its alerts have a past."""
    project, fleet = DuckProject(tmp_path_factory.mktemp("morning")), Fleet(LOGS, NOW)
    fleet.write_settings(project.folder / "seeds/pipeline_settings.csv")
    (project.folder / "models/custom/own_rule.sql").write_text(OWN_RULE)
    project.query(f"""
        create schema billing;
        create table billing.prices as select
            'DLT' as sku_name, 'AWS' as cloud, 'USD' as currency_code, {{'default': 0.5}} as pricing,
            timestamp '2026-01-01' as price_start_time, cast(null as timestamp) as price_end_time;
        create table billing.usage as select
            'DLT' as sku_name, 'AWS' as cloud, '1' as workspace_id, units as usage_quantity,
            cast('2026-' || day as timestamp) as usage_start_time,
            {{'dlt_pipeline_id': id, 'dlt_update_id': cast(null as string)}} as usage_metadata
        from (values {", ".join(map(str, USAGE))}) as bill (id, day, units)""")
    project.use({"files": f"{project.data}/*.jsonl"}, workspace_url="https://workspace.example.com")
    project.put_file(
        "early.jsonl", [event for event in fleet.events if event["timestamp"] < FIRST_BUILD_AT.isoformat()]
    )
    project.set(as_of=FIRST_BUILD_AT.isoformat()).build("--select", "+alerts", "--exclude-resource-type", "test")
    project.put_file("all.jsonl", fleet.events)
    project.set(billing_usage_table="billing.usage", list_prices_table="billing.prices", extra_alerts=["own_rule"])
    project.set(as_of=NOW.isoformat()).run(parse=True)
    with duckdb.connect(project.database) as connection:
        connection.executemany(
            f"""insert into alert_notes (alert_id, noted_at, noted_by, note, is_acknowledgement)
            select alert_id, timestamp '{NOW}', $2, $3, true from alerts
            where pipeline_id = $1 and severity = 'page'""",
            NOTES,
        )
    return project


@pytest.fixture(scope="session")
def report(morning):
    assert write_report(morning, morning.data / "report.html") == 0
    return morning.data / "report.html"


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed.")
    with chromium() as started:
        yield started


@pytest.fixture
def visit(browser):
    """Opens a report, offline and not on UTC. The test fails if it asks for anything else, or logs anything."""
    pages, complaints = [], []

    def open_page(path, place="", width=1200):
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True, timezone_id="Asia/Kolkata")
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or complaints.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.message))
        pages.append(page)
        page.goto(f"{path.as_uri()}#{place}")
        wait_until_drawn(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert complaints == []
