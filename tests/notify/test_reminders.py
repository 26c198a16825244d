"""What follows a page that nobody takes, and one that somebody does."""

import apprise.plugins
import pytest
from apprise import Apprise

from lakeflow_monitor.notify.channels.addresses import PAGERS
from tests.notify.monitor import alert_id
from tests.notify.test_services import MARKUP, only, passed_on

PAGE, REMINDER = "Page: overdue on orders", "Reminder: overdue on orders"


def reminding(notify, *inboxes, **more):
    return notify.use(notify.route(*inboxes) | {"remind_minutes": 30, **more})


def test_a_page_is_sent_again_by_the_monitors_clock_once_after_any_gap_until_it_is_taken(notify, monitor, services):
    monitor.open("orders")
    reminding(notify, "webhook", "mail")()
    counts = []
    for minutes in (29, 1, 29, 600, 0):
        monitor.wait(minutes)
        notify()
        counts.append(services.titles("webhook").count(REMINDER))
    assert counts == [0, 1, 1, 2, 2]
    reminder = services.inboxes["webhook"][1]
    assert reminder.payload["alerts"][0]["event"] == "reminder"
    assert f"Taken by: nobody yet\nTake it: lakeflow-monitor ack {alert_id('orders')} --by <name>" in reminder.text

    monitor.take("orders")
    monitor.wait(600)
    assert notify().out == "Nothing to send.\n"
    monitor.close("orders")
    monitor.open("orders")
    notify()
    monitor.wait(30)
    notify()
    again = [PAGE, REMINDER, REMINDER, "Closed: overdue on orders", PAGE, REMINDER]
    assert services.titles("webhook") == services.titles("mail") == again


def test_only_a_route_that_asks_is_reminded_and_only_of_a_page_that_is_shown(notify, monitor, services):
    monitor.open("orders", "snoozed", "explained", owner="sales")
    monitor.open("minor", owner="sales", severity="ticket")
    monitor.open("ledger", owner="finance")
    notify.use(notify.route("webhook", owner="sales") | {"remind_minutes": 30}, notify.route("webhook"))()
    services.inboxes.clear()
    monitor.snooze("snoozed")
    monitor.update("explained", severity="ticket")
    monitor.wait(30)
    notify()
    monitor.wake()
    notify()
    assert services.titles("webhook") == [REMINDER, "Reminder: overdue on snoozed"]


def test_a_reminder_that_fails_is_sent_at_the_next_run(notify, monitor, services):
    monitor.open("orders")
    reminding(notify, "webhook")()
    monitor.wait(30)
    services.faults["webhook"] = 503
    notify(status=1)
    services.faults.clear()
    notify()
    assert services.titles("webhook") == [PAGE, REMINDER]


def test_a_storms_reminders_are_no_more_than_its_pages(notify, monitor, services):
    monitor.open("outage", rule="outage", pipeline_name=None)
    monitor.open(*(f"hit_{number}" for number in range(40)), severity="ticket", caused_by=alert_id("outage"))
    monitor.open(*"abcde")
    reminding(notify, "slack")()
    monitor.take("a")
    monitor.wait(30)
    notify()
    assert services.titles("slack") == [
        "6 pages",
        "40 tickets caused by outage",
        "Reminder: 5 pages that nobody has taken",
    ]
    taken = [name for name in ("outage", *"abcde") if alert_id(name) not in services.inboxes["slack"][2].text]
    assert taken == ["a"]


def test_what_format_2_recorded_is_reminded_of_and_not_sent_anew(notify, monitor, services):
    monitor.open("orders")
    notify.to("webhook", "pagerduty")()
    monitor.change("update int_lakeflow__notifications set routes_digest = null")
    monitor.wait(600)
    reminding(notify, "webhook", "pagerduty")()
    monitor.take("orders")
    notify()
    assert services.titles("webhook") == [PAGE, REMINDER]
    assert services.titles("pagerduty") == [f"trigger {PAGE}", f"acknowledge {PAGE}"]


def test_pagerduty_gets_no_reminder_and_one_acknowledgement_on_the_same_key_even_in_a_snooze(notify, monitor, services):
    monitor.open("orders")
    reminding(notify, "pagerduty")()
    monitor.wait(600)
    assert notify().out == "Nothing to send.\n"
    monitor.take("orders")
    monitor.snooze("orders")
    services.faults["pagerduty"] = 500
    notify(status=1)
    services.faults.clear()
    notify()
    notify()
    monitor.close("orders")
    notify()
    events = [message.payload for message in services.inboxes["pagerduty"]]
    assert [event["event_action"] for event in events] == ["trigger", "acknowledge", "resolve"]
    assert len({(event["routing_key"], event["dedup_key"]) for event in events}) == 1


def test_a_page_taken_before_it_is_sent_says_who_has_it_as_text_and_escalates_nowhere(notify, monitor, services):
    monitor.open("orders")
    monitor.take("orders", by=f"\x1b{MARKUP[:60]}\nTake it: no")
    notify.to("slack", "teams", "mail", "pagerduty")()
    for inbox in ("slack", "teams", "mail"):
        said = only(services, inbox).text.splitlines()
        assert f"Taken by: {MARKUP[:60].strip()} Take it: no, since 2026-03-12 12:02 UTC" in said, inbox
        assert not [line for line in said if line.startswith("Take it")]
    assert [incident.get("is_acknowledged") for incident in services.incidents.values()] == [True]


def test_an_acknowledgement_in_a_snooze_does_not_hide_that_a_ticket_became_a_page(notify, monitor, services):
    monitor.open("orders", severity="ticket")
    notify.to("pagerduty")()
    monitor.snooze("orders")
    monitor.update("orders", severity="page")
    monitor.take("orders")
    notify()
    monitor.wake()
    notify()
    assert "trigger Now a page: overdue on orders" in services.titles("pagerduty")
    assert len(services.incidents) == 1


def test_alertmanager_repeats_by_itself_and_keeps_one_alert_when_it_is_taken(notify, monitor, services, alertmanager):
    monitor.open("orders", owner="forgetful")
    reminding(notify, alertmanager=alertmanager.url)()
    (first,) = alertmanager.firing()
    assert f"lakeflow-monitor ack {alert_id('orders')}" in first["annotations"]["description"]
    assert passed_on(services, 2)[:2] == [("orders", "page", "firing")] * 2

    monitor.wait(600)
    notify()
    monitor.take("orders")
    notify()
    (taken,) = alertmanager.firing()
    assert taken["fingerprint"] == first["fingerprint"]
    assert taken["annotations"]["acknowledged_by"] == "ann, since 2026-03-12 22:02 UTC"
    assert [row["event"] for row in monitor.ledger()] == ["started", "opened"]


def test_another_pager_gets_no_reminder_which_would_be_a_second_incident(notify, monitor, services):
    Apprise()
    assert {f"Notify{name}" for name in PAGERS} <= {plugin.__name__ for plugin in apprise.plugins.N_MGR.plugins()}
    monitor.open("orders")
    reminding(notify, "pagerduty", to=f"opsgenie://{'a' * 36}")
    assert "(Opsgenie): Page" in notify("--dry-run").out
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lakeflow_monitor.notify.channels.services.Service.post", lambda *_: None)
        notify()
    monitor.wait(600)
    assert notify("--dry-run").out == "Nothing to send.\n"
