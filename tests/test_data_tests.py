"""The project's own data tests: each one looks, says what failed, and never holds back a page."""

import shutil

import pytest

from tests.collection.logs import one_run
from tests.support.project import DuckProject, at
from tools.simulator.log import Flow

pytestmark = pytest.mark.xdist_group("data tests")


def orders():
    log = one_run()
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    return log


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A build that selects by name, and so without the default selector, while a page is open."""
    project = DuckProject(tmp_path_factory.mktemp("built"))
    project.use({"files": project.put_file("a.jsonl", orders().events)}).build("--select", "fqn:*")
    shutil.copy(project.database, project.data / "backup")
    return project


@pytest.fixture
def duck(built):
    shutil.copy(built.data / "backup", built.database)
    built.put_file("a.jsonl", orders().events)
    return built


def failed_checks(project, run):
    """What the rows of each failed test say."""
    return {
        name.removeprefix("lakeflow_"): {row["failed_check"] for row in project.query(run.compiled[name])}
        for name, status in run.statuses.items()
        if status == "fail"
    }


def test_damaged_figures_fail_the_tests_that_guard_them_by_name(duck):
    duck.query("""
        insert into event_archive select * from event_archive limit 1;
        update int_lakeflow__updates set ended_at = started_at - interval 1 hour;
        update int_lakeflow__error_status set error_count = 99;
        update int_lakeflow__incidents set attempts = 2;
        update int_lakeflow__tables set rows_upserted = 11""")
    assert failed_checks(duck, duck.dbt("test", "--selector", "audit", check=False)) == {
        "event_archive_holds": {"one row per pipeline_id, event_id"},
        "events_reconcile": {"staging has each archived event once"},
        "events_summary_holds": {"run_end_time >= run_start_time"},
        "error_rates_holds": {"error_rate between 0 and 1"},
        "failures_reconcile": {"each failed update is in one incident"},
        "rows_reconcile": {"tables have the rows of their flow runs"},
    }


def test_a_test_that_is_selected_by_its_model_looks(duck):
    rollups = ["flow_facts", "flow_hours", "update_facts", "update_hours"]
    for rollup in rollups:
        duck.query(f"insert into int_lakeflow__{rollup} select * from int_lakeflow__{rollup}")
    duck.query("create or replace view slowest_flows as select 'p' as pipeline_id, 'f' as flow_name, 2 as time_share")
    marts = ["flow_runs", "slowest_flows", "events_summary", "dropped_rows_daily", "error_rates"]
    duck.query("delete from int_lakeflow__error_status; update int_lakeflow__flow_hours set rows_upserted = 1")
    run = duck.dbt("test", "--select", *marts, *(f"int_lakeflow__{rollup}" for rollup in rollups), check=False)
    assert sorted(failed_checks(duck, run)) == sorted(
        [f"{model}_holds" for model in (*rollups, *marts[:3])] + [f"{model}_reconciles" for model in marts[2:]]
    )


def test_a_plain_build_tests_the_example_that_analysts_copy(duck):
    log = orders()
    log.start(at("11:30")).progress(at("11:31"), Flow("orders", "orders"), "COMPLETED")
    duck.put_file("a.jsonl", log.events)
    example = duck.folder / "models/custom/slowest_flows.sql"
    sql = example.read_text()
    example.write_text(f"select example.* from ({sql}) as example cross join range(2)")
    run = duck.build(parse=True, check=False)
    example.write_text(sql)
    assert failed_checks(duck, run) == {"slowest_flows_holds": {"one row per pipeline_id, flow_name"}}


def test_a_failed_test_fails_the_build_and_the_alerts_still_refresh(duck):
    log = orders()
    log.start(at("11:30")).state(at("11:31"), "COMPLETED")
    duck.put_file("a.jsonl", log.events)
    assert duck.dbt("test", "--selector", "pager", check=False).statuses == {"lakeflow_alerts_holds": "fail"}
    duck.query("insert into int_lakeflow__flow_facts select * from int_lakeflow__flow_facts")
    run = duck.build(check=False)
    assert (run.success, run.statuses["lakeflow_flow_facts_holds"]) == (False, "fail")
    assert "skipped" not in run.statuses.values()
    assert duck.rows("alerts") == []
    assert duck.dbt("test", "--selector", "pager").statuses == {"lakeflow_alerts_holds": "pass"}


def test_with_no_readable_source_the_build_fails_and_the_alerts_say_so(duck):
    (duck.data / "a.jsonl").unlink()
    run = duck.build("--select", "+alerts", check=False)
    assert list(failed_checks(duck, run)) == ["a_source_is_readable"]
    assert sorted(row["rule"] for row in duck.rows("alerts")) == ["source_unreadable", "update_failed"]
