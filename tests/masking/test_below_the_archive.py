"""Whole builds: what a log quotes is in the archive, and in nothing that is made from it."""

import os
import re
from unittest import mock

import yaml

from lakeflow_monitor.cli import run
from tests.command.otlp import OtlpServer
from tests.masking import catalogues
from tests.masking.forms import FAILED_EXPECTATION, HARMLESS, ROW_VALUES, SECRETS, logged, masked
from tests.notify.receivers import Services
from tests.report.reading import carried_rows, write_report
from tests.support.compare import EVERY_MODEL
from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.log import Flow, Log, minutes

ORDERS = Flow("orders", "main.shop.orders")
FORMS = ROW_VALUES + SECRETS + HARMLESS
PRIVATE = re.compile(f"(?i:s3cret)|5ec2e75ec2e7|Zed|Hara|{catalogues.ROW_MARKER}")
ARCHIVE = ["all_pipelines_event_log", "event_archive"]
SECRET = "Sent to https://api.example/x?key=«s3cret»"


def quoting_errors():
    return [error for name in catalogues.ROW_DATA for error in catalogues.errors(name) if error.has_row_data]


@scenario
def leaking(log):
    update = log.start(at("10:00"))
    update.progress(at("10:01"), ORDERS, "FAILED", exceptions=[("Failed", logged(FAILED_EXPECTATION))])
    for text in map(logged, FORMS):
        update.emit(at("10:01"), "cluster", level="ERROR", message=text, exceptions=[("Outer", text), ("Inner", text)])
    for error in quoting_errors():
        update.emit(at("10:01:30"), "cluster", level="ERROR", exceptions=[("Listed", error.message)])
    update.state(at("10:02"), "FAILED")

    log.emit(at("09:00"), "deprecation", {"message": logged(SECRET)}, level="WARN", message=logged(SECRET))
    update = log.start(at("09:10"))
    update.emit(at("09:11"), "cluster", level="ERROR", exceptions=[(logged(SECRET), "[password:s3cret] was refused")])
    update.emit(at("09:11"), "cluster", level="ERROR", exceptions=[(logged(SECRET), None)])
    update.state(at("09:12"), "CANCELED", cancellation_cause=logged(SECRET))


def test_each_text_of_an_event_is_masked(estate):
    found = estate.pick("error_events", leaking, "message error_message", event_at=at("10:01"), event_type="cluster")
    assert sorted(found) == sorted((masked(form),) * 2 for form in FORMS)
    assert estate.one("deprecations", leaking, "deprecation message") == (masked(SECRET),) * 2


def test_a_failed_expectation_pages_with_its_flow_and_rule_and_without_its_rows(estate):
    assert masked(FAILED_EXPECTATION) in estate.one("alerts", leaking, "reason", severity="page")


def test_only_the_archive_holds_a_secret_or_a_row_value(estate):
    holders = [model for model in EVERY_MODEL if PRIVATE.search(str(estate.rows(model)))]
    assert sorted(holders) == ARCHIVE


def test_no_table_message_export_or_report_holds_one(duck, tmp_path):
    errors = {error.name: error.message for error in quoting_errors()} | {"has_mail": logged(FAILED_EXPECTATION)}
    events = list(leaking.events)
    for number, (name, text) in enumerate(errors.items()):
        # Far apart, so that they are no outage. Each fails again within the hour that is exported.
        log = Log(f"pipeline {number}")
        for time in (at("09:00") - minutes(90 * number), at("11:30")):
            update = log.start(time)
            update.progress(time + minutes(1), ORDERS, "FAILED", message=text, exceptions=[(name, text)])
            update.state(time + minutes(2), "FAILED", [(name, text)])
        events += log.events
    duck.use({"files": duck.put_file("log.jsonl", events)}).build("--exclude-resource-type", "test")

    services, routes = Services(set()), tmp_path / "routes.yml"
    routes.write_text(yaml.safe_dump({"routes": [{"to": services.address("webhook")}]}))
    try:
        with mock.patch.dict(os.environ, duck.environment), OtlpServer() as otlp:
            assert run(["notify", "--routes", str(routes), *duck.arguments()]) == 0
            assert run(["export", "--endpoint", otlp.url, *duck.arguments()]) == 0
    finally:
        services.close()
    assert write_report(duck, tmp_path / "report.html") == 0
    page = (tmp_path / "report.html").read_text()

    outputs = {"messages": services.inboxes["webhook"], "export": otlp.logs, "report": carried_rows(page)}
    outputs |= {name: duck.rows(name) for name in duck.relations()}
    assert sorted(name for name, output in outputs.items() if PRIVATE.search(str(output))) == ARCHIVE
    for output in ("export", "report", "alerts"):
        assert [name for name in errors if name not in str(outputs[output])] == [], output
    assert "***" in str(outputs["messages"])


def test_the_error_of_a_source_is_masked(duck):
    path = duck.data / "password=s3cret;.parquet"
    duck.query(f"copy (select 1 as id) to '{path}'; create view broken as from '{path}'")
    path.write_text("No Parquet, whatever its name.")
    sound = {"files": duck.put_file("log.jsonl", leaking.events[:1])}
    duck.use(sound, {"table": "main.broken"}, {"files": str(path), "name": "file"}).collect()
    sources = duck.rows("source_status", status="unreadable")
    assert ["password=***" in source["reason"] for source in sources] == [True, True]
    assert "s3cret" not in str([sources, duck.rows("int_lakeflow__collection_state", source_name="main.broken")])
