"""The command as pip installs it, outside the checkout, in a project that has the dbt package. No index is asked."""

import json
import shutil
import subprocess
import sys
import sysconfig
import threading
import venv
import zipfile
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

from tests.preview.support import files_with, query
from tests.report.reading import carried_rows
from tests.support.estate import captured_logs
from tests.support.fleet_checks import assert_row
from tests.support.project import NOW
from tests.support.shared import require_shared
from tests.test_package import git
from tools import ROOT
from tools.dbt_process import copy_project
from tools.rest_stand_in import TOKEN, Workspace

pytestmark = pytest.mark.xdist_group("command")
OFFLINE = ["--isolated", "--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]


def succeed(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def webhook():
    with ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.bodies = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """A repository with the dbt package and the command."""
    folder = copy_project(tmp_path_factory.mktemp("origin"))
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    git(folder, "init", "--initial-branch=main")
    git(folder, "add", ".")
    git(folder, "commit", "--message=Release")
    return folder


@pytest.fixture(scope="module")
def theirs(tmp_path_factory, origin, night_build):
    """Their project, on the database that is already built."""
    folder = tmp_path_factory.mktemp("theirs")
    output = {"type": "duckdb", "path": str(night_build[0].database)}
    files = {
        "dbt_project.yml": {"name": "theirs", "profile": "theirs", "vars": night_build[1]},
        "packages.yml": {"packages": [{"git": origin.as_uri(), "revision": "main"}]},
        "profiles.yml": {"theirs": {"target": "prod", "outputs": {"prod": output}}},
    }
    files["dbt_project.yml"]["flags"] = {"send_anonymous_usage_stats": False}
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump(content))
    succeed(sys.executable, "-m", "dbt.cli.main", "deps", cwd=folder)
    return folder


def new_environment(folder):
    """A virtual environment with links to every package of this one, except ours."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if "lakeflow_monitor" not in package.name:
            (packages / package.name).symlink_to(package)
    return folder / "bin"


@pytest.fixture(scope="module", params=["wheel", "git"])
def programs(request, origin, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    programs = new_environment(folder / "environment")
    pip = [programs / "python", "-m", "pip"]
    source = f"git+file://localhost{origin}"
    if request.param == "wheel":
        succeed(*pip, "wheel", *OFFLINE, "--no-deps", "--wheel-dir", folder, origin)
        source = next(folder.glob("*.whl")).as_uri()
    succeed(*pip, "install", *OFFLINE, f"lakeflow-monitor[notify,export,report,preview] @ {source}")
    return programs


@pytest.mark.slow
def test_the_preview_turns_the_captured_logs_into_their_right_answers(programs, tmp_path):
    captured = require_shared("captured", "The captured logs have no licence, so they are not in this repository.")
    expected = json.loads((captured / "expected.json").read_text())
    origins = {name: events[-1]["origin"] for name, events in captured_logs().items()}
    days = (date.today() - date(2021, 7, 1)).days
    with Workspace(page_shares=(0.1, 0, 0.3), throttle_every=200, forbidden={"refused", "jobs"}) as workspace:
        for name, events in captured_logs().items():
            workspace.put_pipeline(origins[name]["pipeline_id"], {"name": name}, events)
        workspace.put_pipeline("refused", {"name": "payroll"}, [])
        command = [programs / "lakeflow-monitor", "preview", "--days", str(days)]
        output = succeed(*command, cwd=tmp_path, env=workspace.environment(tmp_path))
    assert ({request.method for request in workspace.requests}, workspace.throttled > 0) == ({"GET"}, True)
    assert ("payroll: This user may not view" in output, "The jobs could not be listed" in output) == (True, True)

    folder = tmp_path / "lakeflow-preview"
    assert set(carried_rows((folder / "report.html").read_text())["pipelines"]["pipeline"]) == expected.keys()
    assert files_with(folder, TOKEN) == []
    for name, right in expected.items():
        own = f"where pipeline_id = '{origins[name]['pipeline_id']}'"
        columns = list(next(iter(right["updates"].values())))
        runs = query(folder, f"select update_id, {', '.join(columns)} from events_summary {own}")
        assert sorted(run[0] for run in runs) == sorted(right["updates"])
        for update_id, *values in runs:
            assert_row(dict(zip(columns, values, strict=True)), right["updates"][update_id], name)
        withheld = sum(event["level"] == "METRICS" for event in captured_logs()[name])
        counts = query(folder, f"select sum(event_count), sum(error_count) from error_rates {own}")
        assert counts == [(right["events"] - withheld, right["error_events"])]
        sums = "expectation_name, sum(passed_records), sum(failed_records)"
        totals = query(folder, f"select {sums} from expectation_results {own} group by 1")
        found = {rule: {"passed_records": passed, "failed_records": failed} for rule, passed, failed in totals}
        assert found == right["expectations"]


@pytest.mark.slow
def test_the_wheel_carries_the_sample_and_not_the_analysts_models(programs):
    (project,) = programs.parent.glob("lib/*/site-packages/lakeflow_monitor/project")
    assert (project / "samples/simulated_fleet.jsonl.gz").is_file()
    assert not (project / "models/custom").exists()


@pytest.mark.slow
def test_an_editable_install_uses_the_clones_project(origin, tmp_path):
    python = new_environment(tmp_path / "environment") / "python"
    succeed(python, "-m", "pip", "install", *OFFLINE, "--no-deps", "--editable", origin)
    program = "from lakeflow_monitor.preview.folder import dbt_project; print(dbt_project())"
    assert succeed(python, "-I", "-c", program, cwd=tmp_path).strip() == str(origin)


@pytest.mark.slow
def test_it_installs_from_what_the_bundle_deploys(origin, tmp_path):
    deployed = shutil.copytree(origin, tmp_path / "files", ignore=shutil.ignore_patterns("samples", "docs", ".git"))
    succeed(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--no-deps", "--wheel-dir", tmp_path, deployed)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert "lakeflow_monitor/notify/channels/slack.json" in wheel.namelist()


@pytest.mark.slow
def test_it_notifies_and_reports(programs, theirs, night, webhook, tmp_path):
    routes = tmp_path / "routes.yml"
    to = f"json://127.0.0.1:{webhook.server_port}"
    routes.write_text(yaml.safe_dump({"routes": [{"match": {"pipeline_name": "billing"}, "to": to}, {"to": f"{to}/"}]}))
    succeed(programs / "lakeflow-monitor", "notify", "--routes", routes, cwd=theirs)
    assert any("billing" in body and "password=***" in body for body in webhook.bodies)

    succeed(programs / "lakeflow-monitor", "report", "--output", tmp_path / "report.html", cwd=theirs)
    page = (tmp_path / "report.html").read_text()
    assert "billing" in carried_rows(page)["pipelines"]["pipeline"]
    assert f"{NOW:%Y-%m-%d %H:%M}" in page


def test_a_missing_extra_gives_the_pip_command(command, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("lakeflow_monitor.report")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    status, output = command("report")
    assert (status, "pip install 'lakeflow-monitor[report] @ git+" in output) == (1, True)
