"""What is remembered of alerts, how they are snoozed, and rules of the user's own."""

import pytest

from tests.alerts.steps import ALERTS, clock, operate
from tests.cases.stories import bare_runs, fail
from tests.support.project import at
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log


def load(project, *logs):
    Fleet(list(logs), at("12:00")).write_settings(project.folder / "seeds/pipeline_settings.csv")
    return project.use({"files": project.put_file("a.jsonl", [event for log in logs for event in log.events])})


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
