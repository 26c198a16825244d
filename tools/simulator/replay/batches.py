"""Stories of triggered pipelines: faults, and then sound pipelines that look like them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tools.simulator.log import Exceptions, Flow, Log, Update, minutes, seconds
from tools.simulator.replay.plot import NEVER, Plot, first_after, last_before
from tools.simulator.triggered import LOST_COLUMN, NO_ACCESS, TIMEOUT
from tools.simulator.truth import Page

SILVER = Flow("silver", "shop.sales.silver")
GOLD = Flow("gold", "shop.sales.gold", "batch", (SILVER.table,))
RUN = minutes(8)
NO_CLUSTER: Exceptions = [("ClusterLaunchException", "[CLUSTER_LAUNCH_FAILURE] No instance was available.")]
FRAMES = "".join(
    f'  File "/Workspace/etl/step_{depth}.py", line 7, in apply\n    return step(rows)\n' for depth in range(20)
)
TRACEBACK = f"Traceback (most recent call last):\n{FRAMES}KeyError: 'region'"


def begin(log: Log, at: datetime, cause: str = "JOB_TASK") -> Update:
    update = log.start(at, cause).state(at + seconds(20), "RUNNING")
    update.define(at + seconds(10), SILVER, GOLD)
    return update


def succeed(log: Log, at: datetime, cause: str = "JOB_TASK", length: timedelta = RUN) -> datetime:
    update = begin(log, at, cause)
    for flow in (SILVER, GOLD):
        update.progress(at + length, flow, "COMPLETED", rows={"output": 100})
    update.state(at + length, "COMPLETED")
    return at + length


def fail(log: Log, at: datetime, flow: Flow, exceptions: Exceptions, cause: str = "JOB_TASK") -> datetime:
    update = begin(log, at, cause)
    update.progress(at + minutes(1), flow, "FAILED", exceptions=exceptions)
    update.state(at + minutes(1), "FAILED")
    return at + minutes(1)


def refresh_silver(log: Log, at: datetime) -> None:
    update = log.start(at, refresh_selection=["silver"])
    update.progress(at + seconds(10), GOLD, "EXCLUDED")
    update.progress(at + minutes(2), SILVER, "COMPLETED", rows={"output": 5})
    update.state(at + minutes(2), "COMPLETED")


def runs_around_fault(plot: Plot, log: Log) -> tuple[list[datetime], list[datetime]]:
    """Runs every few hours, and succeeds outside the fault. Gives the starts within it, and the ends of the others."""
    period = log.settings["expected_interval_minutes"] = plot.rng.randint(240, 720)
    starts = plot.every(period)
    return plot.during_fault(starts), [succeed(log, at) for at in plot.outside_fault(starts)]


def nights_among_partial_refreshes(plot: Plot, log: Log) -> list[datetime]:
    """Refreshes silver six times a day. Gives the times that are left free for a whole refresh."""
    slots = plot.every(1440 / 7)
    for index, at in enumerate(slots):
        if index % 7:
            refresh_silver(log, at)
    return slots[::7]


def scheduled_runs(plot: Plot, log: Log) -> list[datetime]:
    """Gives the log a weekday or daily schedule in some zone, and returns the times at which it is due."""
    zone = plot.rng.choice(["Europe/Berlin", "America/New_York", "Asia/Kolkata", "America/Los_Angeles"])
    minute, hour = plot.rng.randrange(60), plot.rng.randint(4, 11)
    schedule, hours, weekdays = plot.rng.choice(
        [
            (f"{minute} {hour} * * MON-FRI", [hour], range(5)),
            (f"0 {minute} {hour}-{hour + 8}/4 ? * 2-6", [hour, hour + 4, hour + 8], range(5)),
            (f"0 {minute} {hour},{hour + 12} * * ?", [hour, hour + 12], range(7)),
        ]
    )
    log.settings.update(schedule=schedule, timezone=zone)
    days = [plot.start + timedelta(days=count) for count in range(-1, (plot.end - plot.start).days + 2)]
    local = [day.replace(hour=each, minute=minute) for day in days if day.weekday() in weekdays for each in hours]
    due = [at.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC).replace(tzinfo=None) for at in local]
    return [at for at in due if plot.start <= at < plot.end]


def changing_cause(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    broken, successes = runs_around_fault(plot, log)
    log.start(broken[0]).state(broken[0] + minutes(1), "FAILED", NO_CLUSTER)
    since = fail(log, broken[0] + seconds(65), SILVER, NO_ACCESS, "RETRY_ON_FAILURE")
    for at in broken[1:]:
        fail(log, at, SILVER, NO_ACCESS)
    log.truth.timeline.append(
        Page("update_failed", "PERMISSION_DENIED", since, first_after(since, successes), SILVER.table)
    )
    return [log]


def victim_logged_first(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    broken, successes = runs_around_fault(plot, log)
    for at in broken:
        update = begin(log, at)
        update.progress(at + seconds(58), GOLD, "FAILED", exceptions=[("AnalysisException", "Its input is missing.")])
        update.progress(at + seconds(59), SILVER, "FAILED", exceptions=LOST_COLUMN)
        update.state(at + minutes(1), "FAILED")
    since = broken[0] + minutes(1)
    log.truth.timeline.append(Page("update_failed", "region_code", since, first_after(since, successes), SILVER.table))
    return [log]


def traceback_in_development_mode(plot: Plot) -> list[Log]:
    log = Log(plot.name, development=True)
    log.settings["tier"] = 1
    broken, successes = runs_around_fault(plot, log)
    since, *_ = (fail(log, at, GOLD, [("PythonException", TRACEBACK)]) for at in broken)
    log.truth.timeline.append(
        Page("update_failed", "KeyError: 'region'", since, first_after(since, successes), GOLD.table)
    )
    return [log]


def hanging_run(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    (hung, *_), successes = runs_around_fault(plot, log)
    begin(log, hung).state(plot.mended, "CANCELED", cancellation_cause="USER_ACTION")
    log.truth.timeline.append(Page("stuck", "usually takes 8 min", hung + minutes(60), plot.mended))
    # Ending the hang does not make up for the runs that it cost.
    log.truth.timeline.append(Page("overdue", "No success", plot.mended, first_after(plot.mended, successes)))
    return [log]


def job_timeout(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    broken, successes = runs_around_fault(plot, log)
    for at in broken:
        begin(log, at).state(at + minutes(5), "CANCELED", cancellation_cause="WORKFLOW_CANCELLATION")
    last_success = last_before(broken[0], successes)
    since = last_success + (broken[1] - broken[0]) * 1.5
    log.truth.timeline.append(Page("overdue", "WORKFLOW_CANCELLATION", since, first_after(broken[0], successes)))
    return [log]


def not_mended_by_partial_refreshes(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    nights = nights_among_partial_refreshes(plot, log)
    successes = [succeed(log, at) for at in plot.outside_fault(nights)]
    since, *_ = (fail(log, at, GOLD, LOST_COLUMN) for at in plot.during_fault(nights))
    log.truth.timeline.append(Page("update_failed", "region_code", since, first_after(since, successes), GOLD.table))
    return [log]


def whole_refresh_stops(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    log.table_settings["gold"] = {"expected_interval_minutes": 1440}
    nights = nights_among_partial_refreshes(plot, log)
    successes = [succeed(log, at) for at in plot.outside_fault(nights)]
    missed = plot.during_fault(nights)[0]
    since = last_before(missed, successes) + minutes(1.5 * 1440)
    log.truth.timeline.append(Page("table_overdue", "every 24 h", since, first_after(missed, successes), GOLD.table))
    return [log]


def missed_schedule(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    due = scheduled_runs(plot, log)
    grace = log.settings["grace_minutes"] = plot.rng.randint(20, 120)
    successes = [succeed(log, at + seconds(3)) for at in plot.outside_fault(due)]
    missed = min(plot.during_fault(due), default=NEVER)
    # A fault that lasts only a weekend can miss no run.
    if missed != NEVER:
        cause = f"due at {missed:%Y-%m-%d %H:%M} UTC"
        log.truth.timeline.append(Page("overdue", cause, missed + minutes(grace), first_after(missed, successes)))
    return [log]


def kept_schedule(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    for at in scheduled_runs(plot, log):
        succeed(log, at + seconds(3), length=minutes(plot.rng.uniform(30, 40)))
    return [log]


def long_nightly_refresh(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    log.table_settings["gold"] = {"expected_interval_minutes": 1440}
    for at in nights_among_partial_refreshes(plot, log):
        succeed(log, at, length=minutes(plot.rng.uniform(150, 190)))
    return [log]


def redeployed(plot: Plot) -> list[Log]:
    """Two deploys each bring a new id. The settings give its name."""
    logs = [Log(plot.name, key=str(deploy)) for deploy in range(3)]
    period = plot.rng.randint(240, 720)
    logs[0].settings.update(pipeline_id=None, pipeline_name=plot.name, expected_interval_minutes=period)
    for at in plot.every(period):
        succeed(logs[(at >= plot.onset) + (at >= plot.mended)], at)
    return logs


def retry_succeeds(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    broken, _ = runs_around_fault(plot, log)
    for at in broken:
        succeed(log, fail(log, at, SILVER, TIMEOUT) + seconds(5), "RETRY_ON_FAILURE")
    return [log]


def failed_by_hand(plot: Plot) -> list[Log]:
    log = Log(plot.name)
    succeed(log, plot.start, "USER_ACTION")
    fail(
        log, fail(log, plot.onset, GOLD, LOST_COLUMN, "USER_ACTION") + seconds(5), GOLD, LOST_COLUMN, "RETRY_ON_FAILURE"
    )
    return [log]


STORIES = [
    *(changing_cause, victim_logged_first, traceback_in_development_mode, hanging_run, job_timeout),
    *(not_mended_by_partial_refreshes, whole_refresh_stops, missed_schedule),
    *(kept_schedule, long_nightly_refresh, redeployed, retry_succeeds, failed_by_hand),
]
