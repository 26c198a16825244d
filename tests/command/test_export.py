"""lakeflow-monitor export, against a receiver on loopback."""

import itertools
import socket
from datetime import UTC

import pytest
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceResponse

from lakeflow_monitor import CommandError
from lakeflow_monitor.export import signals, streams
from lakeflow_monitor.export.receiver import Receiver
from lakeflow_monitor.secrets import Secrets
from tests.command.night import LOGS, MARKUP, ORDERS, PASSWORD, TABLES, billing, early, error_ids, failed, recent
from tests.command.otlp import HANG
from tests.support.project import at
from tools.simulator.log import Log

pytestmark = pytest.mark.xdist_group("command")
KEY = "key-5f1c9a"
UPSERTED = {**TABLES, ORDERS.table: 42}


@pytest.fixture
def export(night, otlp, command, monkeypatch):
    monkeypatch.setenv("VENDOR_KEY", KEY)
    options = ["--endpoint", otlp.url, "--headers", "api-key=${VENDOR_KEY}"]
    return lambda *more: command("export", *options, *night.arguments(), *more)


def assert_all_came_once(otlp):
    assert otlp.totals("lakeflow.table.rows.upserted") == UPSERTED
    assert otlp.totals("lakeflow.errors", by="pipeline_name") == {"billing": 1, "gateway": 1300}
    assert otlp.logged("lakeflow.error", "event_id") == error_ids(*LOGS)
    assert otlp.logged("lakeflow.run", "update_id") == sorted([recent.id, failed.id])


def test_a_first_export_sends_the_state_and_the_last_hour_and_a_second_only_the_state(export, otlp):
    status, output = export()
    assert status == 0, output
    assert otlp.headers["api-key"] == KEY
    assert_all_came_once(otlp)
    assert otlp.totals("lakeflow.table.rows.deleted")[ORDERS.table] == 2
    assert otlp.totals("lakeflow.table.rows.dropped")[ORDERS.table] == 4
    assert otlp.latest("lakeflow.table.backlog.size", by="table_name") == {name: 10 * n for name, n in TABLES.items()}
    assert otlp.latest("lakeflow.pipeline.healthy").items() >= {"orders": 1, "billing": 0}.items()
    assert otlp.latest("lakeflow.pipeline.health", by="health")["failing"] == 1
    assert otlp.latest("lakeflow.pipeline.open_pages").items() >= {"orders": 0, "billing": 1}.items()
    assert otlp.latest("lakeflow.pipeline.success_age")["orders"] == 45 * 60
    phases = [
        otlp.latest(f"lakeflow.last_run.{name}")["orders"] for name in ("duration", "waiting", "setup", "running")
    ]
    assert phases == [300, 60, 30, 210]

    error, run = (record for record in otlp.logs if record["pipeline_id"] == billing.id)
    assert (error["level"], error["error_message"]) == ("ERROR", f"{MARKUP} password=***")
    assert (run["run_status"], run["duration_seconds"]) == ("FAILED", 60)
    assert error["nanos"] == run["nanos"] == at("11:21").replace(tzinfo=UTC).timestamp() * 10**9
    assert PASSWORD not in str(otlp.logs)

    otlp.requests.clear()
    assert export()[0] == 0
    assert set(otlp.requests) == {"/v1/metrics"}
    assert_all_came_once(otlp)


def test_a_receiver_that_fails_midway_loses_and_repeats_nothing(export, otlp, night, monkeypatch):
    monkeypatch.setattr(streams, "PAGE_SIZE", 420)
    # Between them these cut both streams of loads, within a page and between two.
    for accepted, refusal in ((6, 500), (1, 401)):
        counters = {"/v1/metrics": itertools.count(), "/v1/logs": itertools.count(5 if accepted > 1 else 0)}
        otlp.answer = lambda path, a=accepted, r=refusal, c=counters: r if next(c[path]) >= a else None
        status, output = export()
        assert (status, f"answered {refusal}" in output, KEY in output) == (1, True, False)
    assert 0 < len(otlp.totals("lakeflow.table.rows.upserted")) < len(UPSERTED)
    assert 0 < len(otlp.logs) < 1300
    otlp.answer = lambda path: None
    assert export()[0] == 0
    assert_all_came_once(otlp)
    assert KEY not in str(night.rows("int_lakeflow__export_positions"))


