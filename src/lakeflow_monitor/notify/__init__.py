"""`lakeflow-monitor notify`: tells each alert's owner when it opens, becomes a page and closes."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from textwrap import indent

from lakeflow_monitor.notify.alerts import Event, Notice
from lakeflow_monitor.notify.breakdown import breakdown
from lakeflow_monitor.notify.channels import Channel, Message
from lakeflow_monitor.notify.channels.http import request
from lakeflow_monitor.notify.delivery import Outcome, attempt, deliver
from lakeflow_monitor.notify.ledger import Entry, Ledger
from lakeflow_monitor.notify.plan import Plan, make_plan
from lakeflow_monitor.notify.routes import Routes
from lakeflow_monitor.notify.routes_file import read_routes
from lakeflow_monitor.notify.wording import subject
from lakeflow_monitor.secrets import Secrets, add_scope_option
from lakeflow_monitor.text import cut, print_any_character
from lakeflow_monitor.warehouse import OTHER_OPTIONS, Warehouse, WarehouseError

Outbox = dict[Channel, list[Message]]


def main(arguments: list[str]) -> int:
    options, dbt_options = parser().parse_known_args(arguments)
    print_any_character()
    routes = read_routes(options.routes, Secrets(options.secret_scope))
    if options.test:
        outbox = {channel: [channel.test_message()] for channel in routes.channels}
        problems = show(outbox) if options.dry_run else failures(send(outbox, options.timeout))
    else:
        try:
            with Warehouse(dbt_options) as warehouse:
                problems = notify(Ledger(warehouse, routes.digest), routes, options)
        except WarehouseError as error:
            problems = [str(error), *tell_of_breakdown(error, routes, options)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


def parser() -> argparse.ArgumentParser:
    def seconds(text: str) -> float:
        if not 0 < float(text) <= 3600:
            raise argparse.ArgumentTypeError("give a number of seconds above 0 and up to 3600")
        return float(text)

    flags = argparse.ArgumentParser(
        prog="lakeflow-monitor notify",
        description="Sends one message when an alert opens or becomes a page, and one when it closes. "
        "With remind_minutes on its route, a page that nobody has taken is sent again.",
        epilog=OTHER_OPTIONS,
        allow_abbrev=False,
    )
    flags.add_argument("--routes", type=Path, default=Path("routes.yml"), metavar="FILE", help="default: routes.yml")
    flags.add_argument("--dry-run", action="store_true", help="show each message and its route; send and write nothing")
    flags.add_argument("--test", action="store_true", help="send a test message to every address, and read no alert")
    flags.add_argument("--timeout", type=seconds, default=30, metavar="SECONDS", help="for one message; default: 30")
    add_scope_option(flags)
    return flags


def notify(ledger: Ledger, routes: Routes, options: argparse.Namespace) -> list[str]:
    """One run. Gives its problems."""
    plan = make_plan(ledger.alerts(), routes)
    outbox = {channel: channel.messages(notices) for channel, notices in plan.notices.items()}
    problems = unrouted_pages(plan) + unrecorded_pages(plan)
    for alert, destination in plan.removed:
        print(
            f"{cut(subject(alert), 200)} has closed. An address that was told of it is not in this file: {destination}."
        )
    if not any(outbox.values()) and not problems:
        print("Nothing to send.")
    if options.dry_run:
        return show(outbox) + problems

    ledger.start()
    unsent = send(outbox, options.timeout, ledger.record)
    owed = {entry.alert for outcome in unsent for entry in outcome.message.entries if entry.alert}
    ledger.settle(alert for alert in plan.closed if alert not in owed)
    if not problems and not any(alert.is_open_page for alert in owed):
        problems = ping(routes.ping, options.timeout)
    if unsent:
        problems = [*failures(unsent), "The next run tries again.", *problems]
    if ledger.error:
        problems.append(f"What was sent could not be recorded, so the next run repeats it. {ledger.error}")
    return problems


def tell_of_breakdown(error: WarehouseError, routes: Routes, options: argparse.Namespace) -> list[str]:
    alert = breakdown(error)
    route = routes.first_match(alert)
    if route is None:
        return ["Nobody was told of this, since no route matches monitor_stale. Add a last route without `match`."]
    outbox = {channel: channel.messages([Notice(Event.OPENED, alert)]) for channel in route.channels}
    return show(outbox) if options.dry_run else failures(send(outbox, options.timeout))


def show(outbox: Outbox) -> list[str]:
    for channel, messages in outbox.items():
        for message in messages:
            print(f"Would send to {heading(channel, message)}\n{indent(message.body(50_000), '    ')}")
    return []


def send(outbox: Outbox, timeout: float, record: Callable[[list[Entry]], None] | None = None) -> list[Outcome]:
    """Gives the messages that were not sent."""
    unsent = []
    for outcomes in deliver(outbox, timeout):
        sent = [outcome for outcome in outcomes if not outcome.failure]
        unsent += [outcome for outcome in outcomes if outcome.failure]
        if record:
            record([entry for outcome in sent for entry in outcome.message.entries])
        for channel, message, _ in sent:
            print(f"Sent to {heading(channel, message)}", flush=True)
    return unsent


def heading(channel: Channel, message: Message) -> str:
    return f"{channel.name}: {cut(message.title, 200)}"


def failures(unsent: list[Outcome]) -> list[str]:
    return [f"Not sent to {heading(channel, message)}\n    {failure}" for channel, message, failure in unsent]


def unrouted_pages(plan: Plan) -> list[str]:
    return [
        f"No route matches the page {cut(subject(alert), 200)}, whose owner is {cut(alert.owner or 'not set', 100)}. "
        "Add a route for it, or a last route without `match`."
        for alert in plan.unrouted_pages
    ]


def unrecorded_pages(plan: Plan) -> list[str]:
    names = cut(", ".join(subject(alert) for alert in plan.unrecorded_pages), 500)
    advice = (
        f"alerts shows pages that alert_history does not have, and that were not sent: {names}. The last build "
        "was dated by lakeflow_as_of, was only a part of the project, or was cut short. Run dbt build."
    )
    return [advice] if names else []


def ping(address: str | None, timeout: float) -> list[str]:
    failure = attempt(lambda: request("GET", address, timeout), timeout) if address else None
    return [f"The ping failed. {failure}"] if failure else []
