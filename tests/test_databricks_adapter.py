"""The whole project through the real dbt-databricks adapter, on local Spark. None of this runs on Databricks."""

import json
import os
from collections import Counter
from unittest import mock

import pytest
import yaml
from dbt.adapters.databricks.credentials import DatabricksCredentials
from dbt.config.profile import Profile
from dbt.config.renderer import ProfileRenderer
from dbt_common.context import set_invocation_context

from tests.support.bundle import job_commands
from tests.support.compare import INCREMENTS, assert_same
from tests.support.databricks import DatabricksProject
from tests.support.project import INCREMENTAL, DuckProject
from tests.support.warehouse import Warehouse
from tools import ROOT
from tools.simulator.fleet import simulate

FROM_TABLES = ["event_archive", "events_summary", "run_health", "table_progress", "error_rates", "incidents"]
RAW = {"event_archive", "all_pipelines_event_log", "rejected_events", "raw_events", "raw_again"}
ON_CALL_ONLY = {*RAW, "alert_snoozes", "alert_notes"}
RECONCILES = "lakeflow_rows_reconcile"
ANALYSTS, ON_CALL = "Léa's {{ analysts }}", "on-call@example.com"


def assert_a_full_refresh_keeps_the_archive(project, reference, *also, parse=False):
    loads = f"select distinct loaded_at from {project.schema}.event_archive order by 1"
    before = project.query(loads)
    project.dbt(*INCREMENTAL, *also, "--full-refresh", parse=parse)
    assert project.query(loads) == before
    assert_same(project, reference, INCREMENTS)


def configure(project, *, newer_materializations, **project_vars):
    path = project.folder / "dbt_project.yml"
    settings = yaml.safe_load(path.read_text())
    settings["flags"]["use_materialization_v2"] = newer_materializations
    settings.setdefault("vars", {}).update(project_vars)
    path.write_text(yaml.safe_dump(settings))


def parsed_nodes(project):
    with mock.patch.dict(os.environ, project.environment):
        return project.manifest().nodes.values()


def assert_only_on_call_reads_the_raw_events(project, warehouse):
    public = {name for name in project.relations() if not name.startswith(("int_", "stg_", "lakeflow_"))}
    assert {"alerts", "slowest_flows", *RAW} < public
    expected = {name: {ON_CALL} if name in ON_CALL_ONLY else {ON_CALL, ANALYSTS} for name in public}
    assert {name: readers for name in project.relations() if (readers := warehouse.readers(name))} == expected
    assert ("modify", ON_CALL) in warehouse.grants["alert_snoozes"] & warehouse.grants["alert_notes"]
    assert warehouse.grants[project.inner_schema] == set()
    assert warehouse.grants[project.schema] == {("usage", ON_CALL), ("usage", ANALYSTS)}


def assert_the_catalog_has_the_descriptions(project):
    nodes = {node.name: node for node in parsed_nodes(project)}
    for name in ("event_archive", "source_status", "run_health", "alerts"):
        comments = {
            column.name: column.description for column in project.spark.catalog.listColumns(f"{project.schema}.{name}")
        }
        assert {column: comments[column] for column in nodes[name].columns} == {
            column: about.description for column, about in nodes[name].columns.items()
        }
        assert project.spark.catalog.getTable(f"{project.schema}.{name}").description == nodes[name].description


def test_the_jobs_commands_merge_grant_describe_and_equal_duckdb(tmp_path, spark):
    """The whole build has the adapter's newer materializations. The tests of upgrades have its default ones."""
    fleet, warehouse = simulate(seed=6, pipelines=9, gateways=1, hours=4), Warehouse()
    project, reference = DatabricksProject(tmp_path / "databricks", spark), DuckProject(tmp_path / "duck")
    for each in (project, reference):
        fleet.write_settings(each.folder / "seeds/pipeline_settings.csv")
    reference.use({"files": reference.put_file("all.jsonl", fleet.events)}).build("--exclude-resource-type", "test")
    project.use({"table": project.put_table("log", fleet.events[::2])}, sweep_hours=0)
    (project.folder / "models/custom/raw_events.sql").write_text("select details from {{ ref('event_archive') }}")
    (project.folder / "models/custom/raw_again.sql").write_text("select * from {{ ref('raw_events') }}")
    commands = job_commands(json.dumps(project.vars)[1:-1])
    (scheduled,), (custom,) = commands["monitor"], commands["custom_models"]

    configure(project, newer_materializations=True, lakeflow_analysts=[ANALYSTS], lakeflow_on_call=[ON_CALL])
    with warehouse.watching():
        project.dbt(*INCREMENTAL)
        project.put_table("log", fleet.events)
        assert "slowest_flows" not in project.dbt(*scheduled, parse=True).statuses
        project.dbt(*custom, parse=True)

    assert_same(project, reference, FROM_TABLES + INCREMENTS)
    found, expected = (
        each.query(f"select rule, severity, pipeline_id, since, reason from {each.schema}.alerts order by 1, 3, 5")
        for each in (project, reference)
    )
    assert found == expected != []
    assert project.rows("alerts", rule="update_failed")[0]["link"].startswith("https://localhost/pipelines/")
    assert_only_on_call_reads_the_raw_events(project, warehouse)
    assert_the_catalog_has_the_descriptions(project)

    # The estate runs every data test on Spark. Here the audit's command is tried, and one of its tests on the adapter.
    _, audit = job_commands(json.dumps(reference.vars)[1:-1])["full_build"]
    assert reference.dbt(*audit, "--threads", "1", parse=True).statuses[RECONCILES] == "pass"
    assert project.dbt("test", "--select", RECONCILES).statuses == {RECONCILES: "pass"}

    with warehouse.watching():
        assert_a_full_refresh_keeps_the_archive(project, reference)
        # Under the default materializations, a team moves from on-call to the analysts, by --vars.
        configure(project, newer_materializations=False)
        project.set(analysts=[ON_CALL], on_call=[])
        assert_a_full_refresh_keeps_the_archive(project, reference, "source_status", parse=True)
    assert (warehouse.readers("event_archive"), warehouse.readers("source_status")) == (set(), {ON_CALL})


