"""How a gateway's tables are judged. The clock stands at 12:00."""

from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.continuous import ticks
from tools.simulator.log import Flow, gateway_flows, minutes, seconds

gateway = scenario(kind="INGESTION_GATEWAY")
EVERY = "pipelines.gateway.progressEventEmitFrequencySeconds"
SNAPSHOT, CDC = gateway_flows("main.sales.orders")


def cdc(table):
    return gateway_flows(f"main.sales.{table}")[1]


def running(log, time="10:00", *flows):
    update = log.start(at(time)).state(at(time), "RUNNING")
    update.define(at(time), *flows)
    return update


def beat(update, flow, since="11:00", until="12:00", every=300, rows=0):
    for moment in ticks(at(since), at(until), seconds(every)):
        update.heartbeat(moment, flow, rows)


@gateway
def misleading_names(log):
    running(log).progress(at("11:58"), Flow("main.ops.cdc_audit_snapshot_flow", ""), rows={"upserted": 5})
    log.emit(at("11:58"), "flow_progress", {"status": "RUNNING"}, flow_name="main.ops.cdc_staging_table")


def test_the_phase_comes_from_the_suffix(estate):
    assert estate.one("table_progress", misleading_names, "table_name phase") == ("main.ops.cdc_audit", "snapshot")


@gateway
def namesakes(log):
    update = running(log)
    for index, flow in enumerate(gateway_flows("main.sales.customers") + gateway_flows("main.hr.customers")):
        beat(update, flow, f"11:40:{index * 10:02}", every=120)


def test_namesakes_are_two_tables_and_gaps_are_measured_per_flow(estate):
    found = estate.pick("table_progress", namesakes, "table_name flow_count heartbeat_seconds")
    assert found == [("main.hr.customers", 2, 120), ("main.sales.customers", 2, 120)]


@gateway
def mixed_tables(log):
    update = running(log, "10:00", cdc("quiet"), cdc("silent"), cdc("unborn"), cdc("busy"))
    beat(update, cdc("quiet"))
    beat(update, cdc("silent"), until="11:30", rows=4)
    beat(update, cdc("busy"), rows=4)


def test_idle_stalled_and_not_started_are_told_apart(estate):
    found = {
        name.split(".")[-1]: status for name, status in estate.pick("table_progress", mixed_tables, "table_name status")
    }
    assert found == {"quiet": "idle", "silent": "stalled", "unborn": "not_started", "busy": "active"}
    health, reason = estate.one("run_health", mixed_tables, "health health_reason")
    assert (health, reason.split(". ")[0]) == ("degraded", "Table main.sales.silent is stalled")
    assert estate.one("alerts", mixed_tables, "rule table_name since") == (
        "table_stalled",
        "main.sales.silent",
        at("11:45"),
    )


@gateway
def finished_snapshot(log):
    update = running(log)
    update.heartbeat(at("10:05"), SNAPSHOT, 900)
    update.snapshot(at("10:05"), SNAPSHOT, 100, at("10:00"))
    beat(update, CDC)


def test_a_finished_snapshot_may_go_quiet(estate):
    assert estate.one("table_progress", finished_snapshot, "status phase snapshot_percent") == ("idle", "cdc", 100)


@gateway
def restarted_snapshot(log):
    first = running(log)
    beat(first, SNAPSHOT, "10:00", "10:15", rows=2_000_000)
    first.state(at("10:20"), "CANCELED")
    second = running(log, "11:45")
    beat(second, SNAPSHOT, "11:45", "11:55", rows=1_000_000)
    second.snapshot(at("11:55"), SNAPSHOT, 25, at("11:45"), seconds_left=1800)


def test_a_restarted_snapshot_counts_its_current_attempt(estate):
    columns = "snapshot_rows snapshot_attempts rows_upserted snapshot_percent snapshot_seconds_left"
    assert estate.one("table_progress", restarted_snapshot, columns) == (2_000_000, 2, 8_000_000, 25, 1800)
    assert estate.alerts(restarted_snapshot) == [("snapshot_restarted", "ticket")]


@gateway
def retried_snapshot(log):
    update = running(log)
    update.heartbeat(at("11:40"), SNAPSHOT, 600)
    update.progress(at("11:42"), SNAPSHOT, "FAILED")
    update.heartbeat(at("11:55"), SNAPSHOT, 200)


def test_a_snapshot_that_fails_starts_over_within_its_update(estate):
    assert estate.one("table_progress", retried_snapshot, "snapshot_rows snapshot_attempts status") == (
        200,
        2,
        "active",
    )


