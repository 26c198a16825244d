"""The whole project through the real dbt-databricks adapter, on local Spark. None of this runs on Databricks."""

import pytest
import yaml

from tests.support.bundle import job_commands
from tests.support.compare import INCREMENTS, assert_same
from tests.support.databricks import DatabricksProject
from tests.support.project import INCREMENTAL, NOW, DuckProject
from tools.simulator.fleet import simulate

FROM_TABLES = ["event_archive", "events_summary", "run_health", "table_progress", "error_rates", "incidents", "alerts"]


@pytest.fixture(scope="module")
def small_fleet():
    return simulate(seed=6, pipelines=9, gateways=1, hours=4)


def half_loaded(folder, spark, fleet):
    """A project whose log has half of the events, and DuckDB with all of them."""
    project, reference = DatabricksProject(folder / "databricks", spark), DuckProject(folder / "duck")
    for each in (project, reference):
        fleet.write_settings(each.folder / "seeds/pipeline_settings.csv")
    reference.use({"files": reference.put_file("all.jsonl", fleet.events)}).build("--exclude-resource-type", "test")
    return project.use({"table": project.put_table("log", fleet.events[::2])}, sweep_hours=0), reference


def assert_a_full_refresh_keeps_the_archive(project, reference):
    loads = f"select distinct loaded_at from {project.schema}.event_archive order by 1"
    before = project.query(loads)
    project.dbt(*INCREMENTAL, "--full-refresh")
    assert project.query(loads) == before
    assert_same(project, reference, INCREMENTS)


def test_the_jobs_commands_an_increment_and_a_full_refresh_equal_duckdb(tmp_path, spark, small_fleet):
    """With the adapter's newer materializations. The test of upgrades builds every model with its default ones."""
    project, reference = half_loaded(tmp_path, spark, small_fleet)
    path = project.folder / "dbt_project.yml"
    settings = yaml.safe_load(path.read_text())
    settings["flags"]["use_materialization_v2"] = True
    path.write_text(yaml.safe_dump(settings))

    dbt_vars = f'lakeflow_sources: [{{table: {project.raw}.log}}], lakeflow_as_of: "{NOW}"'
    monitor, tests, custom = (project.dbt(*command, parse=True) for command in job_commands(dbt_vars))
    assert tests.statuses["lakeflow_rows_reconcile"] == "pass"
    assert ("slowest_flows" in monitor.statuses, custom.statuses["slowest_flows"]) == (False, "success")

    project.put_table("log", small_fleet.events)
    project.dbt("run", "--exclude", "config.materialized:view")
    assert_same(project, reference, FROM_TABLES)
    assert project.rows("alerts", rule="update_failed")[0]["link"].startswith("https://localhost/pipelines/")
    assert_a_full_refresh_keeps_the_archive(project, reference)


def test_the_default_materializations_merge_and_refresh_like_duckdb(tmp_path, spark, small_fleet):
    project, reference = half_loaded(tmp_path, spark, small_fleet)
    project.dbt(*INCREMENTAL)
    project.put_table("log", small_fleet.events)
    project.dbt(*INCREMENTAL)
    assert_same(project, reference, INCREMENTS)
    assert_a_full_refresh_keeps_the_archive(project, reference)


def test_the_project_parses_for_databricks_without_a_deprecation(duck):
    duck.target = "databricks"
    duck.environment = {f"DATABRICKS_{name}": "localhost" for name in ("HOST", "HTTP_PATH", "TOKEN")}
    run = duck.dbt("parse", "--warn-error", "--show-all-deprecations", parse=True)
    assert "deprecat" not in run.output.lower()
