"""Who is told what over several runs."""

from lakeflow_monitor.warehouse import Warehouse, WarehouseError
from tests.notify.monitor import alert_id
from tests.notify.receivers import SECRET


def test_a_first_run_tells_only_what_is_open_and_a_second_nothing(notify, monitor, services):
    monitor.open("old", "orders")
    monitor.close("old")
    notify.to("webhook")()
    assert notify().out == "Nothing to send.\n"
    assert services.titles("webhook") == ["Page: overdue on orders"]
    assert SECRET not in str(monitor.ledger())


def test_a_ticket_that_becomes_a_page_is_told_once_more_however_often_it_changes(notify, monitor, services):
    notify.use(notify.route("pagerduty", "webhook", severity="page"), notify.route("webhook"))
    monitor.open("orders", severity="ticket")
    for severity in ("ticket", "page", "ticket", "page", "ticket"):
        monitor.update("orders", severity=severity)
        notify()
    monitor.close("orders")
    notify()
    assert services.titles("webhook") == [f"{each}: overdue on orders" for each in ("Ticket", "Now a page", "Closed")]
    assert services.titles("pagerduty") == ["trigger Page: overdue on orders", "resolve Page: overdue on orders"]


def test_a_snooze_opens_nothing_is_no_recovery_and_holds_back_no_closing(notify, monitor, services):
    monitor.open("told", severity="ticket")
    notify.to("webhook")()
    monitor.open("waiting", "snoozed_in_time")
    monitor.open("never_shown", shown_at=None, paged_at=None)
    for name in ("told", "waiting", "snoozed_in_time", "never_shown"):
        monitor.snooze(name)
    monitor.update("told", severity="page")
    notify()
    assert services.titles("webhook") == ["Ticket: overdue on told"]

    monitor.close("told", "snoozed_in_time")
    notify()
    monitor.close("never_shown")
    monitor.wake()
    notify()
    assert services.titles("webhook")[1:] == ["Closed: overdue on told", "Page: overdue on waiting"]


def test_a_new_address_hears_what_is_open_or_still_owed_and_none_of_the_past(notify, monitor, services):
    monitor.open("past", "owed", "open")
    notify.to("webhook old")()
    monitor.close("past")
    notify()
    monitor.close("owed")
    services.faults["webhook old"] = 404
    notify(status=1)

    result = notify.to("webhook new")()
    assert services.titles("webhook new") == ["Page: overdue on open", "Opened and closed: overdue on owed"]
    assert (
        "overdue on owed has closed. An address that was told of it is not in this file: route 1, ${WEBHOOK_OLD}"
        in result.out
    )


def test_a_wider_match_brings_back_nothing_that_has_closed(notify, monitor, services):
    notify.use(notify.route("webhook", owner="finance"))()
    monitor.open("orders", owner="sales", severity="ticket")
    monitor.close("orders")
    notify()
    notify.to("webhook")()
    assert services.titles("webhook") == []


def test_a_page_that_ended_as_a_ticket_is_still_owed_to_the_pager(notify, monitor, services):
    monitor.open("long_ago")
    monitor.update("long_ago", severity="ticket")
    monitor.tick()
    monitor.open("orders")
    notify.use(notify.route("webhook pages", severity="page"), notify.route())
    services.faults["webhook pages"] = 503
    notify(status=1)
    monitor.update("orders", severity="ticket")
    monitor.close("orders", "long_ago")
    services.faults.clear()
    notify()
    assert services.titles("webhook pages") == ["Opened and closed: overdue on orders"]


def test_an_alert_that_is_deleted_from_the_history_is_resolved(notify, monitor, services):
    monitor.open("forgotten")
    notify.to("pagerduty")()
    assert services.open_incidents() == ["Page: overdue on forgotten"]
    monitor.change("delete from openings")
    notify()
    assert services.open_incidents() == []
    assert notify().out == "Nothing to send.\n"


def test_the_tickets_of_one_cause_are_one_message_and_wake_nobody(notify, monitor, services):
    names = [f"pipeline_{number:02}" for number in range(40)]
    monitor.open("outage", rule="outage", pipeline_name=None)
    monitor.open(*names, severity="ticket", caused_by=alert_id("outage"), reason="The launch failed. " * 50)
    monitor.open("orders", severity="ticket")
    notify.to("slack", "pagerduty")()
    assert services.titles("slack") == ["Page: outage", "40 tickets caused by outage", "Ticket: overdue on orders"]
    assert [line.split()[2] for line in services.inboxes["slack"][1].text.splitlines()] == [f"{n}:" for n in names]
    assert services.open_incidents() == ["Page: outage", "Ticket: overdue on orders"]


def test_a_flood_becomes_digests_with_the_pages_first(notify, monitor, services):
    monitor.open(*(f"ticket_{number}" for number in range(230)), severity="ticket")
    monitor.open(*"abcdef")
    notify.to("slack", "mail")()
    assert services.titles("slack") == services.titles("mail") == ["6 pages", "200 tickets", "30 tickets"]
    *listed, rest = services.inboxes["slack"][1].text.splitlines()
    assert rest == f"and {200 - len(listed)} more, in alert_history"
    assert len(services.inboxes["mail"][1].text.splitlines()) == 200
    assert notify().out == "Nothing to send.\n"