@scenario(kind="INGESTION_GATEWAY", configuration={EVERY: "3600"})
def slow_heartbeat(log):
    running(log).heartbeat(at("11:10"), CDC)


def test_a_slow_heartbeat_is_no_stall(estate):
    assert estate.one("table_progress", slow_heartbeat, "status heartbeat_seconds") == ("idle", 3600)
    assert estate.one("run_health", slow_heartbeat, "health") == "healthy"


@scenario(kind="INGESTION_GATEWAY", configuration={EVERY: "3600"})
def declared_heartbeat(log):
    log.settings["heartbeat_seconds"] = 30
    running(log).heartbeat(at("11:58"), CDC)


def test_the_settings_outrank_the_configured_heartbeat(estate):
    assert estate.one("table_progress", declared_heartbeat, "status heartbeat_seconds") == ("stalled", 30)


@scenario(kind="INGESTION_GATEWAY", configuration={"pipelines.gateway.progressEventsEnabled": "false"})
def progress_events_off(log):
    running(log, "08:00", CDC).progress(at("08:01"), CDC)


def test_without_progress_events_nothing_stalls(estate):
    status, reason = estate.one("table_progress", progress_events_off, "status status_reason")
    health, health_reason = estate.one("run_health", progress_events_off, "health health_reason")
    assert (status, health, estate.alerts(progress_events_off)) == ("idle", "healthy", [])
    assert "events are off" in reason
    assert "events are off" in health_reason


@gateway
def dead_gateway(log):
    update = running(log)
    for index in range(500):
        update.heartbeat(at("11:00") + seconds(index / 2), cdc(f"t{index}"))


def test_a_dead_gateway_pages_once(estate):
    assert estate.pick("table_progress", dead_gateway, "status") == ["stalled"] * 500
    assert estate.alerts(dead_gateway) == [("gateway_down", "page")]


@gateway
def dying(log):
    update = running(log)
    update.heartbeat(at("11:43"), cdc("early"))
    update.heartbeat(at("11:47"), cdc("late"))


def test_the_first_table_of_a_dying_gateway_does_not_page(estate):
    assert estate.pick("table_progress", dying, "status") == ["idle", "stalled"]
    assert estate.alerts(dying) == []


@gateway
def half_dead(log):
    update = running(log)
    for index in range(11):
        update.heartbeat(at("11:00"), cdc(f"t{index}"))
    beat(update, CDC)


def test_many_stalled_tables_page_once(estate):
    assert estate.one("alerts", half_dead, "rule observed_value") == ("tables_broken", 11)


@gateway
def restarted(log):
    first = running(log)
    beat(first, CDC, "10:00", "10:30")
    first.state(at("10:31"), "CANCELED")
    running(log, "11:50")


def test_a_restart_gets_three_heartbeats_of_grace(estate):
    assert estate.one("table_progress", restarted, "status") == "idle"
    assert estate.alerts(restarted) == []


@gateway
def staging(log):
    update = running(log)
    for time, rows, latency in (("09:55", 5, 1000), ("11:10", 7, 9000), ("11:55", 9, 4000)):
        streaming = {"discovery_latency_ms": latency, "event_time": {"max": f"{at(time).isoformat()}Z"}}
        update.heartbeat(at(time), CDC, rows, streaming=streaming, metrics={"num_output_bytes": 100})


@scenario(kind="MANAGED_INGESTION")
def applying(log):
    log.settings.update(paired_gateway="staging", max_lag_seconds=1800)
    update = log.start(at("10:00"))
    update.progress(at("10:02"), Flow("main.dest.orders_cdc_flow", ""), "COMPLETED", rows={"upserted": 5})
    update.state(at("10:03"), "COMPLETED")


def test_latency_is_the_latest_reading_and_bytes_are_summed(estate):
    found = estate.one("table_progress", staging, "latency_seconds source_changed_at bytes_output")
    assert found == (4, at("11:55"), 300)
    hour = estate.one("table_lag_hourly", staging, "latency_seconds peak_latency_seconds", event_hour=at("11:00"))
    assert hour == (4, 9)


def test_lag_runs_from_the_oldest_change_that_was_not_delivered(estate):
    found = estate.one("gateway_delivery", applying, "gateway_table_name rows_staged rows_delivered lag_seconds")
    assert found == ("main.sales.orders", 21, 5, minutes(50).total_seconds())
    assert estate.alerts(applying) == [("lag", "page")]
