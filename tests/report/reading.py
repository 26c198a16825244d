"""Writes a report, and reads it without a browser."""

import gzip
import json
import os
import re
from base64 import b64decode
from unittest import mock

from lakeflow_monitor.cli import run


def write_report(project, path, database=None):
    """Runs the command in this process, and gives its status."""
    environment = project.environment | ({"LAKEFLOW_DUCKDB_PATH": str(database)} if database else {})
    with mock.patch.dict(os.environ, environment):
        return run(["report", "--output", str(path), *project.arguments()])


def carried_rows(html):
    """The values that a page holds, by query and column."""
    return json.loads(gzip.decompress(b64decode(re.search('<script id="rows"[^>]*>([^<]*)', html)[1])))
