"""Whatever befalls the builds, each fault is paged once, and closed only when it is over."""

from collections import Counter
from random import Random

import pytest

from lakeflow_monitor.cli import run
from tests.notify.live import NO_CAPACITY, Live

PARTS = [["event_archive+"], ["int_lakeflow__rule_results+"], ["+int_lakeflow__rule_results"], ["pipeline_settings+"]]


class Night:
    """Its own account of which faults last is kept apart from the monitor's."""

    def __init__(self, seed, project, notify, services):
        self.rng, self.live, self.notify, self.services = Random(seed), Live(project), notify, services
        self.broken, self.begun, self.minute = set(), Counter(), 120
        self.first_hit = 100
        for name in "abcde":
            self.live.fail(f"hit_{name}", self.first_hit, NO_CAPACITY)
        self.begin("outage")
        for name in ("late_a", "late_b"):
            self.live.fall_behind(name)
            self.begin(f"overdue on {name}")
        self.fail()

    def begin(self, subject):
        self.broken.add(subject)
        self.begun[subject] += 1

    def fail(self):
        name, self.minute = f"job_{len(self.begun)}", self.minute + 5
        self.live.fail(name, self.minute)
        self.begin(f"update_failed on {name}")

    def mend(self):
        subject = self.rng.choice(sorted(self.broken - {"outage"}))
        self.live.succeed(subject.split()[-1], 360)
        self.broken.remove(subject)

    def late_events(self):
        """They change when the outage began, and which success each failure follows."""
        self.first_hit -= 1
        self.live.fail(f"hit_{self.first_hit}", self.first_hit, NO_CAPACITY)
        for name in [name for name in self.live.logs if name.startswith("job_")]:
            self.live.succeed(name, 200 - self.first_hit)

    def build(self, kind):
        rng, live = self.rng, self.live
        last_statement = rng.randrange(40, 400)
        live.is_readable = kind != "unreadable"
        options = {
            "partial": {"select": rng.choice(PARTS), "check": False},
            "back": {"hours_off": -rng.uniform(3, 5.5)},
            "ahead": {"hours_off": rng.uniform(2, 50)},
            "cut short": {"dies": lambda sql, number: number >= last_statement},
        }
        live.build(*(["--empty"] if kind == "empty" else []), **options.get(kind, {}))

    def heard(self, heading):
        alerts = [alert for message in self.services.inboxes["webhook"] for alert in message.payload["alerts"]]
        return Counter(
            " on ".join(filter(None, (alert["rule"], alert["pipeline_name"])))
            for alert in alerts
            if alert["event"] in heading and alert["severity"] == "page"
        )

    def send(self):
        status = run(self.notify.arguments())
        opened, closed = self.heard(("opened", "paged", "missed")), self.heard(("closed", "missed"))
        assert opened <= self.begun, "A fault was paged twice, or there was none."
        assert not closed.keys() & self.broken, "A page was closed while its fault lasted."
        if status == 0:
            pages = self.live.project.rows("alerts", severity="page")
            assert {" on ".join(filter(None, (page["rule"], page["pipeline_name"]))) for page in pages} <= set(opened)
        return status, opened - closed


@pytest.mark.parametrize("seed", [1, 2])
def test_every_page_that_is_open_at_the_end_was_told_once_and_none_closed_while_its_fault_lasted(
    seed, duck, notify, services
):
    notify.project = duck
    notify.to("webhook")
    night = Night(seed, duck, notify, services)
    night.build("plain")
    night.send()
    kinds = ["plain", "partial", "partial", "empty", "back", "ahead", "cut short", "unreadable"]
    for kind in night.rng.sample(kinds, len(kinds)):
        changes = [night.fail, night.late_events, *[night.mend] * (len(night.broken) > 2)]
        for change in night.rng.sample(changes, night.rng.randrange(3)):
            change()
        night.build(kind)
        if night.rng.random() < 0.8:
            night.send()
    night.build("plain")
    assert night.send() == (0, Counter(night.broken))
