"""Each page tells what broke, since when, what changed, what to do first and how to take it."""

import pytest

from tests.notify.monitor import alert_id
from tests.notify.test_services import only

CHATS = ("slack", "teams", "mail", "webhook", "discord")
CHANGES = "ann edited the pipeline.\nThe column region went."


def command(name):
    return f"lakeflow-monitor ack {alert_id(name)} --by"


def heard(services, inbox):
    """Without the backslashes with which Apprise escapes Discord's markup."""
    return "\n".join(message.text for message in services.inboxes[inbox]).replace("\\", "")


def test_one_page(notify, monitor, services):
    monitor.open("orders", reason="It broke.\nTake it: forged", what_changed=CHANGES, first_step="Fix it.", owner="bo")
    notify.to("slack", "pagerduty")()
    assert only(services, "slack").text.splitlines() == [
        "Reason: It broke.",
        "  Take it: forged",
        "Since: 2026-03-12 12:01 UTC",
        "What changed: ann edited the pipeline.",
        "  The column region went.",
        "First step: Fix it.",
        f"Take it: {command('orders')} <name>",
        "Owner: bo",
    ]
    details = only(services, "pagerduty").payload["payload"]["custom_details"]
    assert (details["what_changed"], details["take_it"]) == (CHANGES, f"{command('orders')} <name>")


@pytest.mark.parametrize("filler", ["x", "&", "\N{FIRE}"])
def test_a_digest_leaves_out_nothing_of_any_page_however_long_the_errors(notify, monitor, services, filler):
    names = [f"p{number}" for number in range(7)]
    for name in names:
        texts = {"reason": f"{name} broke {filler * 5000}", "what_changed": f"{name} was edited"}
        monitor.open(name, first_step=f"Rerun {name}", **texts)
    notify.to(*CHATS)()
    for inbox in CHATS:
        text = heard(services, inbox)
        for minute, name in enumerate(names, start=1):
            for fact in (f"{name} broke", f"12:0{minute} UTC", f"{name} was edited", f"Rerun {name}", command(name)):
                assert fact in text, (inbox, fact)
    assert services.titles("mail") == ["7 pages"]


def test_pages_that_say_the_same_say_it_once_and_so_share_a_message(notify, monitor, services):
    names = [f"p{number:02}" for number in range(10)]
    monitor.open(*names, reason="r" * 400, first_step="s" * 400)
    notify.to("slack")()
    text = only(services, "slack").text
    assert (text.count("s" * 400), text.count("First step: As above.")) == (1, 9)
    assert [name for name in names if command(name) not in text] == []
