"""What is remembered of alerts, how they are snoozed, and rules of the user's own."""

import json
import re

import pytest

from tests.cases.stories import bare_runs, fail, succeed
from tests.support.project import at
from tools import ROOT
from tools.simulator.fleet import Fleet
from tools.simulator.log import Flow, Log

ALERTS = ("--select", "+alerts", "alert_history", "--exclude-resource-type", "test")


def load(project, *logs):
    Fleet(list(logs), at("12:00")).write_settings(project.folder / "seeds/pipeline_settings.csv")
    return project.use({"files": project.put_file("a.jsonl", [event for log in logs for event in log.events])})


def clock(project, time):
    return project.set(as_of=at(time).isoformat())


def operate(project, name, check=True, **arguments):
    return project.dbt("run-operation", name, "--args", json.dumps(arguments), check=check)


def history(project, *columns):
    rows = sorted(project.rows("alert_history"), key=lambda row: (row["opened_at"], row["pipeline_name"] or ""))
    return [tuple(row[name] for name in columns) for row in rows]


def paged(project):
    return sorted(row["pipeline_name"] for row in project.rows("alerts", severity="page"))


def test_each_opening_is_a_row_that_outlives_a_full_refresh_and_a_look_at_another_time(duck):
    log = Log("orders")
    log.settings = {"expected_interval_minutes": 20}
    bare_runs(log, [at("08:00"), at("09:10")])
    clock(load(duck, log), "09:00").build(*ALERTS)
    for time in ("09:30", "10:00"):
        clock(duck, time).build(*ALERTS)
    assert len({alert_id for (alert_id,) in history(duck, "alert_id")}) == 1
    overdue_twice = [("overdue", at("09:00"), at("09:30")), ("overdue", at("10:00"), None)]
    assert history(duck, "rule", "opened_at", "closed_at") == overdue_twice

    duck.set(as_of="2999-01-01").build(*ALERTS)
    assert history(duck, "rule", "opened_at", "closed_at") == overdue_twice
    clock(duck, "09:25").build(*ALERTS)
    clock(duck, "11:30").run("alert_history")
    assert history(duck, "rule", "opened_at", "closed_at") == [*overdue_twice, ("monitor_stale", at("11:00"), None)]
    duck.build(*ALERTS, "--full-refresh")
    assert history(duck, "rule", "opened_at", "closed_at") == [
        *overdue_twice,
        ("monitor_stale", at("11:00"), at("11:30")),
    ]


def test_a_part_of_a_build_opens_alerts_only_after_a_collection_and_closes_none(duck):
    mended, broken = Log("mended"), Log("broken")
    fail(mended, at("09:00"))
    bare_runs(mended, [at("09:40")])
    fail(broken, at("09:50"))
    clock(load(duck, mended, broken), "09:30").build(*ALERTS)
    duck.query("update int_lakeflow__collection_state set collected_at = collected_at - interval 1 minute")
    clock(duck, "10:00").run("stg_lakeflow__events+,+alerts")
    assert history(duck, "pipeline_name", "closed_at") == [("mended", None)]
    duck.run("event_archive+,+alerts")
    assert history(duck, "pipeline_name", "closed_at") == [("mended", None), ("broken", None)]
    assert paged(duck) == ["broken", "mended"]


