"""The plain text of a message, and how it is made to fit a service's limit."""

import re
import shlex
from itertools import pairwise

from lakeflow_monitor.notify.alerts import Alert, Event, Notice
from lakeflow_monitor.text import Escape, alert_name, clock, cut, one_line, shown

HEADINGS = {
    Event.ACKNOWLEDGED: "Taken",
    Event.PAGED: "Now a page",
    Event.REMINDER: "Reminder",
    Event.CLOSED: "Closed",
    Event.MISSED: "Opened and closed",
}
CLOSINGS: dict[str | None, str] = {
    "recovered": "It has recovered.",
    "replaced": "Another alert has replaced it. The fault may well go on.",
    "retired": "Its pipeline or table was retired.",
    "forgotten": "Its pipeline was forgotten.",
    "settings_changed": "The settings have changed. Nothing says that it has recovered.",
}
# Nothing in such a link can end the markup around it.
PLAIN_LINK = re.compile(r"https?://[a-z0-9.-]+(:\d+)?([/?]([\w/.:?=&~+,;-]|%[0-9a-f]{2})*)?(#[\w/-]*)?", re.I | re.A)
SHORTEST_LINE = 40
# The most that one page takes of a digest, in characters.
PAGE_ROOM = 1200
AS_ABOVE = "As above."
# The log shows no change, or no good run to compare with.
NO_CHANGE = "Nothing known."


def subject(alert: Alert) -> str:
    return alert_name(alert.rule, alert.pipeline_name or alert.pipeline_id, alert.table_name)


def title(notices: list[Notice]) -> str:
    event, first = notices[0]
    if len(notices) == 1:
        return f"{HEADINGS.get(event, first.severity.capitalize())}: {subject(first)}"
    causes = {alert.caused_by if alert.is_explained else None for _, alert in notices}
    cause = f" caused by {one_line(first.cause or 'one fault')}" if len(causes) == 1 and None not in causes else ""
    if first.state == "closed":
        return f"{HEADINGS[event]}: {len(notices)} alerts{cause}"
    if event == Event.REMINDER:
        return f"{HEADINGS[event]}: {len(notices)} pages that nobody has taken"
    return f"{len(notices)} {first.severity}s{cause}"


def lines(notices: list[Notice], *, has_room_for_pages: bool = True) -> list[str]:
    alerts = [alert for _, alert in notices]
    if len(alerts) == 1:
        return single_lines(notices[0])
    if alerts[0].is_open_page and has_room_for_pages:
        further = [line for above, alert in pairwise(alerts) for line in page_lines(alert, above)]
        return [*page_lines(alerts[0], None), *further]
    return [digest_line(alert) for alert in alerts]


def single_lines(notice: Notice) -> list[str]:
    event, alert = notice
    since = clock(alert.since or alert.opened_at)
    if alert.state == "closed":
        news = {
            "Why it closed": CLOSINGS.get(alert.closed_because),
            "The reason was": alert.reason,
            "Since": since,
            "Closed": clock(alert.closed_at) if alert.closed_at else None,
        }
    else:
        news = {
            "Reason": alert.reason,
            "Since": since,
            "What changed": alert.what_changed or (NO_CHANGE if alert.is_open_page and alert.is_recorded else None),
            "First step": alert.first_step,
            "Taken by": "nobody yet" if event == Event.REMINDER else holder(alert),
            "Take it": take_command(alert),
        }
    context = {
        "Affected": alert.affected,
        "Caused by": alert.cause,
        "Owner": alert.owner,
        "Environment": alert.environment,
        "Alert id": None if take_command(alert) else alert.alert_id,
        "Link": None if link([notice]) else alert.link,
    }
    return labelled(news | context)


def page_lines(alert: Alert, above: Alert | None) -> list[str]:
    """A page in a digest. Many that open together say the same, which is then said once."""

    def told(column: str) -> str | None:
        text = alert.text(column)
        return AS_ABOVE if text and above and above.text(column) == text else text

    facts = {
        "Reason": told("reason"),
        "Since": clock(alert.since or alert.opened_at),
        "What changed": told("what_changed") or NO_CHANGE,
        "First step": told("first_step"),
        "Taken by": holder(alert),
        "Take it": take_command(alert),
        "Affected": alert.affected and cut(alert.affected, 200),
        "Owner": alert.owner,
    }
    return [*([""] if above else []), *fit([subject(alert), *labelled(facts)], PAGE_ROOM).split("\n")]


def labelled(facts: dict[str, str | None]) -> list[str]:
    """A value's further lines are indented, so that none of a log's can pass for one of ours."""
    return [f"{name}: " + "\n  ".join(value.splitlines()) for name, value in facts.items() if value]


def holder(alert: Alert) -> str | None:
    when = f", since {clock(alert.acknowledged_at)}" if alert.acknowledged_at else ""
    return alert.acknowledged_by and shown(alert.acknowledged_by, 100) + when


def take_command(alert: Alert) -> str | None:
    if alert.state == "closed" or alert.acknowledged_by or not alert.is_recorded:
        return None
    return f"lakeflow-monitor ack {shlex.quote(alert.alert_id)} --by <name>"


def digest_line(alert: Alert) -> str:
    why = f"{CLOSINGS[alert.closed_because]} The reason was:" if alert.closed_because in CLOSINGS else ""
    return one_line(f"{subject(alert)}: {why} {alert.reason or ''}")


def link(notices: list[Notice]) -> str | None:
    address = notices[0].alert.link if len(notices) == 1 else None
    return address if address and len(address) <= 500 and PLAIN_LINK.fullmatch(address) else None


def without_mentions(text: str) -> str:
    """For a service whose markup is not known. A zero-width space breaks @all and <!channel>, and does not show."""
    return re.sub(r"[@<]", "\\g<0>\N{ZERO WIDTH SPACE}", text)


def size(texts: list[str], escape: Escape = str) -> int:
    """How much of a message the lines take, each with its end."""
    return sum(len(escape(text)) + 1 for text in texts)


def fit(texts: list[str], limit: int, escape: Escape = str) -> str:
    """The lines within the limit. The longest are cut first, so that a stack trace cannot crowd out the rest."""
    most = max(limit // SHORTEST_LINE, 2)
    if len(texts) > most and size(texts, escape) > limit:
        texts = [*texts[: most - 1], f"and {len(texts) - most + 1} more, in alert_history"]
    room, fitted = limit + 1, list(texts)
    for done, index in enumerate(sorted(range(len(texts)), key=lambda index: len(escape(texts[index])))):
        fitted[index] = cut(texts[index], room // (len(texts) - done) - 1, escape)
        room -= len(fitted[index]) + 1
    return "\n".join(fitted)
