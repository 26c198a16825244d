"""Real logs, against answers that were worked out apart from this project."""

import json
from collections import Counter

import pytest

from tests.support.estate import Estate, captured_logs
from tests.support.fleet_checks import assert_row
from tests.support.project import INCREMENTAL
from tests.support.shared import require_shared

pytestmark = pytest.mark.usefixtures("expected")


@pytest.fixture(scope="session")
def expected():
    folder = require_shared("captured", "The captured logs have no licence, so they are not in this repository.")
    return json.loads((folder / "expected.json").read_text())


def assert_right(estate, expected):
    assert captured_logs().keys() == expected.keys()
    for name, events in captured_logs().items():
        right = expected[name]
        ids = {event["origin"]["pipeline_id"] for event in events}
        runs, hours, results = (
            [row for row in estate.rows(model) if row["pipeline_id"] in ids]
            for model in ("events_summary", "error_rates", "expectation_results")
        )
        assert sorted(run["update_id"] for run in runs) == sorted(right["updates"])
        for run in runs:
            assert_row(run, right["updates"][run["update_id"]], name)
        assert sum(hour["event_count"] for hour in hours) == right["events"]
        assert sum(hour["error_count"] for hour in hours) == right["error_events"]
        totals = {row["expectation_name"]: Counter() for row in results}
        for row in results:
            totals[row["expectation_name"]].update({key: row[key] for key in ("passed_records", "failed_records")})
        assert {rule: dict(counts) for rule, counts in totals.items()} == right["expectations"]


def test_captured_logs_give_the_expected_figures(estate, expected):
    assert_right(estate, expected)


def captured_rows(estate, model, name):
    ids = {event["origin"]["pipeline_id"] for event in captured_logs()[name]}
    return [row for row in estate.rows(model) if row["pipeline_id"] in ids]


def test_a_short_update_has_the_utilisation_that_is_reported_after_it_and_a_single_node_has_none(estate):
    (row,) = captured_rows(estate, "cluster_usage", "2024-unity-catalog.jsonl")
    assert (row["sample_count"], row["mean_utilisation"], row["max_executors"]) == (2, 0.06255, 1)
    assert captured_rows(estate, "cluster_usage", "2024-hive-metastore.jsonl") == []


def test_only_streaming_tables_have_backlogs_and_theirs_were_cleared(estate):
    hours = captured_rows(estate, "table_lag_hourly", "2024-hive-metastore.jsonl")
    assert [(row["backlog_bytes"], row["backlog_files"]) for row in hours] == [(0, 0)] * 6
    assert captured_rows(estate, "table_lag", "2024-hive-metastore.jsonl") == []


def test_impact_passes_through_a_real_view(estate):
    rows = captured_rows(estate, "table_impact", "2024-hive-metastore.jsonl")
    found = [
        (row["steps"], row["downstream_table_name"].split(".")[-1])
        for row in rows
        if row["table_name"].endswith("orders_bronze")
    ]
    assert sorted(found) == [(1, "orders_silver"), (2, "email_updates"), (2, "orders_by_date")]


def test_they_do_so_too_when_they_arrive_in_write_order_over_three_builds(duck, expected):
    for part in (1, 2, 3):
        sources = []
        for index, events in enumerate(captured_logs().values()):
            events.sort(key=lambda event: event["sequence"]["data_plane_id"]["seq_no"])
            sources.append({"table": duck.put_table(f"log_{index}", events[: len(events) * part // 3])})
        run = duck.use(*sources, as_of=None).dbt(*(INCREMENTAL if part < 3 else ["build"]))
    assert_right(Estate(duck, run), expected)