def test_a_snooze_needs_no_build_and_is_no_recovery(duck):
    logs = [Log(name) for name in ("sales_orders", "sales_refunds", "it's {{ billing }}")]
    for log in logs:
        fail(log, at("09:00"))
    clock(load(duck, *logs), "10:00").build(*ALERTS)
    operate(duck, "snooze", pipeline_name="SALES_*", hours=1, by="on-call", reason="it's the {{ migration }}")
    assert paged(duck) == [logs[2].name]
    assert [(row["reason"], row["ends_at"]) for row in duck.rows("alert_snoozes")] == [
        ("it's the {{ migration }}", at("11:00"))
    ]

    (alert_id,) = (row["alert_id"] for row in duck.rows("alerts"))
    window = {"starts_at": "2026-03-12T11:30:00+01:00", "ends_at": "2026-03-13"}
    operate(duck, "snooze", alert_id=alert_id, rule="stuck", hours=9, by="on-call", reason="Another rule")
    operate(duck, "snooze", alert_id=alert_id, **window, by="on-call", reason="Later")
    assert paged(duck) == [logs[2].name]

    late = Log("sales_late")
    fail(late, at("10:20"), exceptions=[("Late", "It is late.")])
    clock(load(duck, *logs, late), "10:30").run(*ALERTS[1:3])
    assert paged(duck) == []
    assert history(duck, "closed_at", "paged_at") == [(None, at("10:00"))] * 3 + [(None, None)]
    operate(duck, "unsnooze", pipeline_name="sales_*")
    assert paged(duck) == ["sales_late", "sales_orders", "sales_refunds"]


def test_failures_in_a_maintenance_window_make_no_outage_and_a_row_that_cannot_apply_is_reported(duck):
    logs = [Log(f"erp_{letter}") for letter in "abcde"]
    for log in logs:
        fail(log, at("11:00"))
    load(duck, *logs).build("--select", "alert_snoozes")
    duck.query("""
        insert into alert_snoozes (pipeline_name, rule, ends_at)
        values ('erp_*', null, '2026-03-12 12:30'), ('', null, '2027-01-01'), (null, 'outage', null)""")
    duck.build(*ALERTS[:3], "+settings_problems", *ALERTS[3:])
    assert duck.rows("alerts") == []
    assert len(duck.rows("settings_problems")) == 2
    clock(duck, "12:30").run(*ALERTS[1:3])
    assert [row["rule"] for row in duck.rows("alerts", severity="page")] == ["outage"]
    operate(duck, "snooze", pipeline_name="*", hours=1, by="on-call", reason="Everything")
    assert duck.rows("alerts") == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"hours": 1}, "Say which alerts are meant"),
        ({"rule": "stuck"}, "needs an end"),
        ({"rule": "stuck", "hours": 1}, "Say who asks"),
        ({"rule": "stuck", "hours": "4h", "by": "a", "reason": "b"}, "hours is 4h. Give a number"),
        ({"rule": "stuck", "ends_at": "3/4/2026", "by": "a", "reason": "b"}, "Write a time such as"),
        ({"rule": "stuck", "ends_at": "2026-03-01", "by": "a", "reason": "b"}, "which is past"),
        ({"rule": "stuck", "hours": 1, "by": "a", "reason": "b"}, "run dbt build first"),
    ],
)
def test_a_mistake_in_a_snooze_names_the_fix(duck, arguments, words):
    run = operate(duck, "snooze", check=False, **arguments)
    assert not run.success
    assert words in run.output


def worked_example():
    guide = (ROOT / "docs/add-a-model.md").read_text()
    return re.search(r"-- models/custom/full_refresh_rule.sql\n(.*?)```", guide, re.DOTALL)[1]


def test_a_rule_of_the_users_own_is_an_alert_like_ours_and_a_broken_one_stops_nothing(project):
    by_hand, failing = Log("by_hand"), Log("failing")
    by_hand.settings = {"owner": "finance", "tier": "1"}
    by_hand.start(at("10:00"), "USER_ACTION", full_refresh=True).state(at("10:10"), "COMPLETED")
    fail(failing, at("11:50"))
    rule = project.folder / "models/custom/full_refresh_rule.sql"
    rule.write_text(worked_example())
    project.with_delta_only_for_state()
    load(project, by_hand, failing).set(extra_alerts=["full_refresh_rule"], workspace_url="example.test")
    selection = (*ALERTS[:3], "+full_refresh_rule", *ALERTS[3:])

    clock(project, "11:00").build(*selection, parse=True)
    (page,) = project.rows("alerts")
    assert (page["rule"], page["owner"], page["since"]) == ("full_refresh", "finance", at("10:00"))
    assert page["link"] == f"https://example.test/pipelines/{by_hand.id}"

    # As in the scheduled job, dbt does not parse the rule, and its view has gone bad.
    project.query(f"create or replace view {project.schema}.full_refresh_rule as select 'page' as severity")
    rule.write_text("{{ ref('nothing'")
    run = clock(project, "12:00").set(custom_models=False).run(*ALERTS[1:3], parse=True)
    assert "The rule full_refresh_rule cannot be read" in run.output
    assert sorted(history(project, "rule", "opened_at", "closed_at")) == [
        ("full_refresh", at("11:00"), None),
        ("rule_broken", at("12:00"), None),
        ("update_failed", at("12:00"), None),
    ]
    rule.unlink()
    operate(project, "snooze", pipeline_name="BY_*", hours=1, by="on-call", reason="It was planned")
    assert paged(project) == ["failing"]
    operate(project, "unsnooze", pipeline_name="by_*")
    assert paged(project) == ["by_hand", "failing"]


