"""The command as pip installs it, outside the checkout, in a project that has the dbt package. No index is asked."""

import shutil
import subprocess
import sys
import sysconfig
import threading
import venv
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

from tests.report.reading import carried_rows
from tests.support.project import NOW
from tests.test_package import git
from tools import ROOT
from tools.dbt_process import copy_project

pytestmark = pytest.mark.xdist_group("command")
OFFLINE = ["--isolated", "--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]


def succeed(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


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
        if not package.name.startswith("lakeflow_monitor"):
            (packages / package.name).symlink_to(package)
    return folder / "bin"


@pytest.mark.slow
@pytest.mark.parametrize("form", ["wheel", "git"])
def test_it_notifies_and_reports(form, origin, theirs, night, webhook, tmp_path):
    programs = new_environment(tmp_path / "environment")
    pip = [programs / "python", "-m", "pip"]
    if form == "wheel":
        succeed(*pip, "wheel", *OFFLINE, "--no-deps", "--wheel-dir", tmp_path, origin)
    source = next(tmp_path.glob("*.whl")).as_uri() if form == "wheel" else f"git+file://localhost{origin}"
    succeed(*pip, "install", *OFFLINE, f"lakeflow-monitor[notify,export,report] @ {source}")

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
