"""Installed with dbt deps into another project, from git and from a tarball."""

import json
import shutil
import subprocess
import threading
from contextlib import chdir
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from lakeflow_monitor.cli import run as run_command
from tests.collection.logs import one_run
from tests.command.otlp import OtlpServer
from tests.report.reading import carried_rows
from tests.support.compare import documented_models
from tests.support.project import DuckProject, at
from tools.dbt_process import copy_project

pytestmark = pytest.mark.xdist_group("package")
PUBLIC = {model["name"] for model in documented_models() if not model["name"].startswith(("int_", "stg_"))}
WORKSPACE = "1234567890123456"
SEED = "seeds/pipeline_settings.csv"
THEIR_FILES = {
    **{f"models/{name}.sql": "{{ config(schema='shop') }} select 1 as ticket" for name in PUBLIC},
    "models/theirs.sql": """
        select {{ lakeflow_monitor.utc_day('event_at') }} from {{ ref('lakeflow_monitor', 'event_archive') }}""",
    "models/their_rule.sql": """
        select 'theirs' as rule, 'ticket' as severity, pipeline_id, 'It ran.' as reason, run_start_time as since
        from {{ ref('lakeflow_monitor', 'events_summary') }}""",
    SEED: f"Pipeline_Name,owner,workspace_id\norders,our team,\nbilling,finance,{WORKSPACE}\n",
}


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("origin"))
    git(folder, "init", "--initial-branch=main")
    git(folder, "add", ".")
    git(folder, "commit", "--message=Release")
    return folder


