"""Writes the bundled sample: python -m tools.simulator.sample."""

from datetime import timedelta
from random import Random

from tools import ROOT
from tools.simulator.continuous import Gateway, ingestion, stream
from tools.simulator.fleet import END, TEAMS, Fleet, write_events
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


def sample_fleet() -> Fleet:
    """Three days of thirteen pipelines, with seven faults worth finding."""
    rng = Random(7)
    start = END - timedelta(days=3)
    erp, crm = Gateway("erp_gateway", rng, "stalled", 4, 900), Gateway("crm_gateway", rng, "resnapshot", 3, 900)
    logs = [Triggered(name, rng, story, interval).simulate(start, END) for name, story, interval in TRIGGERED]
    logs += [erp.simulate(start, END), crm.simulate(start, END), ingestion("erp_ingestion", erp, start, END)]
    logs.append(stream("clickstream", rng, "deployed", start, END))
    # The clock of exported files is their newest event.
    logs[-1].edit(END)
    logs += [stream("payments", rng, "looping", start, END), stream("telemetry", rng, "flow_failed", start, END)]
    for index, log in enumerate(logs):
        log.settings["owner"] = TEAMS[index % len(TEAMS)]
    return Fleet(logs, END)


if __name__ == "__main__":
    fleet = sample_fleet()
    write_events(ROOT / "samples/simulated_fleet.jsonl.gz", fleet.events)
    fleet.write_settings(ROOT / "seeds/sample_settings.csv")
