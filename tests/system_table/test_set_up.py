"""When the inventory is read, what a first load may say, and the feed's thresholds. Every table is simulated."""

import pytest
from dbt_common.exceptions import DbtRuntimeError

from tests.cases.stories import ago, bare_runs, fail
from tests.support.project import NOW, at
from tests.system_table import region as case
from tests.system_table.tables import VERDICTS, put_feed, put_inventory
from tools.simulator.account import Account
from tools.simulator.log import Log

BUILD = ("--select", *VERDICTS, "--exclude-resource-type", "test")


def rules(project):
    return sorted(row["rule"] for row in project.rows("alerts"))


def test_a_system_table_turns_the_inventory_on_and_without_it_a_failure_still_pages(duck):
    source = put_feed(duck, "events", case.ACCOUNT.feed([case.just_failed], NOW))
    run = duck.use(source, workspaces_table=False).build()
    assert run.statuses["lakeflow_settings_are_sound"] == "warn"
    assert [(row["rule"], row["workspace_id"]) for row in duck.rows("alerts")] == [("update_failed", "4100000001")]
    jobs, pipelines = sorted(row["problem"] for row in duck.rows("settings_problems"))
    assert "system.lakeflow.jobs and system.lakeflow.pipeline_update_timeline" in jobs
    assert "system.lakeflow.pipelines," in pipelines


def test_named_tables_serve_any_source_with_missing_columns_and_the_workspace_filter(duck):
    account, logs = Account(), [Log("here"), Log("elsewhere")]
    account.workspaces[logs[1].id] = "4100000002"
    for log in logs:
        fail(log, at("10:00"))
        account.change_pipeline(log, tags={"owner": "tagged"})
        account.change_job("job", case.DAILY, workspace_id=account.workspace(log))
        account.credit_job("job", log)
        account.tables["workspaces"].append({"workspace_id": account.workspace(log), "workspace_url": "one.example"})
    put_inventory(duck, account, without=("settings", "configuration", "pipeline_type", "trigger", "paused"))
    source = {"files": duck.put_file("a.jsonl", logs[0].events + logs[1].events)}
    duck.use(source, workspace_ids=[4100000001]).build(*BUILD)
    assert {row["pipeline_name"]: row["owner"] for row in duck.rows("alerts")} == {"here": "tagged", "elsewhere": None}
    assert [row["workspace_id"] for row in duck.rows("stg_lakeflow__inventory")] == ["4100000001"] * 3
    assert duck.rows("settings_problems") == []


def test_a_refusal_of_the_inventory_that_no_script_catches_holds_back_no_page_and_no_other_part(duck):
    def build(refused):
        def refuse(sql):
            if f'"raw"."{refused}"' in sql:
                raise DbtRuntimeError("System Table query returned too much data.")

        run = duck.build(*BUILD, check=False, before_statement=refuse)
        assert {name: status for name, status in run.statuses.items() if status != "success"} == {
            f"stg_lakeflow__{refused}_reading": "error"
        }
        (problem,) = duck.rows("settings_problems")
        assert problem["problem"].startswith(f"The inventory of {refused} cannot be read")
        assert "If that is of too much data" in problem["problem"]
        return [(row["rule"], row["owner"]) for row in duck.rows("alerts")]

    account, log = Account(), Log("orders")
    fail(log, at("10:00"))
    account.change_pipeline(log, tags={"owner": "tagged"})
    put_inventory(duck, account)
    duck.use({"files": duck.put_file("a.jsonl", log.events)})
    # The first has never been read, and the second keeps its last reading.
    assert build(refused="jobs") == build(refused="pipelines") == [("update_failed", "tagged")]


def test_nothing_is_missing_or_inferred_while_history_loads(duck):
    regular, late = Log("regular"), Log("late")
    bare_runs(regular, [ago(hours=back) for back in range(20, 10, -1)])
    bare_runs(late, [ago(days=2)])
    settings = f"pipeline_id,expected_interval_minutes\nmonthly,44640\n{late.id},60\n"
    (duck.folder / "seeds/pipeline_settings.csv").write_text(settings)
    duck.use({"table": duck.put_table("log", regular.events + late.events)}).build(*BUILD)
    assert (rules(duck), len(duck.rows("settings_problems"))) == (["overdue", "overdue", "overdue_inferred"], 1)

    duck.query("update int_lakeflow__collection_state set swept_at = null")
    duck.run("int_lakeflow__logged_pipelines+")
    assert [row["pipeline_id"] for row in duck.rows("int_lakeflow__rule_results") if row["pipeline_id"]] == [late.id]
    assert duck.rows("settings_problems") == []


@pytest.mark.parametrize("name", case.FEED_THRESHOLDS)
def test_moving_a_threshold_of_the_feed_changes_the_alerts(duck, name):
    value, feed, logs, before, after = case.FEED_THRESHOLDS[name]
    (duck.folder / "seeds/pipeline_settings.csv").write_text("pipeline_name,expected_interval_minutes\nalone_*,60\n")
    put_inventory(duck, case.ACCOUNT)
    duck.use(put_feed(duck, feed, case.ACCOUNT.feed(logs, case.FEEDS[feed][1]))).build(*BUILD)
    assert rules(duck) == before
    duck.set(**{name: value}).run("+alerts")
    assert rules(duck) == after


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"jobs_table": "a..b"}, "lakeflow_jobs_table is a..b. Write it as catalog.schema.table."),
        ({"workspace_urls": ["one.example"]}, "Give each workspace id its address"),
        ({"system_table_days": 0}, "Give 1 or more"),
        ({"anomaly_sensitivity": 50}, "Give a number from 0.1 to 10, or 0 for none"),
        ({"anomaly_weeks": 2}, "lakeflow_anomaly_learning_weeks is 3. Give at most lakeflow_anomaly_weeks."),
    ],
)
def test_a_bad_setting_stops_dbt_before_it_writes(duck, setting, words):
    run = duck.use({"files": duck.put_file("a.jsonl", [])}, **setting).build(check=False, parse=True)
    assert (run.success, run.statements) == (False, [])
    assert words in run.output
