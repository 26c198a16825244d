"""A night of faults, built by dbt and sent by a command that is killed at random points."""

import multiprocessing
import os
import signal
from itertools import count
from random import Random

from lakeflow_monitor.cli import run
from lakeflow_monitor.notify import delivery
from lakeflow_monitor.warehouse import Warehouse
from tests.cases.stories import bare_runs
from tests.notify.receivers import HANG, SECRET
from tests.support.project import at
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log, minutes

LEDGER = "int_lakeflow__notifications"
ALERTS = ("--select", "+alerts", "alert_history", LEDGER, "--exclude-resource-type", "test")
INBOXES = ("pagerduty finance", "slack finance", "mail sales", "teams marketing", "webhook platform")


def pipeline(name, owner, fails, mended=None):
    log = Log(name)
    log.settings["owner"] = owner
    log.start(at(fails)).state(at(fails) + minutes(1), "FAILED", [(f"{name}Exception", f"<!channel> *{name}* broke.")])
    bare_runs(log, [at(mended)] if mended else [], length=5)
    return log


def story():
    rates = Log("rates")
    rates.settings = {"owner": "finance", "expected_interval_minutes": 20}
    bare_runs(rates, [at("00:15"), at("00:45"), at("01:40")])
    logs = [
        rates,
        pipeline("yesterday", "finance", "00:10", "00:40"),
        pipeline("ledger", "finance", "00:20", "02:45"),
        pipeline("orders", "sales", "01:05", "04:00"),
        pipeline("refunds", "finance", "01:45", "02:10"),
        pipeline("payroll", "finance", "01:40", "04:00"),
        pipeline("migrating", "finance", "01:40", "02:10"),
    ]
    # One launch error hits forty pipelines. All but the last recover.
    for number in range(40):
        log = Log(f"hit_{number:02}")
        log.settings["owner"] = "sales" if number < 20 else "marketing"
        log.start(at("01:10")).state(at("01:10") + minutes(4), "FAILED", [("ClusterLaunchException", "No capacity.")])
        bare_runs(log, [at("02:10")] if number < 39 else [])
        logs.append(log)
    return logs


def run_and_die(arguments, last_step):
    """Kills its own process at the given step. A step is the moment before or after a send or a write."""
    steps = count()

    def step():
        if next(steps) == last_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def mortal(function):
        def between_steps(*arguments, **options):
            step()
            result = function(*arguments, **options)
            step()
            return result

        return between_steps

    delivery.attempt, Warehouse.call = mortal(delivery.attempt), mortal(Warehouse.call)
    run(arguments)


class Night:
    def __init__(self, project, notify, services, logs):
        self.project, self.notify, self.services, self.logs = project, notify, services, logs
        self.rng = Random(1)
        self.kills = 0

    def build(self, time, *flags):
        Fleet(self.logs, at(time)).write_settings(self.project.folder / "seeds/pipeline_settings.csv")
        self.project.set(as_of=at(time).isoformat()).build(*ALERTS, *flags)

    def recorded(self):
        """For each thing recorded by this clock: the address, the alert's subject, and whether it was a closing."""
        return self.project.query(f"""
            select destination, history.rule || coalesce(' on ' || pipeline_name, '') as subject,
                event in ('closed', 'missed') as is_closing
            from {LEDGER} join alert_history as history using (alert_id, opened_at)
            where destination is not null and recorded_at = '{self.project.vars["lakeflow_as_of"]}'""")

    def send(self, faults=None):
        """Two runs that may be killed, and one that ends. Gives the titles that each inbox got, less fair repeats."""
        self.services.faults = faults or {}
        flags = ["--timeout", "3"] if faults else []
        heard = {inbox: [] for inbox in INBOXES}
        for last_step in (self.rng.randrange(4), self.rng.randrange(10), None):
            recorded = self.recorded()
            if last_step is None:
                self.notify(*flags, status=1 if faults else 0)
            else:
                self.run_to_kill(self.notify.arguments(*flags), last_step)
            for inbox, messages in heard.items():
                for message in self.services.inboxes.pop(inbox, []):
                    if (message.title, message.text) not in messages:
                        messages.append((message.title, message.text))
                    else:
                        assert not [row for row in recorded if self.is_record_of(row, inbox, message)], message
        return {inbox: [title for title, _ in messages] for inbox, messages in heard.items() if messages}

    def run_to_kill(self, arguments, last_step):
        self.services.arrivals.clear()
        process = multiprocessing.get_context("fork").Process(target=run_and_die, args=[arguments, last_step])
        process.start()
        process.join()
        assert process.exitcode in (0, -signal.SIGKILL)
        self.kills += process.exitcode != 0

    def is_record_of(self, row, inbox, message):
        is_closing = message.title.startswith(("resolve", "Closed")) or "Opened and closed" in message.title
        is_about_it = message.title.endswith(f": {row['subject']}") or f"{row['subject']}:" in message.text
        return self.notify.secret(inbox) in row["destination"] and row["is_closing"] == is_closing and is_about_it


