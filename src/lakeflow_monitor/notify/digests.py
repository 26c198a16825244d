"""Which of an address's notices share a message, and in which order the messages go."""

from itertools import chain

from lakeflow_monitor.notify.alerts import Event, Notice
from lakeflow_monitor.notify.wording import page_lines, size
from lakeflow_monitor.text import Escape

# More messages of one kind than this, to one address in one run, become a digest.
FLOOD = 5
LARGEST_DIGEST = 200
KINDS = ("page", Event.REMINDER, "ticket", Event.CLOSED, Event.MISSED, Event.ACKNOWLEDGED)


def groups(notices: list[Notice]) -> list[list[Notice]]:
    """Pages come first, except that an alert which has opened again is first told to have closed."""
    open_ids = {alert.alert_id for _, alert in notices if alert.state != "closed"}
    kinds: dict[tuple[bool, int], dict[str, list[Notice]]] = {}
    for notice in notices:
        event, alert = notice
        is_reopened = alert.state == "closed" and alert.alert_id in open_ids
        order = (not is_reopened, KINDS.index(event if event in KINDS else alert.severity))
        shared = alert.caused_by if alert.is_explained else None
        kinds.setdefault(order, {}).setdefault(shared or alert.key, []).append(notice)

    found = []
    for (_, kind), by_cause in sorted(kinds.items()):
        parts = list(by_cause.values())
        # Reminders always share one, so that what is left of a digest does not come back as several messages.
        if len(parts) > FLOOD or KINDS[kind] == Event.REMINDER:
            parts = [list(chain(*parts))]
        for part in parts:
            found += [part[start : start + LARGEST_DIGEST] for start in range(0, len(part), LARGEST_DIGEST)]
    return found


def whole_pages(group: list[Notice], limit: int, escape: Escape) -> list[list[Notice]]:
    """A digest of pages goes on in a further message, where that of tickets would leave some out."""
    if not group[0].alert.is_open_page:
        return [group]
    parts: list[list[Notice]] = []
    room = 0
    for notice in group:
        if parts and (needed := size(page_lines(notice.alert, parts[-1][-1].alert), escape)) <= room:
            parts[-1].append(notice)
            room -= needed
        else:
            parts.append([notice])
            room = limit - size(page_lines(notice.alert, None), escape)
    return parts
