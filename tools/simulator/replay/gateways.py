"""Stories of ingestion gateways."""

from collections.abc import Callable
from datetime import datetime

from tools.simulator.continuous import begin
from tools.simulator.log import Log, Update, gateway_flows, minutes, seconds
from tools.simulator.replay.plot import Plot, first_after, last_before
from tools.simulator.triggered import NO_ACCESS
from tools.simulator.truth import Page

ORDERS, REGIONS = (gateway_flows(f"erp.dbo.{table}")[1] for table in ("orders", "regions"))
HEARTBEAT_MINUTES = 60
THREE_HEARTBEATS = minutes(3 * HEARTBEAT_MINUTES)


def started_gateway(plot: Plot) -> tuple[Update, list[datetime]]:
    """Its first update, and the times of its heartbeats."""
    setting = {"pipelines.gateway.progressEventEmitFrequencySeconds": str(HEARTBEAT_MINUTES * 60)}
    log = Log(plot.name, kind="INGESTION_GATEWAY", configuration=setting)
    return begin(log, plot.start, "API_CALL", [ORDERS, REGIONS]), plot.every(HEARTBEAT_MINUTES)


def report(update: Update, orders: list[datetime], regions: list[datetime]) -> None:
    for at in orders:
        update.heartbeat(at, ORDERS, 40)
    for at in regions:
        update.heartbeat(at, REGIONS, 0)


def stalled_table(plot: Plot) -> list[Log]:
    update, beats = started_gateway(plot)
    sent = plot.outside_fault(beats)
    report(update, sent, beats)
    since, until = last_before(plot.onset, sent) + THREE_HEARTBEATS, first_after(plot.onset, sent)
    update.log.truth.timeline.append(Page("table_stalled", "No heartbeat", since, until, ORDERS.table))
    return [update.log]


def failed_table(plot: Plot) -> list[Log]:
    update, beats = started_gateway(plot)
    sent = plot.outside_fault(beats)
    report(update, sent, beats)
    update.progress(plot.onset, ORDERS, "FAILED", exceptions=NO_ACCESS)
    page = Page("table_failed", "PERMISSION_DENIED", plot.onset, first_after(plot.onset, sent), ORDERS.table)
    update.log.truth.timeline.append(page)
    return [update.log]


def dead_gateway(plot: Plot) -> list[Log]:
    update, beats = started_gateway(plot)
    sent = plot.outside_fault(beats)
    report(update, sent, sent)
    since, until = last_before(plot.onset, sent) + THREE_HEARTBEATS, first_after(plot.onset, sent)
    update.log.truth.timeline.append(Page("gateway_down", "No heartbeat", since, until))
    return [update.log]


def stopped_gateway(plot: Plot) -> list[Log]:
    first, beats = started_gateway(plot)
    before, after = [at for at in beats if at < plot.onset], [at for at in beats if at > plot.mended + minutes(1)]
    report(first, before, before)
    first.log.stop(plot.onset - seconds(9))
    first.state(plot.onset, "CANCELED", cancellation_cause="USER_ACTION")
    report(begin(first.log, plot.mended, "USER_ACTION", [ORDERS, REGIONS]), after, after)
    since, until = plot.onset + minutes(5), first_after(plot.mended, after)
    first.log.truth.timeline.append(Page("gateway_down", "operator@example.com", since, until))
    return [first.log]


def sound_gateway(plot: Plot) -> list[Log]:
    update, beats = started_gateway(plot)
    report(update, beats, beats)
    return [update.log]


STORIES: list[Callable[[Plot], list[Log]]] = [stalled_table, failed_table, dead_gateway, stopped_gateway, sound_gateway]
