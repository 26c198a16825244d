"""An alert closes only on evidence, says which, and keeps its id until then."""

import pytest

from tests.alerts.test_history import ALERTS, clock, operate
from tests.cases.stories import DENIED, bare_runs, fail, running
from tests.support.project import at
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log, gateway_flows, minutes

NO_CAPACITY = [("ClusterLaunchException", "No capacity.")]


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


def build(project, time, logs, *flags, apart=()):
    """The logs that are apart have a source of their own."""
    Fleet([*logs, *apart], at(time)).write_settings(project.folder / "seeds/pipeline_settings.csv")
    sources = [{"table": project.put_table("log", [event for log in logs for event in log.events])}]
    sources += [{"table": f"{project.raw}.{log.name}"} for log in apart]
    return clock(project.use(*sources, sweep_hours=0), time).build(*ALERTS, *flags)


def endings(project):
    """For each pipeline, its alerts in order, each with why it closed or else None."""
    found = {}
    for row in sorted(project.rows("alert_history"), key=lambda row: (row["opened_at"], row["rule"])):
        assert (row["closed_at"] is None) == (row["closed_because"] is None)
        found.setdefault(row["pipeline_name"], []).append((row["rule"], row["closed_because"]))
    return found


def test_each_alert_closes_for_its_own_reason_or_stays_open_under_its_id(project):
    recovers, relaxed, fails_at_last, retired, unseen = map(
        overdue, ("recovers", "relaxed", "fails", "retired", "unseen")
    )
    excluded, fails_again, late_success = map(failed, ("excluded", "again", "late_success"))
    retries = failed("retries", "09:55")
    hit = [failed(f"hit_{number}", "09:10", NO_CAPACITY) for number in range(5)]
    gateway = Log("gateway", kind="INGESTION_GATEWAY")
    gateway.settings["heartbeat_seconds"] = 300
    silent = gateway.start(at("08:00")).state(at("08:01"), "RUNNING")
    silent.heartbeat(at("08:05"), gateway_flows("a.b.c")[1])
    stuck = Log("stuck")
    hung = running(stuck, at("02:00"))
    stream = Log("stream", continuous=True)
    running(stream, at("08:00")).state(at("09:00"), "CANCELED")
    logs = [recovers, relaxed, fails_at_last, retired, excluded, retries, fails_again, late_success]
    logs += [stuck, stream, gateway, *hit]
    project.with_delta_only_for_state().put_table("unseen", unseen.events)
    build(project, "10:00", logs, apart=[unseen])
    ids = {row["pipeline_name"]: row["alert_id"] for row in project.rows("alerts")}

    bare_runs(recovers, [at("10:01")], length=2)
    relaxed.settings["expected_interval_minutes"] = 600
    fail(fails_at_last, at("10:05"), exceptions=DENIED)
    retired.settings["retired"] = True
    project.set(exclude_pipelines=["excluded"]).query(f"drop table {project.raw}.unseen")
    running(retries, at("10:02"), "RETRY_ON_FAILURE")
    bare_runs(fails_again, [at("09:20")])
    fail(fails_again, at("09:40"))
    bare_runs(late_success, [at("08:00")])
    stream.start(at("10:08")).state(at("10:08"), "WAITING_FOR_RESOURCES")
    hung.state(at("10:03"), "CANCELED")
    silent.state(at("10:04"), "CANCELED")
    gateway.start(at("10:05")).state(at("10:06"), "RUNNING")
    logs.append(failed("hit_late", "09:09", NO_CAPACITY))
    build(project, "10:10", logs, "--full-refresh", apart=[unseen])

    still_failed = [("update_failed", None)]
    assert endings(project) == {
        "recovers": [("overdue", "recovered")],
        "relaxed": [("overdue", "settings_changed")],
        "fails": [("overdue", "replaced"), *still_failed],
        "retired": [("overdue", "retired")],
        "excluded": [("update_failed", "settings_changed")],
        "unseen": [("overdue", None), ("source_unreadable", None)],
        "stream": [("pipeline_down", None)],
        "stuck": [("stuck", None)],
        "retries": still_failed,
        "again": [("update_failed", "recovered"), *still_failed],
        "late_success": still_failed,
        # It has restarted, and has yet to report.
        "gateway": [("gateway_down", None)],
        None: [("outage", None)],
        **{log.name: still_failed for log in logs if log.name.startswith("hit")},
    }
    pages = {row["pipeline_name"]: row["alert_id"] for row in project.rows("alerts", severity="page")}
    kept = ("unseen", "retries", "late_success", "gateway", None)
    assert {name: pages[name] for name in kept} == {name: ids[name] for name in kept}
    assert len(project.rows("alerts", caused_by=ids[None])) == 6


