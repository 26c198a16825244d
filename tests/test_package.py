"""Installed with dbt deps into an empty project, from git and from a tarball."""

import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from tests.collection.logs import one_run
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


@pytest.mark.parametrize(("package", "owner"), [("git", None), ("tarball", "our team")], indirect=["package"])
def test_it_builds_with_only_its_sources_set(duck, package, owner, monkeypatch):
    shutil.rmtree(duck.folder)
    sources = [{"files": duck.put_file("a.jsonl", one_run().events)}]
    # Their target is named like our demo, which must not bring in the sample.
    output = {"type": "duckdb", "path": str(duck.database)}
    files = {
        "dbt_project.yml": yaml.safe_dump(
            {"name": "theirs", "profile": "theirs", "vars": {"lakeflow_sources": sources}}
        ),
        "packages.yml": yaml.safe_dump({"packages": [package]}),
        "profiles/profiles.yml": yaml.safe_dump({"theirs": {"outputs": {"demo": output}}}),
        "models/theirs.sql": "select {{ lakeflow_monitor.utc_day('event_at') }} as day from {{ ref('event_archive') }}",
    }
    if owner:
        files["seeds/pipeline_settings.csv"] = f"Pipeline_Name,owner,tier\norders,{owner},1\n"
    for name, text in files.items():
        (duck.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (duck.folder / name).write_text(text)
    duck.target, duck.vars = "demo", {}
    monkeypatch.chdir(duck.folder)

    duck.dbt("deps", parse=True)
    run = duck.build(parse=True)
    assert [(row["pipeline_name"], row["health"], row["owner"]) for row in duck.rows("run_health")] == [
        ("orders", "healthy", owner)
    ]
    assert len(duck.rows("theirs")) == 4
    assert not {"sample_settings", "slowest_flows", "only_a_good_update_ends_an_incident"} & run.statuses.keys()
    assert "deprecat" not in run.output.lower().replace("deprecations", "")