def test_late_events_a_half_finished_build_and_a_full_refresh_lose_and_repeat_nothing(export, otlp, night):
    # The first loads are still partly unsent when the next arrive.
    otlp.answer = lambda path: 500 if len(otlp.totals("lakeflow.table.rows.upserted")) and "metrics" in path else None
    assert export()[0] == 1
    otlp.answer = lambda path: None

    late = Log("late")
    update = late.start(at("11:01"))
    update.progress(at("11:02"), ORDERS, rows={"upserted": 500})
    update.state(at("11:03"), "FAILED")
    night.use(*night.vars["lakeflow_sources"], {"files": night.put_file("late.jsonl", late.events)})
    night.run("+stg_lakeflow__events")
    assert export()[0] == 0
    assert otlp.logged("lakeflow.error", "event_id") == error_ids(*LOGS, late)

    night.dbt("run", "--full-refresh")
    assert export()[0] == 0
    assert otlp.totals("lakeflow.table.rows.upserted") == UPSERTED | {ORDERS.table: 542}
    assert otlp.logged("lakeflow.error", "event_id") == error_ids(*LOGS, late)
    assert otlp.logged("lakeflow.run", "update_id") == sorted([recent.id, failed.id, update.id])


def test_each_destination_and_signal_has_its_own_position_and_start(export, otlp):
    assert export("--only", "logs")[0] == 0
    assert otlp.points == {}
    otlp.logs.clear()
    assert export("--destination", "second", "--since", "2026-03-12")[0] == 0
    assert otlp.totals("lakeflow.table.rows.upserted")[ORDERS.table] == 1042
    assert otlp.logged("lakeflow.run", "update_id") == sorted([early.id, recent.id, failed.id])
    status, output = export("--since", "2026-03-12")
    assert (status, "already starts at 2026-03-12T11:00" in output) == (1, True)


def test_records_that_the_receiver_rejects_fail_the_run_and_are_not_sent_again(export, otlp):
    content = ExportLogsServiceResponse(partial_success={"rejected_log_records": 1}).SerializeToString()
    otlp.answer = lambda path: (200, {}, content)
    status, output = export("--only", "logs")
    assert (status, f"rejected {len(otlp.requests)} of" in output) == (1, True)
    otlp.requests.clear()
    assert (export("--only", "logs")[0], otlp.requests) == (0, [])


def send_one(endpoint, timeout=0.5):
    row = {"logged_at": at("11:00").replace(tzinfo=UTC), "level": "ERROR", "body": "Lost."}
    with Receiver(Secrets(), endpoint, f"api-key={KEY}", timeout) as receiver:
        receiver.send_logs(signals.log_records([row], "lakeflow.error"))


@pytest.mark.parametrize("status", [429, 502, 503, 504])
def test_a_busy_receiver_is_tried_again(otlp, status):
    otlp.answer = lambda path: (status, {"Retry-After": 0}, b"") if len(otlp.requests) < 3 else None
    send_one(otlp.url, timeout=60)
    assert (len(otlp.requests), len(otlp.logs)) == (3, 1)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((429, {"Retry-After": 3600}, b""), "429. It is throttling"),
        ((302, {"Location": "/sign-in"}, b""), "answered 302"),
        ((200, {"Content-Type": "text/html"}, b"<p>Sign in"), "a web page"),
        (404, "pass --only"),
        (HANG, "did not answer"),
    ],
)
def test_what_is_no_acceptance_is_an_error_that_shows_no_secret(otlp, caplog, answer, words):
    otlp.answer = lambda path: answer
    with pytest.raises(CommandError, match=words) as error:
        send_one(f"{otlp.url}/{KEY}", timeout=0.5 if answer == HANG else 60)
    assert KEY not in f"{error.value}{caplog.text}"


def test_a_closed_port_is_an_error_that_shows_no_secret(caplog):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(CommandError, match="did not answer") as error:
            send_one(f"http://127.0.0.1:{unheard.getsockname()[1]}/{KEY}")
    assert KEY not in f"{error.value}{caplog.text}"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "OTEL_EXPORTER_OTLP_ENDPOINT is not set"),
        (["--endpoint", KEY], "must be an http or https address"),
        (["--endpoint", "URL/v1/logs"], "without /v1/metrics or /v1/logs"),
        (["--endpoint", "URL", "--headers", f"api-key: {KEY}"], "name=value pairs"),
    ],
)
def test_a_bad_setting_is_explained_without_its_value(command, otlp, caplog, monkeypatch, options, words):
    monkeypatch.delenv("OTEL_EXPORTER_OTLP_ENDPOINT", raising=False)
    status, output = command("export", *(option.replace("URL", otlp.url) for option in options))
    assert (status, words in output, KEY in output + caplog.text) == (1, True, False)
