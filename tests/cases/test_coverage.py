"""What the monitor says that it cannot see. Each gap has a twin with the setting that closes it. It is 12:00."""

from dataclasses import dataclass

import pytest

from tests.cases.stories import BRONZE, GOLD, ago, bare_runs, running, succeed, verdict
from tests.cases.test_missing_signals import by_rest, drop_details
from tests.support.estate import SCENARIOS
from tests.support.project import at
from tools.simulator.log import Log, gateway_flows

CDC = gateway_flows("main.sales.orders")[1]
PROGRESS_EVENTS = "pipelines.gateway.progressEventsEnabled"


def pipeline(name, settings, *, days=21, **config):
    """An owned pipeline that has logged for just long enough. A setting of None is left out."""
    log = Log(f"coverage_{name}", **config)
    log.settings = {key: value for key, value in ({"owner": "sales"} | settings).items() if value is not None}
    log.edit(ago(days=days))
    SCENARIOS.append(log)
    return log


def batch(name, days=21, **settings):
    """It last ran at 06:00 yesterday."""
    log = pipeline(name, {"schedule": "0 6 * * *"} | settings, days=days)
    succeed(log, ago(hours=30))
    return log


def stream(name, lag=(("backlog_seconds", 3000),), **settings):
    """It last reported at 11:00, and was then 50 minutes behind."""
    log = pipeline(name, {"expected_interval_minutes": 90, "max_lag_seconds": 3600} | settings, continuous=True)
    update = running(log, at("10:00"))
    for flow in (BRONZE, GOLD):
        update.progress(at("11:00"), flow, metrics=dict(lag))
    return log


def gateway(name, *, beats=True, has_reader=True, progress_events="true", **settings):
    """It started at 08:00, and has been silent since 08:05."""
    config = {"kind": "INGESTION_GATEWAY", "configuration": {PROGRESS_EVENTS: progress_events}}
    log = pipeline(name, {"max_lag_seconds": 3600} | settings, **config)
    update = running(log, at("08:00"), flows=[CDC])
    update.progress(at("08:01"), CDC)
    if beats:
        update.heartbeat(at("08:05"), CDC, streaming={"discovery_latency_ms": 1000})
    if has_reader:
        batch(f"{name}_reader", paired_gateway=log.name)
    return log


def ingestion(name, gateway_id):
    log = pipeline(name, {"schedule": "0 6 * * *"}, ingestion_definition={"ingestion_gateway_id": gateway_id})
    succeed(log, at("06:00"))
    return log


def from_rest(log):
    by_rest(log)
    return log


def without_details(log):
    drop_details(log.events)
    return log


def with_table_settings(log, **settings):
    log.table_settings = settings
    return log


@dataclass
class Case:
    gap: str
    setting: str
    open: Log
    closed: Log
    rule: str | None = None
    """The rule that can see the fault of both only once the gap is closed."""


whole_batch, whole_stream, whole_gateway = batch("batch"), stream("stream"), gateway("gateway")
LIMIT = {"max_lag_seconds": 900}
CASES = [
    Case("no_owner", "owner", batch("nobodys", owner=None), whole_batch),
    Case("no_promise", "schedule", batch("unscheduled", schedule=None), whole_batch, "overdue"),
    Case(
        "no_promise",
        "expected_interval_minutes",
        stream("may_hang", expected_interval_minutes=None),
        stream("may_not_hang", expected_interval_minutes=30),
        "overdue",
    ),
    Case("no_lag_limit", "max_lag_seconds", stream("may_lag", max_lag_seconds=None), stream("limited", **LIMIT), "lag"),
    Case(
        "no_lag_limit",
        "max_lag_seconds",
        with_table_settings(stream("one_table_limited", max_lag_seconds=None), gold={"max_lag_seconds": 3600}),
        with_table_settings(stream("both_tables_limited", max_lag_seconds=None), gold=LIMIT, bronze=LIMIT),
        "lag",
    ),
    Case("no_lag_limit", "max_lag_seconds", gateway("gateway_may_lag", max_lag_seconds=None), whole_gateway),
    Case("no_lag_readings", "lakeflow_sources", from_rest(stream("stream_by_rest", lag=())), whole_stream),
    Case(
        "no_heartbeats", "lakeflow_sources", from_rest(gateway("by_rest", beats=False)), whole_gateway, "gateway_down"
    ),
    Case(
        "no_progress_events",
        PROGRESS_EVENTS,
        gateway("progress_off", beats=False, progress_events="false"),
        whole_gateway,
        "gateway_down",
    ),
    Case("unpaired_gateway", "paired_gateway", gateway("unpaired", has_reader=False), whole_gateway),
    Case("unknown_gateway", "lakeflow_sources", ingestion("lost", "not-collected"), ingestion("fed", whole_gateway.id)),
    Case("no_states", "lakeflow_sources", without_details(batch("no_details")), whole_batch, "overdue"),
    Case("short_history", "lakeflow_sources", batch("young", days=20), whole_batch),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.open.name)
def test_the_named_setting_closes_the_gap_and_lets_the_rule_see(estate, case):
    assert estate.pick("monitoring_coverage", case.open, "gap setting") == [(case.gap, case.setting)]
    assert case.setting in estate.one("monitoring_coverage", case.open, "fix")
    assert estate.rows("monitoring_coverage", case.closed) == []
    if case.rule:
        assert estate.alerts(case.open) == []
        assert estate.pick("alerts", case.closed, "rule") == [case.rule]


NO_GAP = [
    batch("retired", days=2, owner=None, schedule=None, retired=True),
    batch("young_without_anomalies", days=2, anomaly_sensitivity=0),
    batch("by_interval", schedule=None, expected_interval_minutes=1440),
    with_table_settings(batch("table_is_promised", schedule=None), gold={"schedule": "0 6 * * *"}),
    stream("backlog_in_bytes", lag={"backlog_bytes": 5}, max_lag_seconds=None),
]


def test_a_gap_is_listed_only_where_its_setting_would_change_something(estate):
    assert {log.name: estate.pick("monitoring_coverage", log, "gap") for log in NO_GAP} == {
        log.name: [] for log in NO_GAP
    }


hourly = pipeline("hourly", {})
bare_runs(hourly, [ago(hours=hours) for hours in range(14, 3, -1)])


def test_a_rhythm_is_no_promise_and_the_gap_says_how_long_it_waits(estate):
    assert verdict(estate, hourly) == ("overdue", ("overdue_inferred", "ticket"))
    assert estate.one("monitoring_coverage", hourly, "description").endswith(
        "only after 3 h without a success, and pages nobody."
    )
