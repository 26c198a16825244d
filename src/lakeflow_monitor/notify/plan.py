"""Sets each alert's state against what each address has been told."""

from dataclasses import dataclass, field

from lakeflow_monitor.notify.alerts import Alert, Event, Notice, Told
from lakeflow_monitor.notify.channels import Channel
from lakeflow_monitor.notify.routes import Route, Routes


@dataclass
class Plan:
    notices: dict[Channel, list[Notice]]
    # These are settled once their messages have gone.
    closed: list[Alert] = field(default_factory=list)
    unrouted_pages: list[Alert] = field(default_factory=list)
    # Pages in `alerts` that are not in the history. A look at another moment shows such, so they are not sent.
    unrecorded_pages: list[Alert] = field(default_factory=list)
    # Closings that this file cannot tell, since the address has left it or is another file's.
    removed: list[tuple[Alert, str]] = field(default_factory=list)


def make_plan(alerts: list[Alert], routes: Routes) -> Plan:
    plan = Plan({channel: [] for channel in routes.channels})
    digests = {channel.digest for channel in plan.notices}
    for alert in alerts:
        if not alert.is_recorded:
            plan.unrecorded_pages.append(alert)
            continue
        route = routes.first_match(alert) if alert.is_news else None
        if alert.is_news and not route and alert.severity == "page":
            plan.unrouted_pages.append(alert)
        for channel, notices in plan.notices.items():
            if event := due(alert, channel, route if route and channel in route.channels else None):
                notices.append(Notice(event, alert))
        if alert.state == "closed":
            plan.closed.append(alert)
            gone = [told for digest, told in alert.told.items() if digest not in digests]
            plan.removed += [(alert, told[0].destination) for told in gone if not knows_of_closing(told)]
    return plan


def knows_of_closing(told: list[Told]) -> bool:
    return any(each.event in (Event.CLOSED, Event.MISSED) for each in told)


def due(alert: Alert, channel: Channel, route: Route | None) -> Event | None:
    """`route` is the alert's, if the channel is one of its addresses."""
    told = alert.told.get(channel.digest, [])
    messages = [each for each in told if each.event != Event.ACKNOWLEDGED]
    if knows_of_closing(told):
        return None
    if alert.state == "closed":
        return Event.CLOSED if told else Event.MISSED if route else None
    if not told:
        return Event.OPENED if route else None
    if route and alert.severity == "page" and all(each.severity != "page" for each in messages):
        return Event.PAGED
    if alert.acknowledged_by and channel.takes_acknowledgements and messages == told:
        return Event.ACKNOWLEDGED
    if not route:
        return Event.HELD_OPEN
    is_waiting = alert.is_open_page and not alert.acknowledged_by and not channel.repeats_itself
    return Event.REMINDER if is_waiting and is_time_to_remind(messages, route) else Event.STILL_OPEN


def is_time_to_remind(messages: list[Told], route: Route) -> bool:
    """It counts from the address's last message, so a long gap leaves one reminder and no backlog."""
    wait = route.remind_minutes
    return wait is not None and all(each.minutes_ago is None or each.minutes_ago >= wait for each in messages)
