"""Small logs for the tests of collection."""

from tests.support.project import at
from tools.simulator.log import Flow, Log


def log_with(name, *times):
    """A pipeline with one event at each time, given as "10:05" or as a datetime."""
    log = Log(name)
    for time in times:
        add(log, time)
    return log


def add(log, time):
    return log.emit(at(time) if isinstance(time, str) else time, "user_action", {"action": "EDIT"})


def one_run(name="orders"):
    """A completed update of 10 upserted rows, in 4 events."""
    log = Log(name)
    update = log.start(at("10:00:00.420"))
    update.progress(at("10:01"), Flow("orders", "orders"), rows={"upserted": 10})
    update.emit(at("10:01:30.001"), "flow_progress", level="WARN", exceptions=[("Slow", 'He said "wait";\n\tné, \\o/')])
    update.state(at("10:02"), "COMPLETED")
    return log


def ids(*logs):
    return sorted(event["id"] for log in logs for event in log.events)


def as_system_rows(log):
    """The same events in the shape of the pipeline_events system table."""
    return [
        {
            **{name: event[name] for name in ("timestamp", "event_type", "message", "level", "details", "error")},
            "account_id": "account",
            "pipeline_event_id": event["id"],
            "pipeline_id": log.id,
            "update_id": event["origin"].get("update_id"),
            "origin": {name: event["origin"].get(name) for name in ("pipeline_name", "flow_name")},
        }
        for event in log.events
    ]
