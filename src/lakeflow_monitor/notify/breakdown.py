"""The page that the command raises itself, when it cannot read the alerts and so cannot know of any other."""

import re
from datetime import UTC, datetime

from lakeflow_monitor.notify.alerts import Alert
from lakeflow_monitor.text import cut, shown

# dbt's errors quote the lines around a mistake, and a profile's may be secrets. The masking in SQL is out of reach.
QUOTED_LINE = re.compile(r"^\s*(\d+\s*\||LINE \d+:|-{5}|Raw Error|== SQL).*", re.MULTILINE | re.DOTALL)
POSSIBLE_SECRET = re.compile(
    r"(?<=://)\S+(?=@)"  # A login in an address.
    r"|(?<==)(\"[^\"]*\"|'[^']*'|\S+)"  # A parameter's value.
    r"|\{.*\}"  # A block of settings.
    r"|\b(?=[A-Za-z+-]*\d)[A-Za-z0-9+-]{20,}"  # A token.
    r"|\S+(?= is not (of type|valid under|one of))"  # A value that a profile's schema refuses.
)


def breakdown(error: Exception) -> Alert:
    """Nothing can record it, so each run sends it. Its key lasts for the UTC day: one incident in a pager."""
    now = datetime.now(UTC)
    why = POSSIBLE_SECRET.sub("***", shown(QUOTED_LINE.sub("", str(error)), 2000))
    return Alert(
        alert_id="monitor_broken",
        opened_at=now.replace(hour=0, minute=0, second=0, microsecond=0),
        rule="monitor_stale",
        severity="page",
        is_recorded=False,
        since=now,
        reason=f"The monitor is broken, and no other alert can be sent. {cut(why, 600)}",
        first_step="Fix that, and run dbt build. This message repeats until then, and no closing follows it.",
    )