def test_an_outage_ends_as_its_members_do_and_a_gateways_table_when_it_reports(duck):
    other = [("TimeoutException", "The source is down.")]
    mended = [failed(f"mended_{number}", exceptions=NO_CAPACITY) for number in range(5)]
    partly = [failed(f"partly_{number}", "09:05", other) for number in range(5)]
    gateway, (orders, items) = Log("gateway", kind="INGESTION_GATEWAY"), (gateway_flows(f"a.b.{n}")[1] for n in "oi")
    first = gateway.start(at("09:00")).state(at("09:01"), "RUNNING")
    first.heartbeat(at("09:05"), orders)
    for minute in range(5, 61, 5):
        first.heartbeat(at("09:00") + minutes(minute), items)
    logs = [*mended, *partly, gateway]
    build(duck, "10:00", logs)

    for log in [*mended, partly[0]]:
        bare_runs(log, [at("10:01")], length=2)
    first.state(at("10:02"), "CANCELED")
    second = gateway.start(at("10:03")).state(at("10:04"), "RUNNING")
    second.heartbeat(at("10:05"), items)
    build(duck, "10:06", logs)
    outages = sorted(duck.rows("alert_history", rule="outage"), key=lambda row: row["since"])
    assert [row["closed_because"] for row in outages] == ["recovered", "replaced"]
    assert endings(duck)["gateway"] == [("table_stalled", None)]

    second.heartbeat(at("10:08"), orders)
    build(duck, "10:09", logs)
    assert endings(duck)["gateway"] == [("table_stalled", "recovered")]

    operate(duck, "forget_pipeline", pipeline_id=partly[1].id, confirm=partly[1].id)
    (forgotten,) = duck.rows("alert_history", closed_because="forgotten")
    assert (forgotten["rule"], forgotten["pipeline_name"]) == ("update_failed", None)
    assert duck.rows("alert_history", pipeline_id=partly[1].id) == []


def test_an_alert_that_opens_twice_under_one_as_of_has_two_rows(duck):
    log = overdue("orders")
    for is_retired in (False, True, False):
        log.settings["retired"] = is_retired
        build(duck, "10:00", [log])
    assert endings(duck) == {"orders": [("overdue", "retired"), ("overdue", None)]}
    assert len(duck.rows("alerts")) == 1


def test_a_snooze_upstream_does_not_silence_another_owners_top_tier(project):
    source = failed("source", "07:30", owner="platform")
    readers = [
        overdue("theirs", owner="finance", tier=1, depends_on="source"),
        overdue("theirs_next", owner="finance", tier=1, depends_on="theirs"),
        overdue("own", owner="Platform", tier=1, depends_on="source"),
        overdue("behind_own", owner="sales", tier=1, depends_on="own"),
        overdue("lesser", owner="finance", tier=2, depends_on="source"),
    ]
    project.with_delta_only_for_state().run("alert_snoozes")
    snoozes = f"{project.schema}.alert_snoozes (pipeline_name, ends_at)"
    project.query(f"insert into {snoozes} values ('source', timestamp '2026-03-19')")
    build(project, "10:00", [source, *readers])
    names = {row["alert_id"]: row["pipeline_name"] for row in project.rows("alert_history")}
    assert {row["pipeline_name"]: (row["severity"], names.get(row["caused_by"])) for row in project.rows("alerts")} == {
        "theirs": ("page", None),
        "theirs_next": ("ticket", "theirs"),
        "own": ("ticket", "source"),
        "behind_own": ("page", None),
        "lesser": ("ticket", "source"),
    }


def test_the_log_and_the_users_alerts_gain_a_column_and_keep_their_rows(duck):
    log = failed("orders")
    build(duck, "10:00", [log])
    columns = duck.folder / "macros/alerts/columns.sql"
    columns.write_text(columns.read_text().replace("'affected': 'string',", "'affected': 'string', 'team': 'string',"))
    for name in ("int_lakeflow__alert_conditions", "alerts"):
        path = duck.folder / f"models/alerts/{name}.sql"
        text = path.read_text().replace(" downstream.affected,", " downstream.affected, 'a' as team,")
        text = text.replace("false as stops_pipeline,", "false as stops_pipeline, null,")
        path.write_text(text.replace("    affected\n", "    affected, team\n"))
    with (duck.folder / "models/alerts/alerts.yml").open("a") as contract:
        contract.write("      - {name: team, data_type: string}\n")
    clock(duck, "10:10").build(*ALERTS, parse=True)
    assert [row["team"] for row in duck.rows("alerts")] == ["a"]
    (row,) = duck.rows("int_lakeflow__alert_log", rule="update_failed")
    assert (row["team"], row["recorded_at"]) == ("a", at("10:00"))


@pytest.mark.parametrize("model", ["usual_ranges", "anomalies"])
def test_pages_go_on_while_an_anomaly_model_fails_from_the_first_build(duck, model):
    path = duck.folder / f"models/intermediate/status/anomalies/int_lakeflow__{model}.sql"
    path.write_text("{{ config(materialized='table') }} select no_such_column")
    duck.use({"table": duck.put_table("log", failed("orders").events)})
    run = duck.build(*ALERTS, check=False, parse=True)
    assert run.statuses[f"int_lakeflow__{model}"] == "error"
    assert endings(duck) == {"orders": [("update_failed", None)]}
