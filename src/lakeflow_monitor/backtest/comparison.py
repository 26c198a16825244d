"""Which pages two backtests do not share."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest

from lakeflow_monitor.warehouse import Row


@dataclass
class Comparison:
    added: list[Row] = field(default_factory=list)
    removed: list[Row] = field(default_factory=list)
    # Each as it was and as it is: the same alert, at another time or for another owner.
    moved: list[tuple[Row, Row]] = field(default_factory=list)
    same_count: int = 0


def compare(before: list[Row], after: list[Row]) -> Comparison:
    """An id stands for one fault, which can page more than once. Its pages at the same moment are paired first."""
    times: dict[str, tuple[dict[object, Row], dict[object, Row]]] = defaultdict(lambda: ({}, {}))
    for side, pages in enumerate([before, after]):
        for page in sorted(pages, key=lambda page: page["paged_at"]):
            times[page["alert_id"]][side][page["paged_at"]] = page

    found = Comparison()
    for old, new in times.values():
        pairs = [(old.pop(time), new.pop(time)) for time in [*old] if time in new]
        for was, now in [*pairs, *zip_longest(old.values(), new.values())]:
            if not was:
                found.added.append(now)
            elif not now:
                found.removed.append(was)
            elif (was["paged_at"], was["owner"]) != (now["paged_at"], now["owner"]):
                found.moved.append((was, now))
            else:
                found.same_count += 1
    return found
