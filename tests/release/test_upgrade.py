"""A plain build upgrades what a release stored.

format_1 is a DuckDB database that commit c7a3262 built from the two simulated logs beside it, with the clock at NOW:
each table as Parquet, and the names of its views. format_2 is the same of commit 3fa66bb and morning.py: it was built
at 09:00, 11:30 and 12:00, notify ran after the last two, and export after the last.
"""

import gzip
import json

import pytest

from tests.release import morning
from tests.support.compare import PUBLIC_MODELS, assert_same
from tests.support.databricks import DatabricksProject
from tests.support.project import DuckProject
from tools import ROOT

STORED = ROOT / "tests/release/format_1"
SOURCES = [{"table": "raw.emptied"}, {"table": "raw.dropped"}]
KEPT = ["event_archive", "int_lakeflow__rejects"]
SENT = ["notifications", "export_positions", "exported_runs"]


def restore(project, stored=STORED):
    project.query(f"create schema if not exists {project.schema}")
    for path in stored.glob("tables/*.parquet"):
        rows = f"using delta as select * from parquet.`{path}`" if project.target != "duckdb" else f"as from '{path}'"
        project.query(f"create table {project.schema}.{path.stem} {rows}")
    for name in (stored / "views.txt").read_text().split():
        project.query(f"create view {project.schema}.{name} as select 1 as outdated")


def take_the_logs_away(project):
    """One has lost its events, and the other is gone."""
    project.query("create schema if not exists raw")
    for name in ("emptied", "dropped"):
        project.query(f"drop table if exists raw.{name}")
    layout = "using parquet" if project.target != "duckdb" else ""
    project.query(f"create table raw.emptied (id string, timestamp timestamp, origin string) {layout}")


@pytest.fixture(scope="module")
def clean_load(tmp_path_factory):
    project = DuckProject(tmp_path_factory.mktemp("clean"))
    for name in ("emptied", "dropped"):
        with gzip.open(STORED / f"{name}_log.jsonl.gz") as log:
            project.put_table(name, [json.loads(line) for line in log])
    project.use(*SOURCES).collect()
    take_the_logs_away(project)
    project.build("--exclude-resource-type", "test")
    return project


@pytest.fixture(params=["duckdb", pytest.param("databricks", marks=pytest.mark.spark)])
def project(request, tmp_path):
    """Spark is reached through dbt-databricks here, which is the stricter about a table that becomes a view."""
    return (
        DuckProject(tmp_path)
        if request.param == "duckdb"
        else DatabricksProject(tmp_path, request.getfixturevalue("spark"))
    )


def assert_what_has_moved_is_in_one_schema(project):
    if project.target == "databricks":
        first, inner = project.relations_in(project.schema), project.relations_in(project.inner_schema)
        assert {"int_lakeflow__flow_facts", "int_lakeflow__updates", "int_lakeflow__flow_runs"} < inner
        assert first & inner == set()
        assert [name for name in first if name.startswith("event_archive__inbox")] == []


def test_a_database_of_format_1_upgrades_without_its_sources(project, clean_load):
    restore(project)
    take_the_logs_away(project)
    stored = {name: sorted(map(repr, project.rows(name))) for name in KEPT}
    assert "s3cret" in str(project.rows("stg_lakeflow__events"))
    # On Spark, the data tests are run by the estate's build.
    project.use(*SOURCES).build(*() if project.target == "duckdb" else ("--exclude-resource-type", "test"))

    assert {name: sorted(map(repr, project.rows(name))) for name in KEPT} == stored
    assert len(project.rows("rejected_events")) == 1
    # The two engines word a missing table differently.
    quote_it = () if project.target == "duckdb" else ("alerts", "run_health", "monitoring_coverage")
    worded_alike = [model for model in PUBLIC_MODELS if model not in quote_it]
    assert_same(project, clean_load, worded_alike)
    for model, columns in (
        ("alerts", "alert_id, severity, since"),
        ("run_health", "pipeline_id, health"),
        ("monitoring_coverage", "pipeline_id, gap"),
    ):
        found, expected = (
            each.query(f"select {columns} from {each.schema}.{model} order by 1, 2") for each in (project, clean_load)
        )
        assert found == expected != [], model
    assert "s3cret" not in str(project.rows("stg_lakeflow__events"))
    assert project.relations() - clean_load.relations() <= {"int_lakeflow__inbox"}
    assert_what_has_moved_is_in_one_schema(project)


