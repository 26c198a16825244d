"""Short ways to write what happened to a pipeline. The clock stands at 12:00 on a Thursday."""

from datetime import timedelta

from tests.support.project import NOW
from tools.simulator.log import Flow, minutes, seconds

BRONZE, SILVER, GOLD = (Flow(name, f"main.shop.{name}") for name in ("bronze", "silver", "gold"))
DENIED = [("IOException", "[PERMISSION_DENIED] No access.")]
NO_COLUMN = [("AnalysisException", "[UNRESOLVED_COLUMN] No column `region`.")]


def ago(**length):
    return NOW - timedelta(**length)


def running(log, start, cause="JOB_TASK", flows=(BRONZE, GOLD), **flags):
    update = log.start(start, cause, **flags).state(start + seconds(30), "RUNNING")
    update.define(start, *flows)
    return update


def succeed(log, start, cause="JOB_TASK", length=10, flows=(BRONZE, GOLD), **flags):
    update = running(log, start, cause, flows, **flags)
    for flow in flows:
        update.progress(start + minutes(length), flow, "COMPLETED", rows={"output": 5})
    return update.state(start + minutes(length), "COMPLETED")


def bare_runs(log, starts, cause="JOB_TASK", length=10):
    for start in starts:
        log.start(start, cause).state(start + minutes(length), "COMPLETED")


def refresh_bronze(log, start):
    update = succeed(log, start, length=2, flows=[BRONZE], refresh_selection=["bronze"])
    update.progress(start + seconds(40), GOLD, "EXCLUDED")


def fail(log, start, cause="JOB_TASK", flow=GOLD, exceptions=NO_COLUMN):
    update = running(log, start, cause)
    update.progress(start + minutes(1), flow, "FAILED", exceptions=exceptions)
    return update.state(start + minutes(1), "FAILED")


def crash(log, start, *failures):
    """A continuous pipeline whose update fails at these times, and is retried at once. Gives the live update."""
    update = running(log, start)
    for failure in failures:
        update.state(failure, "FAILED", DENIED)
        update = log.start(failure + seconds(5), "RETRY_ON_FAILURE").state(failure + minutes(1), "RUNNING")
    return update


def verdict(estate, log):
    return estate.one("run_health", log, "health"), *estate.alerts(log)
