"""A simulated workspace that ends now, and ways to run the preview on it. The SDK is only ever given the stand-in."""

import gzip
import io
import json
import os
from contextlib import chdir, redirect_stderr, redirect_stdout
from datetime import UTC, datetime, timedelta
from random import Random
from unittest import mock

import duckdb

from lakeflow_monitor import preview
from lakeflow_monitor.cli import run
from tools.rest_stand_in import TOKEN
from tools.simulator.triggered import Triggered


def now():
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def simulated(name, story="steady", hours=12, every=60):
    end = now()
    return Triggered(name, Random(name), story, every).simulate(end - timedelta(hours=hours), end)


def serve(workspace, log, **spec):
    workspace.put_pipeline(log.id, {"name": log.name, **log.config, **spec}, log.events)
    return log


def served_ids(*logs):
    return sorted(event["id"] for log in logs for event in log.events if event["level"] != "METRICS")


class User:
    """Someone in a folder of their own, with nothing in their environment but what is given."""

    def __init__(self, home, environment):
        self.home, self.environment = home, environment
        self.folder = home / "lakeflow-preview"

    def run(self, *arguments):
        """Gives the command's status and all that it printed."""
        output = io.StringIO()
        with self.signed_in(), chdir(self.home), redirect_stdout(output), redirect_stderr(output):
            try:
                status = run([str(argument) for argument in arguments])
            except SystemExit as error:
                status = error.code
        return status, output.getvalue()

    def succeed(self, *arguments):
        status, output = self.run(*arguments)
        assert status == 0, output
        return output

    def fail(self, *arguments):
        """Gives the error, which must be one line."""
        status, output = self.run(*arguments)
        (line,) = output.removeprefix("Fetching...\n").splitlines()
        assert (status, TOKEN in line) == (1, False)
        return line

    def fetch(self, *arguments):
        """The preview up to its build."""
        with self.signed_in(), chdir(self.home):
            return preview.fetch(preview.parse(list(arguments)))

    def signed_in(self):
        return mock.patch.dict(os.environ, self.environment, clear=True)

    def raw_events(self):
        paths = self.folder.glob("raw/events/**/*.jsonl.gz")
        return [json.loads(line) for path in paths for line in gzip.decompress(path.read_bytes()).splitlines()]

    def query(self, sql):
        return query(self.folder, sql)


def query(folder, sql):
    with duckdb.connect(folder / "lakeflow.duckdb") as connection:
        return connection.execute(sql).fetchall()


def files_with(folder, text):
    def content(path):
        return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()

    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in content(path)]
