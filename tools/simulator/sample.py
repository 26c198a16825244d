"""Writes the bundled sample: python -m tools.simulator.sample."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from tools import ROOT
from tools.simulator.continuous import Gateway, ingestion, stream
from tools.simulator.fleet import END, TEAMS, Fleet, write_events
from tools.simulator.log import Log
from tools.simulator.seasonal.demand import Anomaly
from tools.simulator.seasonal.pipelines import Seasonal
from tools.simulator.triggered import Triggered

TRIGGERED = (
    ("billing", "failing", 240),
    ("inventory", "overdue", 180),
    ("forecast", "stuck", 360),
    ("web_signups", "dropping", 240),
    ("shipments", "recovered", 180),
    ("revenue_report", "recomputing", 360),
    ("support_tickets", "validated", 240),
)
# The name, the week's pattern, what it reads, and an anomaly with its days and the table that it shows in.
NIGHTLY = (
    ("partner_orders", "even", "prod.shipments.clean", "empty", 5, "clean"),
    ("finance_close", "quiet weekends", "prod.billing.daily", "creeping", 35, None),
    ("crm_contacts", "weekly batch", "prod.web_signups.clean", "all fail", 2, "clean"),
    ("store_sales", "empty weekends", "prod.finance_close.clean", "", 0, None),
)


def nightly(name: str, pattern: str, reads: str, kind: str, days: int, table: str | None) -> Log:
    pipeline = Seasonal(name, Random(name), pattern, END - timedelta(weeks=7), END)
    pipeline.raw = replace(pipeline.raw, inputs=(reads,))
    pipeline.minutes = 10
    if kind:
        pipeline.anomaly = Anomaly(kind, END.date() - timedelta(days=days), END.date())
        pipeline.log.truth.health["health"] = "degraded"
        pipeline.log.truth.tickets.add((pipeline.anomaly.rule, table and f"prod.{name}.{table}"))
    pipeline.log.settings["expected_interval_minutes"] = 24 * 60
    return pipeline.run_on("nightly")


def sample_fleet() -> Fleet:
    """Three days of thirteen pipelines with seven faults, and seven weeks of four with three anomalies."""
    rng = Random(7)
    start = END - timedelta(days=3)
    erp, crm = Gateway("erp_gateway", rng, "stalled", 4, 900), Gateway("crm_gateway", rng, "resnapshot", 3, 900)
    triggered = {name: Triggered(name, rng, story, interval) for name, story, interval in TRIGGERED}
    # The column that billing fails for goes upstream, after billing's last good run.
    triggered["billing"].log.settings["depends_on"] = "shipments"
    triggered["shipments"].log.drop_column(END - timedelta(hours=4), "region_code", by="shipping-dev@example.com")
    logs = [pipeline.simulate(start, END) for pipeline in triggered.values()]
    logs += [erp.simulate(start, END), crm.simulate(start, END), ingestion("erp_ingestion", erp, start, END)]
    logs.append(stream("clickstream", rng, "deployed", start, END))
    # The clock of exported files is their newest event.
    logs[-1].edit(END)
    logs += [stream("payments", rng, "looping", start, END), stream("telemetry", rng, "flow_failed", start, END)]
    logs += [nightly(*story) for story in NIGHTLY]
    for index, log in enumerate(logs):
        log.settings["owner"] = TEAMS[index % len(TEAMS)]
    return Fleet(logs, END)


if __name__ == "__main__":
    fleet = sample_fleet()
    write_events(ROOT / "samples/simulated_fleet.jsonl.gz", fleet.events)
    fleet.write_settings(ROOT / "seeds/sample_settings.csv")
