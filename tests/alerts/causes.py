"""Stories in which a cause comes, grows or goes between the two builds of morning.py."""

from tests.alerts.steps import failed, overdue
from tests.cases.stories import bare_runs, running
from tests.support.project import at
from tools.simulator.log import Log, gateway_flows, minutes


def one_error(project):
    def pair(owner, *tiers):
        error = [("KeyError", f"No key for {owner}.")]
        first = failed(f"{owner}_first", "04:00", error, owner=owner, tier=tiers[0])
        return first, failed(f"{owner}_second", "06:00", error, owner=owner, tier=tiers[1])

    left, rerun, by_hand = (pair(owner, 2, 2) for owner in ("left", "rerun", "manual"))
    rising, late = pair("rising", 3, 1), pair("late", 2, 2)
    logs = [*left, *rerun, *by_hand, rising[0], late[1]]
    yield logs

    for log, cause in ((left[0], "JOB_TASK"), (rerun[0], "JOB_TASK"), (by_hand[0], "USER_ACTION")):
        bare_runs(log, [at("10:01")], cause, length=2)
    running(rerun[1], at("10:05"))
    yield [*logs, rising[1], late[0]]


def tables_fail_one_after_another(project):
    """The first has paged when eleven more follow."""
    gateway = Log("crumbling", kind="INGESTION_GATEWAY")
    update = gateway.start(at("09:00")).state(at("09:01"), "RUNNING")
    first, *others = (gateway_flows(f"a.b.{letter * 3}")[1] for letter in "abcdefghijkl")
    refused = [("ExtractorException", "The column's type has a SCHEMA_CHANGE.")]
    update.progress(at("09:55"), first, "FAILED", exceptions=refused)
    for flow in others:
        update.heartbeat(at("09:58"), flow)
    yield [gateway]

    for flow in others:
        update.progress(at("10:02"), flow, "FAILED", exceptions=refused)
    yield [gateway]


def silent_upstream_is_mended(project):
    upstream, reader = overdue("silent_upstream"), overdue("patient_reader", depends_on="silent_upstream")
    yield [upstream, reader]

    bare_runs(upstream, [at("10:01")], length=2)
    yield [upstream, reader]


def stuck_run_is_started_anew(project):
    log = overdue("started_anew")
    hung = running(log, at("08:00"))
    yield [log]

    hung.state(at("10:02"), "CANCELED", cancellation_cause="USER_ACTION")
    running(log, at("10:02") + minutes(2), "USER_ACTION")
    yield [log]


STORIES = [one_error, tables_fail_one_after_another, silent_upstream_is_mended, stuck_run_is_started_anew]
