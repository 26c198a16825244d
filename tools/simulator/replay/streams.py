"""Stories of continuous pipelines: faults, and then sound pipelines that look like them."""

from datetime import datetime, timedelta
from itertools import pairwise

from tools.simulator.continuous import begin
from tools.simulator.log import Flow, Log, Update, minutes, seconds
from tools.simulator.replay.plot import Plot, first_after, last_before
from tools.simulator.triggered import NO_ACCESS, OUT_OF_MEMORY, TIMEOUT
from tools.simulator.truth import Page

CLICKS, VIEWS = Flow("clicks", "web.events.clicks"), Flow("views", "web.events.views")
RETRY_DELAY = seconds(5)
STARTUP = seconds(20)


def run(log: Log, at: datetime, cause: str = "API_CALL") -> Update:
    update = begin(log, at, cause, [CLICKS, VIEWS])
    for flow in (CLICKS, VIEWS):
        update.progress(at + STARTUP, flow)
    return update


def move_rows(plot: Plot, update: Update, flow: Flow, times: list[datetime]) -> None:
    for at in times:
        update.progress(at, flow, rows={"output": plot.rng.randint(1, 900)})


def twice_the_longest_gap(failures: list[datetime]) -> timedelta:
    return 2 * max(later - earlier for earlier, later in pairwise(failures))


def crash_loop(plot: Plot) -> list[Log]:
    log = Log(plot.name, continuous=True)
    update = run(log, plot.start)
    crashes = plot.during_fault(plot.every(plot.rng.uniform(15, 180), jitter=0.2))
    for crash in crashes:
        update.state(crash, "FAILED", OUT_OF_MEMORY)
        update = log.start(crash + RETRY_DELAY, "RETRY_ON_FAILURE").state(crash + STARTUP, "RUNNING")
    recovered = crashes[-1] + STARTUP + twice_the_longest_gap(crashes)
    log.truth.timeline.append(Page("update_failed", "out of memory", crashes[1], recovered))
    return [log]


def flow_loop(plot: Plot) -> list[Log]:
    log = Log(plot.name, continuous=True)
    update = run(log, plot.start)
    move_rows(plot, update, CLICKS, plot.every(240))
    failures = plot.during_fault(plot.every(plot.rng.uniform(10, 120), jitter=0.2))
    for failure in failures:
        update.progress(failure, VIEWS, "FAILED", exceptions=TIMEOUT)
        update.progress(failure + seconds(plot.rng.uniform(5, 120)), VIEWS)
    recovered = failures[-1] + twice_the_longest_gap(failures)
    log.truth.timeline.append(Page("table_failed", "timed out", failures[1], recovered, VIEWS.table))
    return [log]


def failed_flow(plot: Plot) -> list[Log]:
    log = Log(plot.name, continuous=True)
    update = run(log, plot.start)
    move_rows(plot, update, CLICKS, plot.every(240))
    update.progress(plot.onset, VIEWS, "FAILED", exceptions=NO_ACCESS)
    update.progress(plot.mended, VIEWS)
    page = Page("table_failed", "PERMISSION_DENIED", plot.onset + minutes(5), plot.mended, VIEWS.table)
    log.truth.timeline.append(page)
    return [log]


def silent_stream(plot: Plot) -> list[Log]:
    log = Log(plot.name, continuous=True)
    interval = log.settings["expected_interval_minutes"] = plot.rng.randint(90, 240)
    reports = plot.outside_fault(plot.every(interval * 0.7, jitter=0.3))
    move_rows(plot, run(log, plot.start), CLICKS, reports)
    since = last_before(plot.onset, reports) + minutes(interval)
    log.truth.timeline.append(Page("overdue", "No report", since, first_after(plot.onset, reports)))
    return [log]


def stopped_stream(plot: Plot) -> list[Log]:
    log = Log(plot.name, continuous=True)
    update = run(log, plot.start)
    log.stop(plot.onset - seconds(9))
    update.state(plot.onset, "CANCELED", cancellation_cause="USER_ACTION")
    run(log, plot.mended, "USER_ACTION")
    since, until = plot.onset + minutes(5), plot.mended + STARTUP
    log.truth.timeline.append(Page("pipeline_down", "operator@example.com", since, until))
    return [log]


def quiet_stream(plot: Plot) -> list[Log]:
    log = Log(plot.name, continuous=True)
    move_rows(plot, run(log, plot.start), CLICKS, plot.outside_fault(plot.every(240)))
    return [log]


def daily_hiccup(plot: Plot) -> list[Log]:
    """Each day one flow fails and restarts, and half a day later the update does."""
    log = Log(plot.name, continuous=True)
    update = run(log, plot.start)
    for at in plot.every(1440, jitter=0.1):
        update.progress(at, VIEWS, "FAILED", exceptions=TIMEOUT)
        move_rows(plot, update, VIEWS, [at + seconds(plot.rng.uniform(5, 240))])
        update.state(at + minutes(720), "FAILED", TIMEOUT)
        update = run(log, at + minutes(720) + RETRY_DELAY, "RETRY_ON_FAILURE")
    return [log]


def continuous_job(plot: Plot) -> list[Log]:
    """Its configuration says triggered. It fails once, and is retried."""
    log = Log(plot.name, continuous=False)
    batches = plot.every(180, jitter=0.5)
    first = run(log, plot.start, "JOB_TASK")
    move_rows(plot, first, CLICKS, [at for at in batches if at < plot.onset])
    first.state(plot.onset, "FAILED", TIMEOUT)
    second = run(log, plot.onset + RETRY_DELAY, "RETRY_ON_FAILURE")
    move_rows(plot, second, CLICKS, [at for at in batches if at > plot.onset + minutes(1)])
    return [log]


STORIES = [
    crash_loop,
    flow_loop,
    failed_flow,
    silent_stream,
    stopped_stream,
    quiet_stream,
    daily_hiccup,
    continuous_job,
]
