"""Installed with dbt deps into an empty project, from git and from a tarball."""

import re
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from tests.collection.logs import one_run
from tests.support.project import at
from tools import ROOT
from tools.dbt_process import copy_project


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def package(request, tmp_path):
    """The entry for packages.yml."""
    origin = copy_project(tmp_path / "origin")
    git(origin, "init", "--initial-branch=main")
    git(origin, "add", ".")
    git(origin, "commit", "--message=Release")
    if request.param == "git":
        yield {"git": origin.as_uri(), "revision": "main"}
        return
    git(origin, "archive", "--prefix=lakeflow_monitor/", "--output=package.tar.gz", "HEAD")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=origin)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {"tarball": f"http://127.0.0.1:{server.server_port}/package.tar.gz", "name": "lakeflow_monitor"}
        server.shutdown()


def install(project, package, monkeypatch, **files):
    """Turns the project into an empty one that has installed the package."""
    shutil.rmtree(project.folder)
    sources = [{"files": project.put_file("a.jsonl", failed_run().events)}]
    # Their target is named like our demo, which must not bring in the sample.
    output = {"type": "duckdb", "path": str(project.database)}
    files |= {
        "dbt_project.yml": yaml.safe_dump(
            {"name": "theirs", "profile": "theirs", "vars": {"lakeflow_sources": sources}}
        ),
        "packages.yml": yaml.safe_dump({"packages": [package]}),
        "profiles/profiles.yml": yaml.safe_dump({"theirs": {"outputs": {"demo": output}}}),
    }
    for name, text in files.items():
        (project.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (project.folder / name).write_text(text)
    project.target, project.vars = "demo", {}
    monkeypatch.chdir(project.folder)
    project.dbt("deps", parse=True)


def failed_run():
    log = one_run()
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    return log


@pytest.mark.parametrize("package", ["git"], indirect=True)
def test_it_builds_with_only_its_sources_set_beside_models_of_the_same_names(duck, package, monkeypatch):
    namesake = "{{ config(schema='shop') }} select 1 as ticket"
    files = {f"models/{name}.sql": namesake for name in ("incidents", "user_actions", "error_rates", "run_health")}
    files["models/theirs.sql"] = "select {{ lakeflow_monitor.utc_day('event_at') }} from {{ ref('event_archive') }}"
    files["models/their_rule.sql"] = """
        select 'theirs' as rule, 'ticket' as severity, pipeline_id, 'It ran.' as reason, run_start_time as since
        from {{ ref('events_summary') }}"""
    install(duck, package, monkeypatch, **files)
    # Neither has a meaning here: lean builds are for the project itself, and DuckDB has no grants.
    run = duck.set(lean=True, analysts=["analysts"]).set(extra_alerts=["their_rule"]).build(parse=True)
    for model in ("alerts", "alert_history"):
        found = sorted((row["pipeline_name"], row["rule"], row["owner"]) for row in duck.rows(model))
        assert found == [("orders", "theirs", None), ("orders", "update_failed", None)]
    assert len(duck.rows("theirs")) == 6
    assert run.statuses["lakeflow_incidents_holds"] == "pass"
    opted_out = {"sample_settings", "slowest_flows", "only_a_success_ends_an_incident", "lakeflow_flow_runs_holds"}
    assert not opted_out & run.statuses.keys()
    assert "int_lakeflow__build_record" not in duck.relations()
    assert "deprecat" not in run.output.lower().replace("deprecations", "")
    assert (
        duck.dbt("test", "--select", "tag:lakeflow_pager", parse=True, check=False).statuses["lakeflow_alerts_holds"]
        == "fail"
    )


@pytest.mark.parametrize("package", ["tarball"], indirect=True)
def test_their_seed_applies_or_is_reported_as_it_changes(duck, package, monkeypatch):
    install(duck, package, monkeypatch, **{"seeds/pipeline_settings.csv": "Pipeline_Name,owner\norders,our team\n"})
    duck.vars = {"lakeflow_audit": True}
    assert (
        duck.build("--select", "+settings_problems", "+user_actions", parse=True).statuses[
            "lakeflow_user_actions_holds"
        ]
        == "pass"
    )
    assert [row["owner"] for row in duck.rows("int_lakeflow__pipelines")] == ["our team"]

    def load(text, *flags):
        (duck.folder / "seeds/pipeline_settings.csv").write_text(text)
        duck.build("--select", "+stg_lakeflow__pipeline_settings", *flags, parse=True, check=False)
        duck.run("stg_lakeflow__pipeline_settings", parse=True)
        rows = sorted(duck.rows("stg_lakeflow__pipeline_settings"), key=lambda row: row["precedence"])
        return [row["problem"] or (row["owner"], row["tier"]) for row in rows]

    assert load("pipeline_name,owner,tier\norders,007,2\n", "--empty") == [("007", "2")]
    assert load("Our pipelines\npipeline_name;owner\norders;our team\n") == [("our team", None)]
    kept, problem = load('pipeline_name,owner\norders,"their team\n')
    assert kept == ("our team", None)
    assert problem.startswith("pipeline_settings.csv, line 2: A quote is not closed")

    # dbt's own loader fails at a spare cell. These lines of the manual put ours in its place.
    (loader,) = re.findall(r"```jinja\n(.*?)```", (ROOT / "docs/deploy.md").read_text(), re.DOTALL)
    (duck.folder / "macros").mkdir()
    (duck.folder / "macros/seed.sql").write_text(loader)
    (duck.folder / "seeds/pipeline_settings.csv").write_text("pipeline_name,owner\norders,their,team\n")
    duck.build("--select", "+settings_problems", parse=True)
    assert [(row["file_name"], row["line_number"]) for row in duck.rows("settings_problems")] == [
        ("pipeline_settings.csv", 2)
    ]
    assert [row["owner"] for row in duck.rows("int_lakeflow__pipelines")] == ["our team"]
