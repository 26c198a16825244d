"""The plain text of a message, and how it is made to fit a service's limit."""

import re
from collections.abc import Callable
from datetime import datetime
from itertools import accumulate

from lakeflow_monitor.notify.alerts import Alert, Event, Notice

Escape = Callable[[str], str]

HEADINGS = {Event.PAGED: "Now a page", Event.CLOSED: "Closed", Event.MISSED: "Opened and closed"}
CLOSINGS: dict[str | None, str] = {
    "recovered": "It has recovered.",
    "replaced": "Another alert has replaced it. The fault may well go on.",
    "retired": "Its pipeline or table was retired.",
    "forgotten": "Its pipeline was forgotten.",
    "settings_changed": "The settings have changed. Nothing says that it has recovered.",
}
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# Nothing in such a link can end the markup around it.
PLAIN_LINK = re.compile(r"https?://[a-z0-9.-]+(:\d+)?([/?]([\w/.:?=&~+,;-]|%[0-9a-f]{2})*)?(#[\w/-]*)?", re.I | re.A)
SHORTEST_LINE = 40


def subject(alert: Alert) -> str:
    pipeline = alert.pipeline_name or alert.pipeline_id
    where = (f" on {pipeline}" if pipeline else "") + (f" ({alert.table_name})" if alert.table_name else "")
    return one_line(alert.rule + where)


def title(notices: list[Notice]) -> str:
    event, first = notices[0]
    if len(notices) == 1:
        return f"{HEADINGS.get(event, first.severity.capitalize())}: {subject(first)}"
    causes = {alert.caused_by if alert.is_explained else None for _, alert in notices}
    cause = f" caused by {one_line(first.cause or 'one fault')}" if len(causes) == 1 and None not in causes else ""
    if first.state == "closed":
        return f"{HEADINGS[event]}: {len(notices)} alerts{cause}"
    return f"{len(notices)} {first.severity}s{cause}"


def lines(notices: list[Notice]) -> list[str]:
    if len(notices) > 1:
        return [digest_line(alert) for _, alert in notices]
    alert = notices[0].alert
    is_closed = alert.state == "closed"
    facts = {
        "Why it closed": CLOSINGS.get(alert.closed_because),
        "The reason was" if is_closed else "Reason": alert.reason,
        "First step": None if is_closed else alert.first_step,
        "Affected": alert.affected,
        "Caused by": alert.cause,
        "Owner": alert.owner,
        "Since": clock(alert.since or alert.opened_at),
        "Closed": alert.closed_at and clock(alert.closed_at),
        "Alert id": alert.alert_id,
        "Link": None if link(notices) else alert.link,
    }
    return [f"{name}: {value}" for name, value in facts.items() if value]


def digest_line(alert: Alert) -> str:
    why = f"{CLOSINGS[alert.closed_because]} The reason was:" if alert.closed_because in CLOSINGS else ""
    return one_line(f"{subject(alert)}: {why} {alert.reason or ''}")


def link(notices: list[Notice]) -> str | None:
    address = notices[0].alert.link if len(notices) == 1 else None
    return address if address and len(address) <= 500 and PLAIN_LINK.fullmatch(address) else None


def clock(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"


def one_line(text: str) -> str:
    return " ".join(text.split())


def without_mentions(text: str) -> str:
    """For a service whose markup is not known. A zero-width space breaks @all and <!channel>, and does not show."""
    return re.sub(r"[@<]", "\\g<0>\N{ZERO WIDTH SPACE}", text)


def cut(text: str, limit: int, escape: Escape = str) -> str:
    """The escaped text within the limit. It never ends in half of an escape."""
    pieces = [escape(character) for character in CONTROL_CHARACTER.sub("", text)[: limit + 1]]
    lengths = list(accumulate(map(len, pieces), initial=0))
    if lengths[-1] <= limit:
        return "".join(pieces)
    return "".join(pieces[: sum(length < limit for length in lengths[1:])]) + "…"


def fit(texts: list[str], limit: int, escape: Escape = str) -> str:
    """The lines within the limit. The longest are cut first, so that a stack trace cannot crowd out the rest."""
    most = max(limit // SHORTEST_LINE, 2)
    if len(texts) > most:
        texts = [*texts[: most - 1], f"and {len(texts) - most + 1} more, in alert_history"]
    room, fitted = limit + 1, list(texts)
    for done, index in enumerate(sorted(range(len(texts)), key=lambda index: len(escape(texts[index])))):
        fitted[index] = cut(texts[index], room // (len(texts) - done) - 1, escape)
        room -= len(fitted[index]) + 1
    return "\n".join(fitted)
