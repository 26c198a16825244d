import os
import shutil
from unittest import mock

import pytest

from lakeflow_monitor.cli import run
from tests.command.night import LOGS
from tests.command.otlp import OtlpServer
from tests.support.project import DuckProject


@pytest.fixture(scope="session")
def night_build(tmp_path_factory):
    project = DuckProject(tmp_path_factory.mktemp("night"))
    project.use({"files": project.put_file("night.jsonl", [event for log in LOGS for event in log.events])})
    project.build("--exclude-resource-type", "test")
    shutil.copy(project.database, project.data / "as_built.duckdb")
    return project, dict(project.vars)


@pytest.fixture
def night(night_build):
    """The project, with its database as the one build left it."""
    project, variables = night_build
    project.vars = dict(variables)
    shutil.copy(project.data / "as_built.duckdb", project.database)
    with mock.patch.dict(os.environ, project.environment):
        yield project


@pytest.fixture
def command(capsys):
    """Runs the command in this process, and gives its status and all that it printed."""

    def run_command(*arguments):
        status = run([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run_command


@pytest.fixture
def otlp():
    with OtlpServer() as server:
        yield server
    assert server.violations == []
