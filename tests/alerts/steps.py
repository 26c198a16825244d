"""Steps that the tests of alerts share."""

import json

from tests.cases.stories import bare_runs, fail
from tests.support.project import at
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log

ALERTS = ("--select", "+alerts", "alert_history", "--exclude-resource-type", "test")
NO_CAPACITY = [("ClusterLaunchException", "No capacity.")]


def clock(project, time):
    return project.set(as_of=at(time).isoformat())


def operate(project, name, check=True, **arguments):
    return project.dbt("run-operation", name, "--args", json.dumps(arguments), check=check)


def overdue(name, **settings):
    log = Log(name)
    log.settings = {"expected_interval_minutes": 60, **settings}
    bare_runs(log, [at("07:00")])
    return log


def failed(name, time="09:00", exceptions=None, **settings):
    log = Log(name)
    log.settings = settings
    fail(log, at(time), exceptions=exceptions or [(f"{name}Exception", "It broke.")])
    return log


def build(project, time, logs, *flags, apart=(), **options):
    """The logs that are apart have a source of their own."""
    Fleet([*logs, *apart], at(time)).write_settings(project.folder / "seeds/pipeline_settings.csv")
    sources = [{"table": project.put_table("log", [event for log in logs for event in log.events])}]
    sources += [{"table": f"{project.raw}.{log.name}"} for log in apart]
    return clock(project.use(*sources, sweep_hours=0), time).build(*ALERTS, *flags, **options)


def endings(project):
    """For each pipeline, its alerts in order, each with why it closed or else None."""
    found = {}
    for row in sorted(project.rows("alert_history"), key=lambda row: (row["opened_at"], row["rule"])):
        assert (row["closed_at"] is None) == (row["closed_because"] is None)
        found.setdefault(row["pipeline_name"], []).append((row["rule"], row["closed_because"]))
    return found