def test_each_owner_hears_exactly_their_part_of_a_bad_night(duck, notify, services, alertmanager):
    logs = story()
    duck.use({"files": duck.put_file("night.jsonl", [event for log in logs for event in log.events])})
    # Without storms, the outage ends as soon as most have recovered, and the last ticket becomes a page.
    notify.project = duck.set(storm_minutes=0)
    notify.use(
        notify.route("pagerduty finance", "slack finance", owner="finance"),
        notify.route("mail sales", owner="sales"),
        notify.route("teams marketing", owner="marketing"),
        notify.route("webhook platform") | {"alertmanager": alertmanager.url},
    )
    night = Night(duck, notify, services, logs)

    # The monitor has a history before the command first runs.
    night.build("00:30")
    night.build("01:00")
    assert night.send() == {
        "pagerduty finance": ["trigger Page: update_failed on ledger"],
        "slack finance": ["Page: update_failed on ledger"],
    }

    night.build("01:30")
    assert night.send({"teams marketing": 429}) == {
        "pagerduty finance": ["trigger Page: overdue on rates"],
        "slack finance": ["Page: overdue on rates"],
        "mail sales": ["Page: update_failed on orders", "20 tickets caused by outage"],
        "webhook platform": ["Page: outage"],
    }
    assert alertmanager.summary() == [("outage", "", "page")]

    # Finance snoozes three pipelines. Then both its addresses are down, as refunds fails and rates catches up.
    duck.query("""
        insert into alert_snoozes (pipeline_name, ends_at)
        values ('ledger', '2026-03-12 06:00'), ('payroll', '2026-03-12 02:20'), ('migrating', '2026-03-12 02:20')""")
    night.build("02:00")
    assert night.send({"pagerduty finance": 500, "slack finance": HANG}) == {
        "teams marketing": ["20 tickets caused by outage"]
    }

    night.build("02:30")
    assert night.send() == {
        "pagerduty finance": [
            "resolve Page: overdue on rates",
            "trigger Page: update_failed on payroll",
            "trigger Page: overdue on rates",
            "trigger Opened and closed: update_failed on refunds",
            "resolve Opened and closed: update_failed on refunds",
        ],
        "slack finance": [
            "Closed: overdue on rates",
            "Page: update_failed on payroll",
            "Page: overdue on rates",
            "Opened and closed: update_failed on refunds",
        ],
        "mail sales": ["Closed: 20 alerts caused by outage"],
        "teams marketing": ["Now a page: update_failed on hit_39", "Closed: 19 alerts caused by outage"],
        "webhook platform": ["Closed: outage"],
    }
    assert alertmanager.summary() == []

    # Orders changes hands, somebody rebuilds everything, and ledger is mended during its snooze.
    next(log for log in logs if log.name == "orders").settings["owner"] = "marketing"
    night.build("03:00", "--full-refresh")
    assert night.send() == {
        "pagerduty finance": ["resolve Page: update_failed on ledger"],
        "slack finance": ["Closed: update_failed on ledger"],
        "teams marketing": ["Page: update_failed on orders"],
    }

    # No build ends for over an hour. The views are made again only to move their clock.
    duck.set(as_of=at("04:10").isoformat()).run("alerts", "alert_history")
    assert night.send() == {"webhook platform": ["Page: monitor_stale"]}
    assert alertmanager.summary() == [("monitor_stale", "", "page")]

    night.build("04:20")
    assert night.send() == {
        "pagerduty finance": ["resolve Page: update_failed on payroll"],
        "slack finance": ["Closed: update_failed on payroll"],
        "mail sales": ["Closed: update_failed on orders"],
        "teams marketing": ["Closed: update_failed on orders"],
        "webhook platform": ["Closed: monitor_stale"],
    }
    assert (services.open_incidents(), alertmanager.summary()) == (["Page: overdue on rates"], [])
    assert night.kills >= 7
    assert SECRET.encode() not in duck.database.read_bytes()