def test_a_page_without_a_route_is_reported_and_holds_back_no_other(notify, monitor, services):
    for name, owner in (("orders", "finance"), ("lost", "sales"), ("dropped", "sandbox")):
        monitor.open(name, owner=owner)
    monitor.open("minor", severity="ticket")
    notify.use(notify.route("webhook", owner="finance"), notify.route(owner="sandbox"))
    (problem,) = notify(status=1).err.splitlines()
    assert problem.startswith("No route matches the page overdue on lost, whose owner is sales.")
    assert services.titles("webhook") == ["Page: overdue on orders"]


def test_a_dry_run_shows_each_message_and_its_route_and_changes_nothing(notify, monitor, services):
    monitor.open("orders", first_step="Start its job.")
    notify.use(notify.route("mail", owner="sales"), notify.route("slack"), ping=notify.secret("ping"))
    out = notify("--dry-run").out
    assert out.startswith("Would send to route 2, ${SLACK} (Slack): Page: overdue on orders\n    Reason: No run.\n")
    assert "First step: Start its job." in out
    assert (dict(services.inboxes), monitor.ledger()) == ({}, [])


def test_a_ledger_that_cannot_be_written_holds_back_no_page(notify, monitor, services, monkeypatch):
    def refuse(*_, **__):
        raise WarehouseError("No permission.")

    monitor.open("orders", "refunds")
    monkeypatch.setattr(Warehouse, "call", refuse)
    assert "could not be recorded, so the next run repeats it. No permission." in notify.to("webhook")(status=1).err
    assert len(services.titles("webhook")) == 2


def test_the_ping_follows_only_a_run_that_leaves_no_page_untold(notify, monitor, services):
    notify.use(notify.route("webhook", owner="finance"), ping=notify.secret("ping"))()
    services.faults["ping"] = 500
    assert "The ping failed. The service answered 500" in notify(status=1).err
    services.faults = {"webhook": 503}
    monitor.open("minor", owner="finance", severity="ticket")
    notify(status=1)
    assert services.titles("ping") == ["ping"] * 2

    monitor.open("orders", owner="finance")
    notify(status=1)
    services.faults.clear()
    monitor.open("unrouted")
    notify(status=1)
    assert "Nothing to send" not in notify(status=1).out
    assert services.titles("ping") == ["ping"] * 2


def test_marts_that_cannot_be_read_are_told_as_monitor_stale(notify, monitor, services):
    monitor.change("drop view alerts")
    notify.use(notify.route("webhook", rule="monitor_stale"), ping=notify.secret("ping"))
    assert "Would send" in notify("--dry-run", status=1).out
    assert "Run dbt build" in notify(status=1).err
    (message,) = services.inboxes.pop("webhook")
    assert (message.title, dict(services.inboxes)) == ("Page: monitor_stale", {})
    assert "alerts does not exist" in message.text


def test_each_teams_routes_file_settles_only_its_own_addresses(notify, monitor, services):
    def run_each():
        for team in ("finance", "sales"):
            notify.use(notify.route(f"webhook {team}", "webhook shared", owner=team), notify.route())()

    monitor.open("ledger", owner="finance")
    monitor.open("orders", owner="sales")
    run_each()
    monitor.open("refunds", owner="sales")
    monitor.close("ledger", "orders", "refunds")
    run_each()
    run_each()
    assert services.titles("webhook finance") == ["Page: overdue on ledger", "Closed: overdue on ledger"]
    sales = ["Page: overdue on orders", "Closed: overdue on orders", "Opened and closed: overdue on refunds"]
    assert services.titles("webhook sales") == sales
    assert sorted(services.titles("webhook shared")) == sorted(sales + services.titles("webhook finance"))


def test_a_closing_says_why(notify, monitor, services):
    monitor.open("orders")
    notify.to("webhook")()
    monitor.update("orders", closed_because="replaced")
    monitor.close("orders")
    notify()
    closing = services.inboxes["webhook"][1]
    assert closing.text.startswith("Why it closed: Another alert has replaced it.")
    assert closing.payload["alerts"][0]["closed_because"] == "replaced"


def test_one_bad_row_delays_only_itself(notify, monitor, services):
    monitor.open(*"abcdef")
    monitor.open("refused", reason="The service refuses this text.")
    monitor.open("odd", rule="odd\0name")
    monitor.change("update openings set since = timestamp '58000-01-01' where pipeline_name = 'a'")
    services.faults["webhook"] = lambda body: 400 if "refuses" in body else None
    assert notify.to("webhook")(status=1).err.count("Not sent") == 1
    services.faults.clear()
    assert notify().out == "Sent to route 1, ${WEBHOOK} (JSON): Page: overdue on refused\n"
    heard = [alert["pipeline_name"] for message in services.inboxes["webhook"] for alert in message.payload["alerts"]]
    assert sorted(heard) == [*"abcdef", "odd", "refused"]
