"""Holds the marts against what the simulator knows to be true."""

import pytest

from tests.support.estate import Estate


def assert_row(row, expected, context):
    expected = {name: pytest.approx(value) if isinstance(value, float) else value for name, value in expected.items()}
    assert {name: row[name] for name in expected} == expected, context


def assert_keyed(estate: Estate, model, log, key, expected):
    rows = {row[key]: row for row in estate.rows(model, log)}
    assert rows.keys() == expected.keys(), (model, log.name)
    for name, truth in expected.items():
        assert_row(rows[name], truth, (model, log.name, name))


def check_runs(estate, log):
    assert_keyed(estate, "events_summary", log, "update_id", log.truth.updates)
    assert set(estate.pick("events_summary", log, "pipeline_name")) == {log.name}


def check_health(estate, log):
    assert_keyed(estate, "run_health", log, "pipeline_id", {log.id: log.truth.health})


def check_tables(estate, log):
    assert_keyed(estate, "table_progress", log, "table_name", log.truth.tables)
    hours = estate.pick("table_throughput", log, "table_name phase event_hour rows_affected")
    assert {row[:3]: row[3] for row in hours} == dict(log.truth.throughput), log.name


def check_errors(estate, log):
    expected = {}
    for hour, count in log.truth.hours.items():
        loud, decided = count["events"] - count["METRICS"], count["COMPLETED"] + count["FAILED"]
        expected[hour] = {
            "event_count": count["events"],
            "error_count": count["ERROR"],
            "warning_count": count["WARN"],
            "error_rate": count["ERROR"] / loud if loud else None,
            "updates_ended": decided + count["CANCELED"],
            "updates_failed": count["FAILED"],
            "failure_rate": count["FAILED"] / decided if decided else None,
        }
    assert_keyed(estate, "error_rates", log, "event_hour", expected)


def check_expectations(estate, log):
    rows = estate.pick(
        "expectation_results", log, "update_id table_name expectation_name passed_records failed_records"
    )
    expected = {key: (count["passed"], count["failed"]) for key, count in log.truth.expectations.items()}
    assert {row[:3]: row[3:] for row in rows} == expected, log.name


def check_alerts(estate, log):
    incidents = estate.pick("incidents", log, "started_at status attempts")
    assert [row[1:] for row in sorted(incidents)] == log.truth.incidents, log.name
    for severity, expected in (("page", log.truth.pages), ("ticket", log.truth.tickets)):
        assert estate.pick("alerts", log, "rule table_name", severity=severity) == sorted(expected, key=str), log.name


CHECKS = [check_runs, check_health, check_tables, check_errors, check_expectations, check_alerts]