def install(project, package, files, **project_vars):
    """Turns the project into another one, with these files, that has installed the package."""
    shutil.rmtree(project.folder)
    log = one_run()
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    project_vars["lakeflow_sources"] = [{"files": project.put_file("a.jsonl", log.events)}]
    # Their target is named like our demo, which must not bring in the sample.
    output = {"type": "duckdb", "path": str(project.database)}
    settings = {
        "dbt_project.yml": {"name": "theirs", "profile": "theirs", "vars": project_vars},
        "packages.yml": {"packages": [package]},
        "profiles/profiles.yml": {"theirs": {"outputs": {"demo": output}}},
    }
    for name, text in (files | {name: yaml.safe_dump(content) for name, content in settings.items()}).items():
        (project.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (project.folder / name).write_text(text)
    project.target = "demo"
    with chdir(project.folder):
        project.dbt("deps", parse=True)


@pytest.fixture(scope="module")
def built(tmp_path_factory, origin):
    """A project with a model of each of our public names, some misspelt vars and a seed, and its one build."""
    project = DuckProject(tmp_path_factory.mktemp("theirs"))
    misspelt = {"lakeflow_stale_minute": 5, "lakeflow_monitor": {"lakeflow_toptier": 0}, "their_own": 1}
    install(project, {"git": origin.as_uri(), "revision": "main"}, THEIR_FILES, **misspelt)
    # DuckDB has no grants.
    project.set(analysts=["analysts"], extra_alerts=["their_rule"], loockback_hours=1)
    return project, project.build(parse=True)


def test_it_builds_beside_models_of_the_same_names(built):
    project, run = built
    for model in ("alerts", "alert_history"):
        found = sorted((row["pipeline_name"], row["rule"], row["owner"]) for row in project.rows(model))
        assert found == [("orders", "theirs", "our team"), ("orders", "update_failed", "our team")]
    assert len(project.rows("theirs")) == 6
    assert run.statuses["lakeflow_incidents_holds"] == "pass"
    opted_out = {"sample_settings", "only_a_success_ends_an_incident", "lakeflow_flow_runs_holds"}
    assert not opted_out & run.statuses.keys()
    assert "slowest_flows" not in project.relations()
    assert "deprecat" not in run.output.lower().replace("deprecations", "")


def test_the_pager_needs_no_selector(built):
    run = built[0].dbt("test", "--select", "tag:lakeflow_pager", parse=True, check=False)
    assert run.statuses["lakeflow_alerts_holds"] == "fail"


def test_the_commands_read_our_models_and_not_theirs(built, tmp_path, capsys):
    project, _ = built
    report, routes = tmp_path / "report.html", tmp_path / "routes.yml"
    assert run_command(["report", "--output", str(report), *project.arguments()]) == 0, capsys.readouterr().err
    assert sorted(carried_rows(report.read_text())["alerts"]["rule"]) == ["theirs", "update_failed"]

    with OtlpServer() as otlp:
        assert run_command(["export", "--endpoint", otlp.url, *project.arguments()]) == 0, capsys.readouterr().err
        assert otlp.latest("lakeflow.pipeline.open_pages") == {"orders": 1}

        routes.write_text(yaml.safe_dump({"routes": [{"to": otlp.url.replace("http", "json", 1)}]}))
        assert run_command(["notify", "--dry-run", "--routes", str(routes), *project.arguments()]) == 0
    assert "update_failed" in capsys.readouterr().out


def test_their_docs_site_has_no_overview_of_ours_and_only_our_public_models(built):
    project, _ = built
    project.dbt("parse", "--write-json", parse=True)
    manifest = json.loads((project.folder / "target/manifest.json").read_text())
    assert [doc["package_name"] for doc in manifest["docs"].values() if doc["name"] == "__overview__"] == ["dbt"]
    ours = [node for name, node in manifest["nodes"].items() if name.startswith("model.lakeflow_monitor.")]
    shown = {node["name"] for node in ours if node["docs"]["show"]}
    assert shown == PUBLIC & {node["name"] for node in ours}
    assert {"alerts", "event_archive", "run_health"} <= shown


def test_their_seed_with_a_workspace_id_builds(built):
    project, _ = built
    assert project.rows("pipeline_settings", owner="finance")[0]["workspace_id"] == WORKSPACE
    assert project.rows("stg_lakeflow__pipeline_settings", owner="finance")[0]["workspace_id"] == WORKSPACE


def test_a_misspelt_var_is_named_with_the_nearest(built):
    _, run = built
    meant = {"loockback_hours": "lookback_hours", "stale_minute": "stale_minutes", "toptier": "top_tier"}
    for given, nearest in meant.items():
        assert f"lakeflow_{given} is unknown, and is ignored. Did you mean lakeflow_{nearest}?" in run.output
    assert run.output.count("is unknown, and is ignored") == len(meant)


def test_on_databricks_they_choose_the_schemas(duck, origin):
    def schemas(config):
        path.write_text(yaml.safe_dump(settings | {"models": {"lakeflow_monitor": config}}))
        keys = ("--output", "json", "--output-keys", "name schema")
        run = duck.dbt("ls", "--select", *models, "--resource-type", "model", *keys, parse=True)
        found = {
            node["name"]: node["schema"] for node in (json.loads(line) for line in run.messages if line[:1] == "{")
        }
        return [found[name] for name in models]

    models = ("event_archive", "int_lakeflow__updates")
    install(duck, {"local": str(origin)}, {})
    output = {
        "type": "databricks",
        "host": "localhost",
        "http_path": "/",
        "token": "t",
        "catalog": "c",
        "schema": "dev",
    }
    (duck.folder / "profiles/profiles.yml").write_text(yaml.safe_dump({"theirs": {"outputs": {"demo": output}}}))
    path = duck.folder / "dbt_project.yml"
    settings = yaml.safe_load(path.read_text())
    assert schemas({"intermediate": {"+schema": None}}) == ["dev", "dev"]
    assert schemas({"+schema": "monitor"}) == ["dev_monitor", "dev_monitor"]

    (duck.folder / "macros").mkdir()
    (duck.folder / "macros/schemas.sql").write_text(
        "{% macro generate_schema_name(name, node) %}{{ name or 'shared' }}_{{ target.schema }}{% endmacro %}"
    )
    assert schemas({}) == ["shared_dev", "inner_dev"]


def test_their_seed_applies_or_is_reported_as_it_changes(duck, origin):
    git(origin, "archive", "--prefix=lakeflow_monitor/", "--output=package.tar.gz", "HEAD")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=origin)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        package = {"tarball": f"http://127.0.0.1:{server.server_port}/package.tar.gz", "name": "lakeflow_monitor"}
        install(duck, package, {SEED: "pipeline_name,owner\norders,our team\n"})
        server.shutdown()
    run = duck.set(audit=True).build("--select", "+user_actions", "pipeline_settings", parse=True)
    assert run.statuses["lakeflow_user_actions_holds"] == "pass"
    assert [row["owner"] for row in duck.rows("int_lakeflow__pipelines")] == ["our team"]

    def load(text, *flags, check=True):
        (duck.folder / SEED).write_text(text)
        duck.build("--select", "pipeline_settings", "+stg_lakeflow__pipeline_settings", *flags, parse=True, check=check)
        rows = sorted(duck.rows("stg_lakeflow__pipeline_settings"), key=lambda row: row["precedence"])
        return [row["problem"] or (row["owner"], row["tier"]) for row in rows]

    assert load("pipeline_name,owner,tier\norders,007,2\n", "--empty") == [("007", "2")]
    # dbt's own loader may fail at these, which holds back no model.
    assert load("Our pipelines\npipeline_name;owner\norders;our team\n", check=False) == [("our team", None)]
    kept, problem = load("pipeline_name,owner\norders,their,team\n", check=False)
    assert kept == ("our team", None)
    assert problem.startswith("pipeline_settings.csv, line 2: The row has too many cells")
