"""${NAME} from the environment, and through the real Databricks SDK from a stand-in for the secrets API."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

import pytest
import yaml

from lakeflow_monitor import CommandError
from lakeflow_monitor.secrets import Secrets
from lakeflow_monitor.workspace import dbt_options_for, sign_in


class SecretsApi(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        value = self.server.scope.get(query.get("key")) if query.get("scope") == "monitor" else None
        found = address.path == "/api/2.0/secrets/get" and value is not None
        missing = {"error_code": "RESOURCE_DOES_NOT_EXIST", "message": "No such secret."}
        self.send_response(200 if found else 404)
        self.end_headers()
        self.wfile.write(
            json.dumps({"value": base64.b64encode(value.encode()).decode()} if found else missing).encode()
        )

    def log_message(self, *_):
        pass


@pytest.fixture
def scope(monkeypatch):
    """The contents of the scope `monitor`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), SecretsApi) as server:
        server.scope = {}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("DATABRICKS_HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("DATABRICKS_TOKEN", "unused")
        monkeypatch.setenv("DATABRICKS_AUTH_TYPE", "pat")
        sign_in.cache_clear()
        yield server.scope
        sign_in.cache_clear()
        server.shutdown()


def test_a_value_is_taken_as_it_is(monkeypatch):
    monkeypatch.setenv("FIRST", "a\\1${SECOND}\n")
    assert Secrets().resolve("$x/${FIRST}/${FIRST}") == "$x/a\\1${SECOND}/a\\1${SECOND}"


@pytest.mark.parametrize(("reference", "words"), [("${NEVER_SET}", "NEVER_SET is not set"), ("${A B}", "malformed")])
def test_an_error_shows_nothing_of_the_text_around_a_reference(reference, words):
    with pytest.raises(CommandError, match=words) as error:
        Secrets().resolve(f"hunter2@{reference}")
    assert "hunter2" not in str(error.value)


def test_a_scope_takes_the_place_of_the_environment(scope, monkeypatch):
    monkeypatch.setenv("HOOK", "from the environment")
    with pytest.raises(CommandError, match="databricks secrets put-secret monitor HOOK"):
        Secrets("monitor").resolve("${HOOK}")
    scope["HOOK"] = "from the scope"
    assert Secrets("monitor").resolve("${HOOK}") == "from the scope"


def test_inside_a_job_a_missing_secret_gets_the_same_advice():
    class IllegalArgumentException(Exception):
        pass

    client = mock.Mock()
    client.dbutils.secrets.get.side_effect = IllegalArgumentException(
        "No such key\n\nJVM stacktrace:\n\tat a.B(B.java)"
    )
    with mock.patch("lakeflow_monitor.workspace.sign_in", return_value=client), pytest.raises(CommandError) as error:
        Secrets("monitor").resolve("${HOOK}")
    assert "No such key\nStore it with `databricks secrets put-secret monitor HOOK`" in str(error.value)


@pytest.mark.parametrize(("workspace_id", "routing"), [("4100000001", "?o=4100000001"), ("none", ""), ("", "")])
def test_the_warehouses_path_names_the_workspace_where_the_sdk_knows_it(scope, monkeypatch, workspace_id, routing):
    monkeypatch.setenv("DATABRICKS_WORKSPACE_ID", workspace_id)
    with dbt_options_for("abc", "c", "s") as options:
        profiles = yaml.safe_load(Path(options[options.index("--profiles-dir") + 1], "profiles.yml").read_text())
    assert profiles["lakeflow_monitor"]["outputs"]["databricks"]["http_path"] == f"/sql/1.0/warehouses/abc{routing}"


@pytest.mark.xdist_group("command")
def test_export_finds_its_endpoint_and_headers_in_a_scope(scope, night, otlp, command):
    scope.update(OTEL_EXPORTER_OTLP_ENDPOINT=otlp.url, OTEL_EXPORTER_OTLP_HEADERS="Authorization=Basic%20YTpi==,x=1")
    status, output = command("export", "--only", "logs", "--secret-scope", "monitor", *night.arguments())
    assert status == 0, output
    assert (otlp.headers["Authorization"], otlp.headers["x"]) == ("Basic YTpi==", "1")