def test_the_project_parses_for_databricks_without_a_deprecation_and_no_schema_nears_100_relations(duck):
    duck.target = "databricks"
    duck.environment = {f"DATABRICKS_{name}": "localhost" for name in ("HOST", "HTTP_PATH", "TOKEN")}
    duck.set(**{f"{name}_table": "a.b" for name in ("billing_usage", "list_prices", "update_timeline", "lineage")})
    run = duck.dbt("parse", "--warn-error", "--show-all-deprecations", "--write-json", parse=True)
    assert "deprecat" not in run.output.lower()

    manifest = json.loads((duck.folder / "target/manifest.json").read_text())
    nodes = [node for node in manifest["nodes"].values() if node["resource_type"] in ("model", "seed")]
    stored = ("view", "table", "incremental", "seed", "lakeflow_ledger")
    schemas = {node["name"]: node["schema"] for node in nodes if node["config"]["materialized"] in stored}
    assert {"pipeline_costs", "update_jobs", "int_lakeflow__inbox"} < schemas.keys()
    counts = Counter(schemas.values())
    assert counts.keys() == {"lakeflow_monitor", "lakeflow_monitor_inner"}
    assert max(counts.values()) <= 80, counts

    def is_kept(node):
        return node["config"]["materialized"] == "lakeflow_ledger" or node["config"].get("full_refresh") is False

    kept = {node["name"] for node in nodes if is_kept(node)} | {
        "stg_lakeflow__pipeline_settings",
        "stg_lakeflow__inventory",
    }
    public = {name for name in schemas if not name.startswith(("int_", "stg_"))}
    assert {schemas[name] for name in kept | public} == {"lakeflow_monitor"}


def test_every_public_model_and_no_inner_one_puts_its_descriptions_in_the_catalog(duck):
    """An inner table would pay for them in every build. So would a ledger other than the archive."""
    duck.target = "databricks"
    duck.environment = {f"DATABRICKS_{name}": "localhost" for name in ("HOST", "HTTP_PATH", "TOKEN")}
    for node in parsed_nodes(duck):
        if node.resource_type == "model" and node.fqn[1] != "custom" and node.config.materialized != "lakeflow_ledger":
            is_public = not node.name.startswith(("int_", "stg_"))
            assert bool(node.config.persist_docs.get("columns")) == is_public, node.name


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"TOKEN": "t", "CLIENT_ID": "i", "CLIENT_SECRET": "dose1"}, {"token": "t"}),
        (
            {"CLIENT_ID": "i", "CLIENT_SECRET": "dose1"},
            {"auth_type": "oauth-m2m", "client_id": "i", "client_secret": "dose1"},
        ),
        ({}, {"auth_type": "external-browser", "client_id": "dbt-databricks"}),
    ],
)
def test_the_profile_signs_in_by_token_by_client_or_in_a_browser(given, expected):
    environment = {
        f"DATABRICKS_{name}": value for name, value in (given | {"HOST": "localhost", "HTTP_PATH": "/"}).items()
    }
    set_invocation_context(environment)
    profile = yaml.safe_load((ROOT / "profiles/profiles.yml").read_text())["lakeflow_monitor"]
    _, output = Profile.render_profile(profile, "lakeflow_monitor", "databricks", ProfileRenderer({}))
    credentials = DatabricksCredentials.from_dict(DatabricksCredentials.translate_aliases(output))
    credentials.validate_creds()
    with mock.patch("dbt.adapters.databricks.credentials.Config") as sign_in:
        assert credentials.authenticate().config is sign_in.return_value
    assert expected.items() <= sign_in.call_args.kwargs.items()


@pytest.mark.parametrize("name", ["a` to `b", " "])
def test_a_grantee_that_cannot_be_quoted_stops_the_build_before_it_writes(duck, name):
    run = duck.use({"files": "a.jsonl"}, analysts=[name]).build(check=False)
    assert f'lakeflow_analysts has the entry "{name}". Give the name of a group' in run.output
    assert (run.success, duck.relations()) == (False, set())
