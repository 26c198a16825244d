"""The simulated morning that the report is opened on. It is noon on 12 March."""

from datetime import timedelta
from random import Random

from tests.support.project import NOW, at
from tools.simulator.continuous import Gateway, begin
from tools.simulator.log import Flow, Log, minutes, seconds
from tools.simulator.triggered import LOST_COLUMN, NO_ACCESS

MARKUP = '<img src=x onerror=alert(1)></script><!-- {{ 7 * 7 }} &amp; "]'
HOSTILE_NAME = "<img src=x>'\"]&#"
DEAD_HOST = [("java.net.ConnectException", "Connection to erp-db refused.")]


def pipeline(name, owner, tier=2, **settings):
    log = Log(name)
    log.settings = {"owner": owner, "tier": tier, **settings}
    log.flow = Flow("load", f"prod.{name}.facts")
    return log


def run(log, start, rows=1000, error=None):
    """Waits 1 minute, sets up for 2, and runs for 4."""
    update = log.start(start).state(start, "WAITING_FOR_RESOURCES").state(start + minutes(1), "INITIALIZING")
    update.define(start + minutes(1), log.flow)
    update.state(start + minutes(3), "RUNNING")
    if error:
        update.progress(start + minutes(6), log.flow, "FAILED", exceptions=error)
        update.state(start + minutes(7), "FAILED", [("UpdateFailed", "The update stopped because a flow failed.")])
    else:
        update.progress(start + minutes(6), log.flow, "COMPLETED", rows={"output": rows}, rules={"has_id": (990, 10)})
        update.state(start + minutes(7), "COMPLETED")


# It is denied access for an hour, is mended, and breaks again after an edit that drops a column.
# Then someone validates a bad fix.
billing = pipeline("billing", "finance", tier=1)
billing.flow = Flow("load", "prod.billing.facts", columns=("id BIGINT", "region_code STRING"))
run(billing, at("05:00"))
run(billing, at("06:00"), error=NO_ACCESS)
run(billing, at("07:00"))
billing.drop_column(at("07:30"), "region_code", by="deploy@example.com")
run(billing, at("08:00"), error=[("StreamingQueryException", "[STREAM_FAILED] The query stopped."), *LOST_COLUMN])
billing.emit(at("09:00"), "hook_progress", level="ERROR", exceptions=[("HookError", "The chat hook is gone.")])
billing.start(at("10:00"), "USER_ACTION", validate_only=True).state(at("10:01"), "FAILED", [("ParseError", "A typo.")])
# The first build is during the denial.
FIRST_BUILD_AT = at("06:50")

revenue = pipeline("revenue", "growth", depends_on="billing", expected_interval_minutes=120)
run(revenue, at("07:20"))

erp_readers = [pipeline(f"erp_{index}", "supply" if index < 4 else "growth") for index in range(6)]
for index, log in enumerate(erp_readers):
    run(log, at("09:00"))
    run(log, at("11:00") + minutes(index), error=DEAD_HOST)

# Six weeks of about 1,000 rows a day, and then 7. It misses 2 March.
signups = pipeline("signups", "marketing", tier=3, schedule="0 2 * * *", grace_minutes=53)
for days_ago in range(42, -1, -1):
    if days_ago != 10:
        run(signups, at("02:00") - timedelta(days=days_ago), 7 if days_ago < 2 else 1000 + days_ago % 5)

sound = pipeline("sound", "marketing", environment="qa")
run(sound, at("11:00"))

hostile = pipeline(HOSTILE_NAME, "<i>owner</i>")
hostile.flow = Flow("<i>flow</i>", "<i>table</i>")
run(hostile, at("09:00"))
hostile.emit(at("10:00"), "user_action", {"action": "EDIT", "user_name": MARKUP})
run(hostile, at("11:00"), error=[("Oops", MARKUP + " " + "W" * 3000)])

gateway = Gateway("crm", Random(1), "stalled", 30, 900).simulate(NOW - timedelta(hours=8), NOW)
gateway.settings = {"owner": "supply", "tier": 1}

# Of its 63 tables, 60 have been in snapshot for four hours. The last three were in CDC, and fell silent at 09:00.
loading = Gateway("warehouse", Random(2), "steady", 63, 900)
loading.log.settings = {"owner": "platform", "tier": 2}
first_load = begin(loading.log, at("04:00"), "API_CALL", loading.flows)
for table in loading.tables[:60]:
    loading.snapshot(first_load, table, at("08:00"), steps=100, until=NOW)
for index in range(60, 63):
    loading.snapshot(first_load, loading.tables[index], at("04:00"), steps=2)
    loading.capture(first_load, index, at("04:30"), at("09:00"))
warehouse, STALLED = loading.log, sorted(loading.tables[60:])

# In a month it was down once, for the 90 seconds from a failure yesterday to the end of its retry.
retried = pipeline("retried", "platform")
YESTERDAY = NOW - timedelta(days=1)
run(retried, NOW - timedelta(days=35))
run(retried, at("09:00", YESTERDAY), error=DEAD_HOST)
retry = retried.start(at("09:07:10", YESTERDAY), "RETRY_ON_FAILURE")
retry.progress(retry.started_at + seconds(70), retried.flow, "COMPLETED", rules={"has_mail": (999_999, 1)})
retry.state(retry.started_at + seconds(80), "COMPLETED")

# It promises nothing, so it is healthy although it last ran five days ago. Its failures and broken rows are as old.
forgotten = pipeline("forgotten", "platform")
for hours in range(5, 0, -1):
    run(forgotten, NOW - timedelta(days=5, hours=hours), error=NO_ACCESS)
run(forgotten, NOW - timedelta(days=5))

hanging = pipeline("hanging", "platform")
hung = hanging.start(at("03:00")).state(at("03:01"), "RUNNING")
hung.emit(at("03:05"), "cluster_resources", level="ERROR", exceptions=[("NodeLost", "A worker was lost.")])

# The clock of exported files is their newest event.
gateway.edit(NOW)

LOGS = [billing, revenue, *erp_readers, signups, sound, hostile, gateway, warehouse, retried, forgotten, hanging]

# Someone takes the pages of billing and of the hostile pipeline.
NOTES = [(billing.id, "on-call", "The column is being put back."), (hostile.id, MARKUP, MARKUP)]

OWN_RULE = f"""
    select 'own_rule' as rule, 'ticket' as severity, '{hostile.id}' as pipeline_id, timestamp '{NOW}' as since,
        'A rule with a script for a link.' as reason, 'javascript:alert(1)' as link"""

# At 0.5 a unit. The first row is more than 30 days old, and the last pipeline has no log.
USAGE = [
    (billing.id, "02-01", 900),
    (billing.id, "03-11", 40),
    (revenue.id, "03-10", 6),
    (erp_readers[5].id, "03-11", 4),
]
USAGE += [("unlogged", "03-11", 2)]
