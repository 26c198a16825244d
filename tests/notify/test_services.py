"""What each service gets, and what happens when it misbehaves."""

import json
import re
import time
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from lakeflow_monitor.notify.wording import fit
from lakeflow_monitor.warehouse import Warehouse
from tests.notify.receivers import HANG, SECRET, TRICKLE, free_port

MARKUP = "<!channel> <@U1> @all @everyone <at>ann</at> *a_b_* `c` [d](http://e) <b>f</b> &amp; :x: {{footer}} \\n ${X}"
LINK = "https://workspace.example.com/pipelines/1/updates/2?o=3&x=4"
EVERY_SERVICE = ("slack", "teams", "pagerduty", "mail", "webhook", "discord")


def only(services, inbox):
    (message,) = services.inboxes[inbox]
    return message


def test_markup_in_a_name_or_an_error_arrives_as_text(notify, monitor, services):
    name = "<!here> <at>bo</at> *a* 'b'"
    monitor.open(name, reason=MARKUP, link=LINK)
    notify.to(*EVERY_SERVICE)()
    for inbox in ("slack", "teams", "pagerduty", "mail", "webhook"):
        message = only(services, inbox)
        assert message.title.endswith(f"Page: overdue on {name}"), inbox
        assert MARKUP in message.text, inbox

    (attachment,) = only(services, "slack").payload["attachments"]
    *texts, footer = attachment["blocks"]
    assert [(block["text"]["type"], block["text"]["emoji"]) for block in texts] == [("plain_text", False)] * 2
    assert "<" not in json.dumps([attachment["fallback"], texts])
    assert footer["elements"][0]["text"] == f"<{LINK.replace('&', '&amp;')}|See the details>"

    card = only(services, "teams").payload["attachments"][0]["content"]
    assert "entities" not in card["msteams"]
    assert [block["text"] for block in card["body"] if block["type"] == "TextBlock"] == [f"[See the details]({LINK})"]

    assert only(services, "mail").payload.get_content_type() == "text/plain"
    assert only(services, "pagerduty").payload["links"] == [{"href": LINK}]
    (alert,) = only(services, "webhook").payload["alerts"]
    assert (alert["event"], alert["reason"], alert["closed_at"]) == ("opened", MARKUP, None)
    assert not re.search("@everyone|@all|<@|<!", only(services, "discord").payload["content"])


def test_a_link_that_could_end_its_markup_is_shown_as_text(notify, monitor, services):
    link = "https://example.com/a|b> <!channel> (c)"
    monitor.open("orders", link=link)
    notify.to("slack", "teams")()
    for inbox in ("slack", "teams"):
        assert only(services, inbox).text.endswith(f"Link: {link}")
        assert "See the details" not in json.dumps(only(services, inbox).payload)


@pytest.mark.parametrize("character", ["&", "\N{FIRE}"])
def test_the_longest_text_fits_every_limit_and_leaves_room_for_the_first_step(notify, monitor, services, character):
    long = character * 100_000
    monitor.open(long, reason=long, affected=long, first_step="Check the quota.", link=LINK)
    notify.to(*EVERY_SERVICE)()
    for inbox in EVERY_SERVICE:
        assert "Check the quota" in only(services, inbox).text + str(only(services, inbox).payload), inbox
    assert set(only(services, "slack").text.splitlines()[0].removeprefix("Reason: ")) == {character, "…"}


def test_fitted_lines_never_pass_the_limit_and_are_whole_when_there_is_room():
    rng = Random(0)
    for _ in range(300):
        lines = ["".join(rng.choices("a &", k=rng.choice([1, 30, 400]))) for _ in range(rng.randint(1, 12))]
        limit, whole = rng.randint(20, 3000), "\n".join(lines).replace("&", "&amp;")
        fitted = fit(lines, limit, lambda text: text.replace("&", "&amp;"))
        assert len(fitted) <= limit
        assert "&" not in fitted.replace("&amp;", "")
        assert fitted == whole or len(whole) > limit or len(lines) > limit // 40


def test_an_address_that_fails_delays_only_itself_and_gets_its_messages_at_the_next_run(notify, monitor, services):
    faults = {"slack": 429, "teams": 503, "pagerduty": 500, "mail": 451, "webhook moved": 302}
    services.faults = {**faults, "webhook hung": HANG, "webhook slow": TRICKLE}
    inboxes = [*services.faults, "webhook"]
    monitor.open("orders", "refunds")
    err = notify.to(*inboxes)("--timeout", "3", status=1).err
    assert [inbox for inbox, messages in services.inboxes.items() if messages] == ["webhook"]
    for inbox, status in faults.items():
        assert re.search(rf"{re.escape(notify.secret(inbox))}.*orders\n.* answered {status}", err), inbox
    assert err.count("No answer came") == 2

    services.faults = {}
    notify()
    for inbox in inboxes:
        assert [title.split()[-1] for title in services.titles(inbox)] == ["orders", "refunds"], inbox


