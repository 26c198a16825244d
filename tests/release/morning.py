"""The simulated morning from which format_2 was built. Changing it would part the test from the stored tables."""

from tests.cases.stories import bare_runs, fail
from tests.support.project import at
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log

# The release let these through.
ROW_VALUE, SECRET = "someone@example.org", "hunter2hunter2"
VIOLATION = (
    "[EXPECTATION_VIOLATION.VERBOSITY_ALL] Flow 'gold' failed to meet the expectation. Violated expectations: 'has_id'."
    f""" Input data: '{{"mail":"{ROW_VALUE}"}}'. Output record: '{{"mail":"{ROW_VALUE}"}}'. Missing input data: false"""
)
BAD_CAST = f"""[CAST_INVALID_INPUT] The value '{ROW_VALUE}' of the type "STRING" cannot be cast to "INT"."""
RULE = f"""
    select 'audit' as rule, 'page' as severity, pipeline_id, 'It needs an audit.' as reason, started_at as since,
        'Sign in with password={SECRET}' as first_step
    from {{schema}}.int_lakeflow__incidents where pipeline_id = '{Log("orders").id}' and status = 'open'"""


def logs():
    """All but `mended` are broken at noon, and well again at 12:30."""
    found = {name: Log(name) for name in ("orders", "rates", "snoozed", "mended", *(f"hit_{n}" for n in range(5)))}
    found["rates"].settings["expected_interval_minutes"] = 60
    bare_runs(found["rates"], [at("08:00")])
    for name, log in found.items():
        if name != "rates":
            error = VIOLATION if name == "orders" else BAD_CAST if name.startswith("hit") else f"{name} broke."
            fail(log, at("10:00"), exceptions=[("SparkException", error)])
        bare_runs(log, [at("11:40" if name == "mended" else "12:20")])
    return list(found.values())


def load(project, time):
    """The project as it is at that time, with the user's rule as a view of their own."""
    fleet = Fleet(logs(), at(time))
    fleet.write_settings(project.folder / "seeds/pipeline_settings.csv")
    events = [event for event in fleet.events if event["timestamp"][11:16] <= time]
    table = project.put_table("morning", events)
    return project.use({"table": table, "name": "morning"}, as_of=at(time).isoformat(), extra_alerts=["audit_rule"])