def restore_format_2(project):
    restore(project, ROOT / "tests/release/format_2")
    return morning.load(project, "12:00")


def define_the_users_rule(project):
    project.query(f"create view {project.schema}.audit_rule as {morning.RULE.format(schema=project.schema)}")


def test_a_database_of_format_2_keeps_its_alerts_and_is_masked(project):
    def rows(table):
        return sorted(repr([row[name] for name in columns[table]]) for row in project.rows(table) if is_old(row))

    def is_old(row):
        return row.get("rule") != "rule_broken"

    restore_format_2(project)
    log = "int_lakeflow__alert_log"
    kept = [log, *KEPT, "alert_snoozes", *(f"int_lakeflow__{name}" for name in SENT)]
    columns = {table: sorted(set().union(*project.rows(table)) - {"reason", "first_step", "link"}) for table in kept}
    stored = {table: rows(table) for table in kept}
    assert morning.ROW_VALUE in str(project.rows(log))
    assert morning.SECRET in str(project.rows(log))

    if project.target == "databricks":
        project.query(f"create table {project.schema}.event_archive__inbox_0a1b2c3d (message string) using delta")

    # The user's rule cannot be read, so its alert stays as it was stored.
    project.build("--exclude-resource-type", "test")
    assert_what_has_moved_is_in_one_schema(project)
    assert {table: rows(table) for table in kept} == stored
    tables = {path.stem for path in ROOT.glob("tests/release/format_2/tables/*")} - {"event_archive"}
    on_spark = (log, "stg_lakeflow__events", "int_lakeflow__flow_facts")
    # The upgrade drops the tables of retired models.
    for table in tables & project.relations() if project.target == "duckdb" else on_spark:
        text = str(project.rows(table))
        assert (morning.ROW_VALUE in text, morning.SECRET in text) == (False, False), table

    # A later build is no part of the upgrade. On Spark, test_two_builds.py closes alerts.
    if project.target == "duckdb":
        define_the_users_rule(project)
        morning.load(project, "12:40").run("+alerts", "alert_history")
        assert project.rows("alerts") == []
        assert project.rows("alert_history", rule="audit")[0]["closed_because"] == "recovered"


def test_collection_drops_what_has_moved_to_another_schema_and_nothing_that_stays(duck):
    path = duck.folder / "dbt_project.yml"
    path.write_text(path.read_text().replace("'inner' if target.type == 'databricks'", "'inner' if true"))
    before = restore_format_2(duck).relations()
    duck.collect(parse=True)
    moved = {path.stem for path in ROOT.glob("models/intermediate/**/*.sql")}
    stays = {*KEPT, "alert_snoozes", "alerts", "stg_lakeflow__pipeline_settings", "stg_lakeflow__inventory"}
    stays |= {f"int_lakeflow__{name}" for name in (*SENT, "alert_log", "extra_alerts", "collection_state")}
    assert len(before & moved) > 30
    assert duck.relations() & (moved | stays) == stays


def test_after_format_2_nothing_is_sent_again_and_each_page_closes_under_its_old_id(duck, notify, services):
    def told(event):
        rows = duck.rows("int_lakeflow__notifications", event=event)
        return {(row["alert_id"], row["opened_at"], row["address_digest"]) for row in rows}

    notify.project = restore_format_2(duck)
    notify.to("slack", "pagerduty")
    opened = told("opened")
    define_the_users_rule(duck)
    duck.build("--exclude-resource-type", "test")
    assert notify().out == "Nothing to send.\n"

    morning.load(duck, "12:40").run("+alerts", "alert_history")
    notify()
    assert told("opened") == told("closed") == opened
    # The outage, orders, its audit and rates. The fifth page had closed before.
    assert [title.split()[0] for title in services.titles("pagerduty")] == ["resolve"] * 4