def test_bad_rows_of_a_rule_and_a_model_that_fails_get_a_ticket(duck):
    log = Log("orders")
    bare_runs(log, [at("10:00")])
    (duck.folder / "models/custom/failing.sql").write_text("select no_such_column")
    (duck.folder / "models/custom/mixed.sql").write_text("""
        select rule, severity, null as pipeline_id, 'password=hunter2' as reason,
            timestamp '2026-03-12' as since, 7 as owner
        from (values ('twice', 'ticket'), ('twice', ' PAGE'), ('odd', 'urgent'), ('monitor_stale', 'page'))
            as t (rule, severity)""")
    load(duck, log).set(extra_alerts=["failing", "mixed"])
    run = duck.build(*ALERTS[:3], "failing", "mixed", *ALERTS[3:], check=False, parse=True)
    assert [name for name, status in run.statuses.items() if status != "success"] == ["failing"]
    assert sorted((row["rule"], row["severity"], row["owner"], row["reason"][:21]) for row in duck.rows("alerts")) == [
        ("rule_broken", "ticket", None, "2 row(s) of the rule "),
        ("rule_broken", "ticket", None, "The rule failing cann"),
        ("twice", "page", "7", "password=***"),
    ]
    duck.set(extra_alerts=[]).run(*ALERTS[1:3])
    assert (duck.rows("alerts"), history(duck, "closed_because")) == ([], [("settings_changed",)] * 3)


def test_the_lineage_table_and_a_gateway_pair_tell_what_is_upstream_and_downstream(project):
    gateway, ingestion, reader, unrelated = Log("gateway", kind="INGESTION_GATEWAY"), *map(Log, ("in", "reader", "x"))
    gateway.start(at("08:00")).state(at("08:01"), "RUNNING").state(at("09:30"), "FAILED")
    tables = {ingestion: ["erp.orders", "erp.items"], reader: ["sales.daily", "sales.stock"], unrelated: ["x.y"]}
    for log, names in tables.items():
        log.settings = {"expected_interval_minutes": 60}
        succeed(log, at("09:00"), flows=[Flow(name, f"main.{name}") for name in names])
    ingestion.settings["paired_gateway"] = "gateway"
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
    table = project.put_table("lineage", rows, "*, cast(timestamp as date) as event_date")
    load(project, gateway, ingestion, reader, unrelated).set(lineage_table=table)
    project.with_delta_only_for_state().build(*ALERTS[:3], "+table_impact", *ALERTS[3:])
    impact = project.rows("table_impact")
    assert sorted((row["table_name"], row["downstream_table_name"], row["is_assumed"]) for row in impact) == [
        ("main.erp.items", "main.sales.daily", True),
        ("main.erp.items", "main.sales.stock", True),
        ("main.erp.orders", "main.sales.daily", False),
    ]
    assert paged(project) == ["gateway", "x"]
    (page,) = project.rows("alerts", pipeline_name="gateway")
    assert page["affected"] == "in, reader"
    assert sorted(row["pipeline_name"] for row in project.rows("alerts", caused_by=page["alert_id"])) == [
        "in",
        "reader",
    ]
