"""When a snapshot has started over. The clock stands at 12:00."""

from tests.cases.stories import running
from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.continuous import ticks
from tools.simulator.log import gateway_flows, minutes

gateway = scenario(kind="INGESTION_GATEWAY")
SNAPSHOT, CDC = gateway_flows("main.sales.orders")


def capture(update, since, until="12:00"):
    for moment in ticks(at(since), at(until), minutes(5)):
        update.heartbeat(moment, CDC, 2)


def copy(update, since, flow=SNAPSHOT, **more):
    for step, moment in enumerate(ticks(at(since), at("12:00"), minutes(5)), start=1):
        update.heartbeat(moment, flow, 1000)
        update.snapshot(moment, flow, step, at(since), **more)


@gateway
def snapshot_after_cdc(log):
    update = running(log, at("07:00"), flows=[])
    capture(update, "07:00", "09:00")
    copy(update, "09:00")


@gateway
def snapshot_beside_cdc(log):
    update = running(log, at("09:00"), flows=[])
    capture(update, "09:00")
    copy(update, "09:04")


@gateway
def snapshot_in_its_turn(log):
    update = running(log, at("07:00"), flows=[])
    capture(update, "07:00")
    copy(update, "07:00", gateway_flows("main.sales.large")[0], snapshot_reason="NEW_TABLE")
    copy(update, "09:00", snapshot_reason="NEW_TABLE")


def test_a_snapshot_of_a_table_in_cdc_is_a_restart_though_it_is_the_first_in_the_log(estate):
    assert estate.one("alerts", snapshot_after_cdc, "rule severity since") == (
        "snapshot_restarted",
        "ticket",
        at("09:05"),
    )
    assert estate.alerts(snapshot_beside_cdc) == estate.alerts(snapshot_in_its_turn) == []


def restart_after_a_snapshot(log):
    first = running(log, at("07:00"), flows=[])
    first.heartbeat(at("07:05"), SNAPSHOT, 900)
    first.snapshot(at("07:05"), SNAPSHOT, 100, at("07:00"))
    capture(first, "07:05", "11:00")
    first.state(at("11:00"), "CANCELED")
    second = running(log, at("11:01"), flows=[])
    capture(second, "11:00")
    return second


@gateway
def replays_its_snapshot(log):
    update = restart_after_a_snapshot(log)
    update.snapshot(at("11:03"), SNAPSHOT, 0, at("07:00"))
    update.heartbeat(at("11:58"), SNAPSHOT)


@gateway
def replays_without_a_timestamp(log):
    payload = {"type": "CDC_SNAPSHOT", "status": "IN_PROGRESS", "progress_percent": 100}
    restart_after_a_snapshot(log).emit(at("11:03"), "operation_progress", payload, flow_name=SNAPSHOT.name)


@gateway
def copies_again(log):
    copy(restart_after_a_snapshot(log), "11:05")


def test_a_replay_of_a_finished_snapshot_is_no_attempt(estate):
    columns = "phase snapshot_attempts snapshot_rows snapshot_percent"
    for log in (replays_its_snapshot, replays_without_a_timestamp):
        assert estate.one("table_progress", log, columns) == ("cdc", 1, 900, 100)
        assert estate.alerts(log) == []
    assert estate.alerts(copies_again) == [("snapshot_restarted", "ticket")]
