import json
import multiprocessing
import shutil
import socket
import subprocess
import time
from urllib.parse import urlsplit

import pytest
import requests

from tests.notify.monitor import STAGED_LOG, Command, StagedMonitor
from tests.notify.receivers import TEAMS_HOST, Services, free_port
from tests.support.project import DuckProject

SERVICE_HOSTS = {"hooks.slack.com", "events.pagerduty.com", "events.eu.pagerduty.com", "discord.com", TEAMS_HOST}


@pytest.fixture
def own_ports(monkeypatch):
    """Only these ports of 127.0.0.1 can be reached. Any other attempt is stopped, and fails the test."""
    ports, strays = set(), multiprocessing.RawValue("i")

    def guard(function, address_in):
        def guarded(*arguments, **options):
            host, port = address_in(arguments)[:2]
            if host != "127.0.0.1" or port not in ports:
                strays.value += 1
                raise OSError(f"{host}:{port} is not a receiver of this test.")
            return function(*arguments, **options)

        return guarded

    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(socket, "getfqdn", lambda name="": "localhost")
    monkeypatch.setattr(socket, "getaddrinfo", guard(socket.getaddrinfo, lambda arguments: arguments))
    for name in ("connect", "connect_ex"):
        monkeypatch.setattr(socket.socket, name, guard(getattr(socket.socket, name), lambda each: each[1]))
    yield ports
    assert strays.value == 0


@pytest.fixture
def services(own_ports, monkeypatch):
    services = Services(own_ports)
    send = requests.adapters.HTTPAdapter.send

    def send_to_loopback(adapter, request, **options):
        if urlsplit(request.url).hostname in SERVICE_HOSTS:
            request.url = f"http://127.0.0.1:{services.http.server_port}{request.path_url}"
        return send(adapter, request, **options)

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", send_to_loopback)
    yield services
    services.close()
    assert services.refused == []


@pytest.fixture(scope="session")
def ledger_project(tmp_path_factory):
    project = DuckProject(tmp_path_factory.mktemp("notify"))
    project.query(STAGED_LOG)
    # On the wall clock, so that the view of notes holds no test's time.
    project.set(as_of=None).run(
        "int_lakeflow__notifications", "alert_snoozes", "alert_notes", "int_lakeflow__open_notes"
    )
    return project


@pytest.fixture
def monitor(ledger_project):
    return StagedMonitor(ledger_project)


@pytest.fixture
def notify(ledger_project, services, tmp_path, monkeypatch, capsys, caplog):
    caplog.set_level(1)
    return Command(ledger_project, services, tmp_path, monkeypatch, capsys, caplog)


class Alertmanager:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"

    def firing(self):
        return requests.get(f"{self.url}/api/v2/alerts", timeout=30).json()

    def summary(self):
        labels = [alert["labels"] for alert in self.firing()]
        return sorted((each["alertname"], each.get("pipeline_name", ""), each["severity"]) for each in labels)


@pytest.fixture
def alertmanager(services, own_ports, tmp_path):
    """The real one, which passes its notifications on to the inbox "webhook alertmanager"."""
    program = shutil.which("prometheus-alertmanager") or shutil.which("alertmanager")
    if not program:
        pytest.skip("Install prometheus-alertmanager.")
    hook = services.address("webhook alertmanager").replace("json:", "http:")
    route = {"receiver": "hook", "group_by": ["..."], "group_wait": "0s", "group_interval": "100ms"}
    route["routes"] = [{"matchers": ['owner="forgetful"'], "repeat_interval": "1s"}]
    config = tmp_path / "alertmanager.yml"
    config.write_text(json.dumps({"route": route, "receivers": [{"name": "hook", "webhook_configs": [{"url": hook}]}]}))
    own_ports.add(port := free_port())
    flags = [f"--config.file={config}", f"--storage.path={tmp_path}/alertmanager", "--cluster.listen-address="]
    with subprocess.Popen([program, *flags, f"--web.listen-address=127.0.0.1:{port}", "--log.level=error"]) as process:
        try:
            server = Alertmanager(port)
            while process.poll() is None:
                try:
                    server.firing()
                    break
                except requests.ConnectionError:
                    time.sleep(0.05)
            yield server
        finally:
            process.kill()
