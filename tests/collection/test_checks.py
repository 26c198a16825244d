"""check_sources on set-ups that are sound, and on ones that break what the monitor assumes."""

import json
import re

from tests.collection.logs import as_system_rows, one_run
from tests.support.databricks import DatabricksProject
from tests.support.project import at

CHECK = ("run-operation", "check_sources")


def verdicts(run):
    return {line[6:]: line[:4] for line in run.messages if line[:6] in ("PASS  ", "WARN  ", "FAIL  ", "SKIP  ")}


def test_a_system_table_without_names_or_modes_fails_until_the_inventory_can_be_read(duck):
    log = one_run()
    log.start(at("11:00")).state(at("11:01"), "CANCELED")
    rows = as_system_rows(log)
    for row in rows:
        row["origin"]["pipeline_name"] = None
        if row["event_type"] == "create_update":
            row["details"] = json.dumps({"create_update": {"refresh_selection": ["orders"]}})
    table = duck.put_table("events", rows, "* exclude (timestamp), timestamp as event_time")
    duck.use({"system_table": table}, pipelines_table="raw.pipelines", jobs_table=False, workspaces_table=False)

    run = duck.set(billing_usage_table="raw.events").dbt(*CHECK, check=False)
    assert not run.success
    assert "Fix: Let the monitor read raw.pipelines, or set continuous in the settings." in run.output
    assert "lakeflow_billing_usage_table" in run.output
    assert verdicts(run).items() >= {
        ("The inventory of pipelines can be read", "WARN"),
        ("raw.events names each pipeline", "FAIL"),
        ("raw.events gives each update's mode", "FAIL"),
        ("raw.events names each flow", "PASS"),
        ("A partial refresh logs its selection, or the flows that it leaves out", "PASS"),
        ("A canceled update says who or what stopped it", "WARN"),
    }
    assert "FAIL=3" in run.output

    duck.query(f"""
        create table raw.pipelines as select '1' as workspace_id, '{log.id}' as pipeline_id, 'orders' as name,
        timestamp '2026-01-01' as change_time, cast(null as timestamp) as delete_time""")
    found = verdicts(duck.set(billing_usage_table=None).dbt(*CHECK))
    assert found["The inventory names each pipeline"] == "PASS"
    assert found["raw.pipelines has name, pipeline_type, tags, settings.continuous"] == "WARN"


def test_the_writes_and_the_system_tables_ids_are_checked_through_the_databricks_adapter(tmp_path, spark):
    project, log = DatabricksProject(tmp_path, spark), one_run()
    project.define_event_log(project.put_table("hidden", log.events))
    sources = [{"pipeline_id": log.id}]
    for name, prefix in (("same", ""), ("other", "x")):
        rows = [row | {"pipeline_event_id": prefix + row["pipeline_event_id"]} for row in as_system_rows(log)]
        table = project.put_table(name, rows, "* except (timestamp), timestamp as event_time")
        sources.append({"system_table": table, "name": name})
    project.use(*sources, pipelines_table=False, jobs_table=False, workspaces_table=False)

    run = project.dbt(*CHECK, "--args", "{write: true}")
    assert [verdict for claim, verdict in verdicts(run).items() if "under their ids" in claim] == ["PASS", "WARN"]
    assert "It has 0 of the 4 recent events" in run.output
    assert verdicts(run)[f"A script can insert from {log.id}"] == "PASS"
    assert verdicts(run)["A merge may read its own target"] == "PASS"
    assert verdicts(run)["The catalog hive_metastore can be used"] == "PASS"
    assert [verdict for claim, verdict in verdicts(run).items() if "takes a clustered" in claim] == ["PASS", "PASS"]
    assert project.relations() == set()


def refusing(pattern):
    """Fails each script that matches, as Unity Catalog does where a grant is missing."""
    return lambda sql: "select '42501' as lakeflow_state" if re.search(pattern, sql) else sql


def test_a_missing_grant_or_catalog_is_named(tmp_path, spark):
    project = DatabricksProject(tmp_path, spark)
    project.query("drop view if exists lakeflow.pipeline_events")
    project.use({"system_table": "system.lakeflow.pipeline_events"})
    project.set(pipelines_table=False, jobs_table=False, workspaces_table=False)
    check = (*CHECK, "--args", "{write: true}")

    run = project.dbt(*check, check=False, rewrite=refusing(r"_preview|create schema if not exists \S+_inner"))
    assert "USE CATALOG on system, and USE SCHEMA and SELECT on system.lakeflow_pipeline_events_preview." in run.output
    assert [verdict for claim, verdict in verdicts(run).items() if "takes a clustered" in claim] == ["PASS", "FAIL"]
    assert "Or keep to one schema" in run.output

    project.query("drop view if exists lakeflow_pipeline_events_preview.pipeline_events")
    run = project.dbt(
        *check, check=False, rewrite=lambda sql: sql.replace("schemas in `hive_metastore`", "schemas in main")
    )
    assert "Nor can system.lakeflow_pipeline_events_preview.pipeline_events be read" in run.output
    assert verdicts(run)["The catalog hive_metastore can be used"] == "FAIL"
    assert (
        "This identity sees: spark_catalog. The catalog, schema or pipeline does not exist, or a column" in run.output
    )
    assert "takes a clustered" not in run.output
