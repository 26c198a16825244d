"""Pipelines that never end: streams, and ingestion gateways."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from tools.simulator.log import Flow, Log, Update, gateway_flows, minutes, seconds
from tools.simulator.triggered import NO_ACCESS, OUT_OF_MEMORY, TIMEOUT

STREAM_STORIES = ("steady", "deployed", "crashed", "down", "lagging", "looping", "flow_failed")
GATEWAY_STORIES = ("stalled", "dead", "table_failed", "deployed", "resnapshot")
TABLE_NAMES = ("orders", "customers", "invoices", "products", "cdc_audit", "regions")


def ticks(start: datetime, end: datetime, step: timedelta) -> Iterator[datetime]:
    return (start + step * count for count in range(1, (end - start) // step + 1))


def begin(log: Log, at: datetime, cause: str, flows: list[Flow]) -> Update:
    update = log.start(at, cause).state(at + seconds(1), "INITIALIZING")
    update.define(at + seconds(10), *flows)
    return update.state(at + seconds(20), "RUNNING")


def stream(name: str, rng: Random, story: str, start: datetime, end: datetime) -> Log:
    log = Log(name, catalog="prod", schema=name, continuous=True)
    log.settings["max_lag_seconds"] = 900
    flow = Flow(f"prod.{name}.events", f"prod.{name}.events")

    def run(since: datetime, until: datetime, cause: str) -> Update:
        update = begin(log, since, cause, [flow])
        for at in ticks(since, until, minutes(10)):
            behind = 2400 if story == "lagging" and end - at < minutes(45) else rng.randint(0, 60)
            update.progress(at, flow, rows={"output": rng.randint(1, 500)}, metrics={"backlog_seconds": behind})
        update.run_until(until)
        return update

    stop = end if story in ("steady", "lagging", "flow_failed") else end - minutes(rng.uniform(30, 90))
    crashes = [stop - minutes(25 * back) for back in range(9, -4, -1) if stop - minutes(25 * back) < end - minutes(1)]
    update = run(start, crashes[0] if story == "looping" else stop, "API_CALL")
    log.truth.set_status("active")
    if story == "deployed":
        update.state(stop, "CANCELED")
        run(stop + seconds(10), end, "SETTINGS_CHANGE")
    elif story == "crashed":
        update.state(stop, "FAILED", TIMEOUT).truth["error_message"] = TIMEOUT[0][1]
        run(stop + seconds(30), end, "RETRY_ON_FAILURE")
        log.truth.incidents.append(("recovered", 1))
    elif story == "down":
        update.state(stop, "CANCELED")
        log.truth.set_status("stopped")
        log.truth.plant("down", "pipeline_down")
    elif story == "lagging":
        log.truth.plant("degraded", "lag", flow.table)
    elif story == "looping":
        for crash, until in zip(crashes, [*crashes[1:], end], strict=True):
            update.state(crash, "FAILED", OUT_OF_MEMORY).truth["error_message"] = OUT_OF_MEMORY[0][1]
            update = run(crash + seconds(30), until, "RETRY_ON_FAILURE")
        del log.truth.tables[flow.table]["status"]
        log.truth.incidents.append(("open", len(crashes)))
        log.truth.plant("failing", "update_failed")
    elif story == "flow_failed":
        broken = Flow(f"prod.{name}.devices", f"prod.{name}.devices")
        update.define(start + seconds(10), broken)
        update.progress(end - minutes(rng.uniform(200, 400)), broken, "FAILED", exceptions=NO_ACCESS)
        log.truth.set_status("failed", broken.table)
        log.truth.plant("degraded", "table_failed", broken.table)
    return log


class Gateway:
    """Snapshots each table, then sends heartbeats. Every third table is idle, and the story befalls the first."""

    def __init__(self, name: str, rng: Random, story: str, table_count: int, heartbeat: int) -> None:
        self.rng = rng
        self.story = story
        self.beat = seconds(heartbeat)
        # Half of the gateways leave their interval to be observed.
        setting = {"pipelines.gateway.progressEventEmitFrequencySeconds": str(heartbeat)}
        self.log = Log(name, kind="INGESTION_GATEWAY", configuration=setting if rng.random() < 0.5 else {})
        self.tables = [
            f"prod.{name}.{TABLE_NAMES[index % len(TABLE_NAMES)]}{index // len(TABLE_NAMES) or ''}"
            for index in range(table_count)
        ]
        self.flows = [flow for table in self.tables for flow in gateway_flows(table)]

    def simulate(self, start: datetime, end: datetime) -> Log:
        truth = self.log.truth
        first = self.tables[0]
        trouble = end - self.beat * self.rng.uniform(6, 9)
        trouble = trouble.replace(microsecond=0)
        update = begin(self.log, start, "API_CALL", self.flows)
        for index, table in enumerate(self.tables):
            self.snapshot(update, table, start, steps=2)
            is_cut = self.story in ("dead", "deployed") or (self.story != "steady" and index == 0)
            self.capture(update, index, start + self.beat * 2, trouble if is_cut else end)
            truth.tables[table].update(phase="cdc", heartbeat_seconds=self.beat.total_seconds(), snapshot_attempts=1)
        update.run_until(end)

        if self.story == "dead":
            truth.set_status("stalled")
            truth.plant("down", "gateway_down")
        elif self.story == "stalled":
            truth.set_status("stalled", first)
            truth.plant("degraded", "table_stalled", first)
        elif self.story == "table_failed":
            update.progress(trouble + seconds(1), gateway_flows(first)[1], "FAILED", exceptions=TIMEOUT)
            truth.set_status("failed", first)
            truth.plant("degraded", "table_failed", first)
        elif self.story == "deployed":
            update.state(trouble, "CANCELED")
            update = begin(self.log, trouble + seconds(10), "SETTINGS_CHANGE", self.flows)
            for index in range(len(self.tables)):
                self.capture(update, index, trouble + seconds(30), end)
            update.run_until(end)
        elif self.story == "resnapshot":
            # A new timestamp, since the first snapshot of this update has completed.
            self.snapshot(update, first, trouble, steps=20, until=end)
            truth.tables[first].update(phase="snapshot", snapshot_attempts=2, status="active")
            truth.tickets.add(("snapshot_restarted", first))
        return self.log

    def snapshot(self, update: Update, table: str, at: datetime, steps: int, until: datetime | None = None) -> None:
        flow = gateway_flows(table)[0]
        rows = 0
        for step, moment in enumerate(ticks(at, until or at + self.beat * steps, self.beat), start=1):
            batch = self.rng.randint(50_000, 90_000)
            rows += batch
            update.heartbeat(moment, flow, batch, metrics={"num_output_bytes": batch * 40})
            update.snapshot(moment, flow, 100 * step / steps, at, int(self.beat.total_seconds()) * (steps - step))
            self.log.truth.tables[table].update(snapshot_rows=rows, snapshot_percent=100 * step / steps)

    def capture(self, update: Update, index: int, since: datetime, until: datetime) -> None:
        table = self.tables[index]
        is_idle = index % 3 == 2
        offset = seconds(self.rng.uniform(0, self.beat.total_seconds() / 2))
        for at in ticks(since + offset, until, self.beat):
            rows = 0 if is_idle else self.rng.randint(1, 900)
            latency = {
                "discovery_latency_ms": self.rng.randint(800, 9000),
                "batch_processing_time_ms": self.rng.randint(100, 800),
                "event_time": {"max": (at - seconds(9)).isoformat(timespec="milliseconds") + "Z"},
            }
            update.heartbeat(
                at,
                gateway_flows(table)[1],
                rows,
                deleted=rows // 20,
                metrics={"num_output_bytes": rows * 40},
                streaming=None if is_idle else latency,
            )
        self.log.truth.set_status("idle" if is_idle else "active", table)


def ingestion(name: str, gateway: Gateway, start: datetime, end: datetime) -> Log:
    """Applies, every hour, what a gateway has staged."""
    log = Log(name, kind="MANAGED_INGESTION", ingestion_definition={"ingestion_gateway_id": gateway.log.id})
    flows = [Flow(f"{table}_cdc_flow", table, "cdc") for table in gateway.tables]
    for at in ticks(start, end - minutes(5), minutes(60)):
        update = begin(log, at, "JOB_TASK", flows)
        for flow in flows:
            update.progress(at + seconds(50), flow, "COMPLETED", rows={"upserted": gateway.rng.randint(0, 5000)})
        update.state(at + seconds(gateway.rng.uniform(55, 80)), "COMPLETED")
    log.truth.set_status("complete")
    return log
