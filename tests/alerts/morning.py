"""Stories that share two builds, at 10:00 and 10:10. Each yields its logs before the first, and before the second."""

import re

from tests.alerts.steps import NO_CAPACITY, failed, overdue
from tests.cases.stories import DENIED, bare_runs, fail, running, succeed
from tests.support.project import at
from tools import ROOT
from tools.simulator.log import Flow, Log, gateway_flows

# The pipeline that has a source of its own.
UNSEEN = "unseen"


def closings(project):
    recovers, relaxed, fails_at_last, retired, unseen = map(
        overdue, ("recovers", "relaxed", "fails", "retired", UNSEEN)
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
    logs += [stuck, stream, gateway, unseen, *hit]
    project.put_table(UNSEEN, unseen.events)
    yield logs

    bare_runs(recovers, [at("10:01")], length=2)
    relaxed.settings["expected_interval_minutes"] = 600
    fail(fails_at_last, at("10:05"), exceptions=DENIED)
    retired.settings["retired"] = True
    project.set(exclude_pipelines=["excluded"]).query(f"drop table {project.raw}.{UNSEEN}")
    running(retries, at("10:02"), "RETRY_ON_FAILURE")
    bare_runs(fails_again, [at("09:20")])
    fail(fails_again, at("09:40"))
    bare_runs(late_success, [at("08:00")])
    stream.start(at("10:08")).state(at("10:08"), "WAITING_FOR_RESOURCES")
    hung.state(at("10:03"), "CANCELED")
    silent.state(at("10:04"), "CANCELED")
    gateway.start(at("10:05")).state(at("10:06"), "RUNNING")
    logs.append(failed("hit_late", "09:09", NO_CAPACITY))
    yield logs


def snoozed_upstream(project):
    logs = [
        failed("source", "07:30", owner="platform"),
        overdue("theirs", owner="finance", tier=1, depends_on="source"),
        overdue("theirs_next", owner="finance", tier=1, depends_on="theirs"),
        overdue("own", owner="Platform", tier=1, depends_on="source"),
        overdue("behind_own", owner="sales", tier=1, depends_on="own"),
        overdue("lesser", owner="finance", tier=2, depends_on="source"),
    ]
    project.run("alert_snoozes")
    snoozes = f"{project.schema}.alert_snoozes (pipeline_name, ends_at)"
    project.query(f"insert into {snoozes} values ('source', timestamp '2026-03-19')")
    yield logs
    yield logs


def lineage(project):
    gateway, ingestion, reader, unrelated = Log("erp", kind="INGESTION_GATEWAY"), *map(Log, ("in", "reader", "x"))
    gateway.start(at("06:00")).state(at("06:01"), "RUNNING").state(at("07:30"), "FAILED")
    tables = {ingestion: ["erp.orders", "erp.items"], reader: ["sales.daily", "sales.stock"], unrelated: ["x.y"]}
    for log, names in tables.items():
        log.settings = {"expected_interval_minutes": 60}
        succeed(log, at("07:00"), flows=[Flow(name, f"main.{name}") for name in names])
    ingestion.settings["paired_gateway"] = "erp"
    accesses = [
        (ingestion, None, "main.erp.orders", "2026-03-10"),
        (reader, "main.erp.Orders", "main.sales.daily", "2026-03-10"),
        (reader, "main.erp.orders", None, "2026-03-10"),
        (ingestion, None, "main.erp.items", "2026-03-10"),
        (reader, "main.erp.items", None, "2026-03-10"),
        (unrelated, "main.erp.orders", None, "2026-01-10"),
    ]
    rows = [
        {
            **dict.fromkeys(["workspace_id", "metastore_id"], "1"),
            **{"entity_type": "PIPELINE", "entity_id": log.id, "timestamp": f"{day}T12:00:00Z"},
            **{"source_table_full_name": source, "target_table_full_name": target},
            "entity_metadata": {"dlt_pipeline_info": {"dlt_pipeline_id": log.id if source else None}},
        }
        for log, source, target, day in accesses
    ]
    project.set(lineage_table=project.put_table("lineage", rows, "*, cast(timestamp as date) as event_date"))
    yield [gateway, *tables]
    yield [gateway, *tables]


def removed_tables(project):
    """Each gateway has a stalled table and a failed one, and logs no definitions."""
    kept, stalled, broken = (gateway_flows(f"main.crm.{name}")[1] for name in ("kept", "stalled", "broken"))
    gateways = {name: Log(name, kind="INGESTION_GATEWAY") for name in ("pruned", "restarted", "unpaired")}
    readers = {name: Log(f"{name}_reader", kind="MANAGED_INGESTION") for name in ("pruned", "restarted")}
    live = {}
    for name, gateway in gateways.items():
        gateway.settings["heartbeat_seconds"] = 300
        live[name] = gateway.start(at("08:00")).state(at("08:01"), "RUNNING")
        live[name].heartbeat(at("08:05"), stalled)
        live[name].progress(at("08:30"), broken, "FAILED", exceptions=[(f"{name}Exception", "It broke.")])
        live[name].heartbeat(at("09:59"), kept)
    for name, reader in readers.items():
        reader.settings["paired_gateway"] = name
        succeed(reader, at("08:10"), flows=[kept, stalled, broken])
    logs = [*gateways.values(), *readers.values()]
    yield logs

    succeed(readers["pruned"], at("10:02"), length=2, flows=[kept])
    succeed(readers["restarted"], at("10:02"), length=2, flows=[kept], refresh_selection=["kept"])
    live["restarted"].state(at("10:01"), "CANCELED")
    live["restarted"] = gateways["restarted"].start(at("10:02")).state(at("10:03"), "RUNNING")
    gateways["unpaired"].table_settings = {name: {"retired": True} for name in ("stalled", "broken")}
    for update in live.values():
        update.heartbeat(at("10:09"), kept)
    yield logs


def own_rule(project):
    """The guide's worked example."""
    by_hand = Log("by_hand")
    by_hand.settings = {"owner": "finance", "tier": "1"}
    by_hand.start(at("09:00"), "USER_ACTION", full_refresh=True).state(at("09:10"), "COMPLETED")
    guide, rule = (ROOT / "docs/add-a-model.md").read_text(), project.folder / "models/custom/full_refresh_rule.sql"
    rule.write_text(re.search(r"-- models/custom/full_refresh_rule.sql\n(.*?)```", guide, re.DOTALL)[1])
    project.set(extra_alerts=["full_refresh_rule"], workspace_url="example.test")
    yield [by_hand]

    # As in the scheduled job, dbt does not parse the rule, and its view has gone bad.
    project.query(f"create or replace view {project.schema}.full_refresh_rule as select 'page' as severity")
    rule.write_text("{{ ref('nothing'")
    project.set(custom_models=False)
    yield [by_hand, failed("failing", "10:04")]


STORIES = [closings, snoozed_upstream, lineage, removed_tables, own_rule]