def test_a_page_is_delivered_and_recorded_while_another_address_still_hangs(notify, monitor, services, monkeypatch):
    def record_and_release(warehouse, macro, entries):
        call(warehouse, macro, entries=entries)
        if entries[0]["event"] == "opened":
            services.closing.set()

    call = Warehouse.call
    monkeypatch.setattr(Warehouse, "call", record_and_release)
    services.faults["webhook first"] = lambda _: 504 if services.closing.wait(60) else None
    monitor.open("orders")
    assert "answered 504" in notify.to("webhook first", "webhook second")("--timeout", "90", status=1).err


def test_a_message_that_is_refused_for_its_content_holds_back_no_other(notify, monitor, services):
    services.faults["webhook"] = lambda body: 403 if "blocked" in body else None
    services.faults["mail"] = lambda subject: 554 if "blocked" in subject else None
    monitor.open("blocked", "orders")
    notify.to("webhook", "mail")(status=1)
    assert services.titles("webhook") == services.titles("mail") == ["Page: overdue on orders"]


def test_an_address_where_nothing_listens_fails_even_if_it_is_marked_optional(notify, monitor, own_ports):
    own_ports.add(port := free_port())
    monitor.open("orders")
    place = f"127.0.0.1:{port}/{SECRET}"
    notify.use({"to": f"json://{place}?optional=yes", "alertmanager": f"http://{place}"})
    assert notify(status=1).err.count("No answer came") == 2
    assert [row["event"] for row in monitor.ledger()] == ["started"]


def test_a_repeated_resolve_cannot_close_the_next_opening_of_an_alert(notify, monitor, services):
    monitor.open("orders")
    notify.to("pagerduty")()
    monitor.close("orders")
    monitor.open("orders")
    notify()
    monitor.change("delete from int_lakeflow__notifications where event in ('closed', 'settled')")
    notify()
    assert [title.split()[0] for title in services.titles("pagerduty")] == ["trigger", "resolve", "trigger", "resolve"]
    assert services.open_incidents() == ["Page: overdue on orders"]


def test_the_test_message_reaches_every_address_and_leaves_nothing_open(notify, services, alertmanager):
    notify.use(notify.route("slack", owner="a"), notify.route(*EVERY_SERVICE) | {"alertmanager": alertmanager.url})
    notify("--test")
    assert [len(services.inboxes[inbox]) for inbox in EVERY_SERVICE] == [1, 1, 2, 1, 1, 1]
    assert "route 1, ${SLACK} and route 2, ${SLACK}" in only(services, "slack").text
    assert services.open_incidents() == []
    (alert,) = alertmanager.firing()
    assert ends_in(alert) < timedelta(minutes=15)


def ends_in(alert):
    return datetime.fromisoformat(alert["endsAt"]) - datetime.now(UTC)


def passed_on(services, count):
    """What Alertmanager has told its own receiver, once that is so many things."""
    deadline = time.monotonic() + 60
    while len(services.inboxes["webhook alertmanager"]) < count and time.monotonic() < deadline:
        time.sleep(0.05)
    alerts = [alert for message in services.inboxes["webhook alertmanager"] for alert in message.payload["alerts"]]
    return sorted((alert["labels"]["pipeline_name"], alert["labels"]["severity"], alert["status"]) for alert in alerts)


def test_alertmanager_keeps_an_alert_until_it_closes_and_no_longer(notify, monitor, services, alertmanager):
    monitor.open("orders", severity="ticket", reason=MARKUP, link=LINK, owner="sales")
    notify.use({"alertmanager": alertmanager.url})()
    (first,) = alertmanager.firing()
    assert ends_in(first) > timedelta(hours=25)
    assert (first["labels"]["owner"], first["generatorURL"]) == ("sales", LINK)
    assert "<!channel>" not in first["annotations"]["description"]
    assert MARKUP in first["annotations"]["description"].replace("\N{ZERO WIDTH SPACE}", "")

    monitor.update("orders", severity="page", reason="Another reason.")
    notify()
    monitor.snooze("orders")
    monitor.update("orders", owner="finance")
    before = max(alert["endsAt"] for alert in alertmanager.firing())
    notify()
    assert [alert["endsAt"] > before for alert in alertmanager.firing()] == [True, True]
    assert passed_on(services, 2) == [("orders", "page", "firing"), ("orders", "ticket", "firing")]

    monitor.open("brief")
    monitor.close("orders", "brief")
    notify()
    assert alertmanager.summary() == [("overdue", "brief", "page")]
    told = [("orders", severity, status) for severity in ("page", "ticket") for status in ("firing", "resolved")]
    assert passed_on(services, 5) == [("brief", "page", "firing"), *told]
