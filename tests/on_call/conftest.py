from copy import deepcopy
from pathlib import Path

import pytest
from dbt.adapters.factory import get_adapter
from dbt.parser.manifest import ManifestLoader

from lakeflow_monitor.cli import run
from tests.notify.monitor import Result
from tests.on_call.morning import LOGS
from tests.support.project import NOW, DuckProject
from tools.simulator.fleet import Fleet

MODELS = "+alerts alert_history +table_progress +table_lag +run_health source_status"


@pytest.fixture(scope="session")
def built_morning(tmp_path_factory):
    project, fleet = DuckProject(tmp_path_factory.mktemp("on_call")), Fleet(LOGS, NOW)
    fleet.write_settings(project.folder / "seeds/pipeline_settings.csv")
    project.use({"files": project.put_file("morning.jsonl", fleet.events)})
    project.build("--select", MODELS, "--exclude-resource-type", "test")
    return project, project.database.read_bytes()


@pytest.fixture
def morning(built_morning):
    """The one build, as it was before any test wrote to it."""
    built, database = built_morning
    project = deepcopy(built)
    Path(project.database).write_bytes(database)
    return project


@pytest.fixture
def parsed_once(morning, monkeypatch):
    def parsed(config, **_):
        get_adapter(config).set_macro_resolver(manifest)
        return manifest

    manifest = morning.manifest()
    monkeypatch.setattr(ManifestLoader, "get_full_manifest", parsed)
    for name, value in morning.environment.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def command(morning, parsed_once, capsys):
    def call(subcommand, *words, status=0):
        """dbt's flags come first, where a value of theirs could be taken for the id."""
        try:
            result = Result(run([subcommand, *morning.arguments(), *words]), *capsys.readouterr())
        except SystemExit as refusal:
            result = Result(refusal.code, *capsys.readouterr())
        assert result.status == status, result.err
        return result

    return call
