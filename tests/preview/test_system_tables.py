"""The preview with --warehouse-id, on simulated system tables."""

import json
import re
from datetime import UTC, datetime

import pytest

from lakeflow_monitor.preview.slices import Span
from lakeflow_monitor.preview.system_tables import EVENT_TABLES, INVENTORY, select, within
from tests.preview.support import files_with, now, simulated
from tools.rest_stand_in import TOKEN, WAREHOUSE_ID
from tools.simulator.account import Account, cron

THROUGH_IT = ("--warehouse-id", WAREHOUSE_ID)


@pytest.fixture
def logs(workspace):
    """Ten days of two pipelines, of which one has missed its job's last runs. The events have the table's Beta name."""
    logs = [simulated("orders", hours=240, every=360), simulated("late", "stopped", hours=240, every=360)]
    account = Account()
    for log in logs:
        account.change_pipeline(log, tags={"team": f"of {log.name}"})
    account.change_job("77", cron("0 0 0/6 * * ?"))
    account.credit_job("77", logs[1])
    workspace.tables = {INVENTORY[name][0]: rows for name, rows in account.tables.items()}
    workspace.tables[EVENT_TABLES[1]] = [
        row | {"event_time": row["timestamp"].replace("T", " "), "details": json.loads(row["details"])}
        for row in account.feed(logs, now())
    ]
    return logs


def all_ids(logs):
    return sorted(event["id"] for log in logs for event in log.events)


@pytest.mark.slow
def test_it_judges_by_the_inventory_only_selects_and_loads_all_the_days_at_once(workspace, user, logs):
    workspace.forbidden = {"system.access.workspaces_latest"}
    output = user.succeed("preview", *THROUGH_IT, "--days", "5")
    assert "system.access.workspaces_latest cannot be read, so the preview lacks links" in output
    assert user.query("select pipeline_name, rule, owner from alerts") == [("late", "overdue", "of late")]
    ((days,),) = user.query("select (epoch(now()) - epoch(min(event_at))) / 86400 from event_archive")
    assert 4.7 < days < 5.1

    user.succeed("preview", *THROUGH_IT)
    assert sorted(event_id for (event_id,) in user.query("select event_id from event_archive")) == all_ids(logs)
    rows = sum(log.truth.throughput.total() for log in logs)
    assert user.query("select sum(total_rows_affected) from events_summary") == [(rows,)]

    changes = [request for request in workspace.requests if request.method != "GET"]
    assert {request.path for request in changes} == {"/api/2.0/sql/statements"}
    assert all(re.fullmatch("select [^;]+", request.body["statement"]) for request in changes)
    assert [files_with(user.folder, secret) for secret in (TOKEN, "of-the-link")] == [[], []]


def test_a_slice_with_too_much_data_is_halved_and_every_chunk_is_read(workspace, user, logs):
    workspace.most_rows, workspace.chunk_rows = 60, 20
    user.fetch(*THROUGH_IT, "--days", "11")
    assert "System Table query returned too much data." in workspace.statements
    assert sorted(event["pipeline_event_id"] for event in user.raw_events()) == all_ids(logs)
    statements = [request.body["statement"] for request in workspace.requests if request.method == "POST"]
    assert all(text.endswith("false") or "event_time >=" in text for text in statements if "pipeline_events" in text)


def test_a_warehouse_or_events_that_cannot_be_used_get_one_line_and_no_folder(workspace, user, logs):
    assert "The warehouse does not exist. Check the token, and give" in user.fail("preview", "--warehouse-id", "other")
    workspace.forbidden = set(EVENT_TABLES)
    line = user.fail("preview", *THROUGH_IT)
    assert ("[INSUFFICIENT_PERMISSIONS]" in line, "leave out --warehouse-id" in line) == (True, True)
    assert not user.folder.exists()


def test_ctrl_c_cancels_a_statement_that_waits(workspace, user, logs, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("lakeflow_monitor.preview.client.StoppableClock.sleep", interrupt)
    assert user.run("preview", *THROUGH_IT)[0] == 130
    assert workspace.requests[-1].path == "/api/2.0/sql/statements/0/cancel"


def test_spark_runs_the_select_and_writes_times_in_utc(spark):
    rows = """(
        select id, timestamp_seconds(id * 3600) as event_time, parse_json('{"state": "FAILED"}') as details
        from range(4)
    )"""
    span = Span(datetime(1970, 1, 1, 1, tzinfo=UTC), datetime(1970, 1, 1, 2, tzinfo=UTC))
    ((text,),) = spark.sql(select(rows, within("event_time", span))).collect()
    assert json.loads(text) == {"id": 1, "event_time": "1970-01-01 01:00:00.000000Z", "details": {"state": "FAILED"}}
