"""Which of an address's notices share a message, and in which order the messages go."""

from itertools import chain

from lakeflow_monitor.notify.alerts import Event, Notice

# More messages of one kind than this, to one address in one run, become a digest.
FLOOD = 5
LARGEST_DIGEST = 200
KINDS = ("page", "ticket", Event.CLOSED, Event.MISSED)


def groups(notices: list[Notice]) -> list[list[Notice]]:
    """Pages come first, except that an alert which has opened again is first told to have closed."""
    open_ids = {alert.alert_id for _, alert in notices if alert.state != "closed"}
    kinds: dict[tuple[bool, int], dict[str, list[Notice]]] = {}
    for notice in notices:
        event, alert = notice
        is_closed = alert.state == "closed"
        order = (not (is_closed and alert.alert_id in open_ids), KINDS.index(event if is_closed else alert.severity))
        shared = alert.caused_by if alert.is_explained else None
        kinds.setdefault(order, {}).setdefault(shared or alert.key, []).append(notice)

    found = []
    for _, by_cause in sorted(kinds.items()):
        parts = list(by_cause.values())
        if len(parts) > FLOOD:
            parts = [list(chain(*parts))]
        for part in parts:
            found += [part[start : start + LARGEST_DIGEST] for start in range(0, len(part), LARGEST_DIGEST)]
    return found
