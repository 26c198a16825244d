"""The dbt project as a whole: its tests, its descriptions, its sample and its room for analysts."""

import gzip
import json
import re

import pytest

from tests.collection.logs import one_run
from tests.support.compare import documented_models
from tests.support.estate import Estate
from tests.support.fleet_checks import CHECKS
from tests.support.project import at
from tools import ROOT
from tools.simulator.sample import sample_fleet


def test_the_demo_builds_the_sample_to_its_truth_and_documents_everything(duck, monkeypatch):
    monkeypatch.chdir(duck.folder)
    duck.target, duck.database, duck.vars = "demo", duck.folder / "demo.duckdb", {}
    run = duck.build(parse=True)
    assert run.statuses["only_a_good_update_ends_an_incident"] == "pass"
    fleet, estate = sample_fleet(), Estate(duck, run)
    with gzip.open(ROOT / "samples/simulated_fleet.jsonl.gz") as sample:
        assert [json.loads(line) for line in sample] == fleet.events, "Run make generated."
    for log in fleet.logs:
        for check in CHECKS:
            check(estate, log)

    duck.dbt("docs", "generate", "--static", parse=True)
    assert "__overview__" in (duck.folder / "target/static_index.html").read_text()
    manifest, catalog = (
        json.loads((duck.folder / f"target/{name}.json").read_text()) for name in ("manifest", "catalog")
    )
    for name, node in manifest["nodes"].items():
        if node["resource_type"] in ("model", "seed"):
            described = {column for column, about in node["columns"].items() if about["description"]}
            assert node["description"], name
            assert described == set(catalog["nodes"].get(name, node)["columns"]), name
    assert len(manifest["exposures"]) == 3

    offered = "".join(
        path.read_text() for folder in ("analyses", "models/custom") for path in (ROOT / folder).rglob("*.sql")
    )
    offered += (ROOT / "docs/adding-a-model.md").read_text()
    public = {
        *re.findall(r"lakeflow_monitor\.(\w+)\(", offered),
        *(path.stem for path in (ROOT / "macros/operations").iterdir()),
    }
    assert [name for name in public if not manifest["macros"][f"macro.lakeflow_monitor.{name}"]["description"]] == []


def test_the_manual_names_every_public_model_var_and_alert_rule():
    models = [model["name"] for model in documented_models() if not model["name"].startswith(("int_", "stg_"))]
    defaults = (ROOT / "macros/settings/setting.sql").read_text().split("{% endmacro %}")[0]
    settings = [f"lakeflow_{name}" for name in re.findall(r"'(\w+)':", defaults)]
    alerts = "".join(path.read_text() for path in (ROOT / "models/alerts").glob("*.sql"))
    rules = [rule for line in re.findall(r"rule=(.*)", alerts) for rule in re.findall(r"'(\w*[a-z])'", line)]
    for page, names in (("models", models), ("settings", settings), ("alerts", rules)):
        text = (ROOT / f"docs/{page}.md").read_text()
        assert names
        assert [name for name in names if f"`{name}`" not in text] == [], page


def test_the_unit_tests_pass_on_spark(spark_estate):
    project = spark_estate.project
    run = project.set(unit_tests=True).dbt("test", "--select", "test_type:unit", parse=True)
    project.set(unit_tests=False)
    assert list(run.statuses.values()) == ["pass"] * 6


def test_the_data_tests_fail_when_a_figure_is_damaged(duck):
    log = one_run()
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    duck.use({"files": duck.put_file("a.jsonl", log.events)}).build()
    duck.query("""
        insert into event_archive select * from event_archive limit 1;
        update int_lakeflow__update_history set ended_at = started_at - interval 1 second;
        update error_rates set failure_rate = 2, updates_failed = 0;
        update table_progress set rows_upserted = 11""")
    run = duck.dbt("test", "--selector", "audit", check=False)
    assert sorted(name.removeprefix("lakeflow_") for name, status in run.statuses.items() if status == "fail") == [
        "error_rates_holds",
        "event_archive_holds",
        "events_reconcile",
        "events_summary_holds",
        "failures_reconcile",
        "hourly_rows_reconcile",
        "rows_reconcile",
    ]


def test_only_the_pager_selector_fails_while_a_page_is_open(duck):
    log = one_run()
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    duck.use({"files": duck.put_file("a.jsonl", log.events)}).build("--select", "fqn:*")
    assert duck.dbt("test", "--selector", "pager", check=False).statuses == {"lakeflow_no_page_is_open": "fail"}
    log.start(at("11:30")).state(at("11:31"), "COMPLETED")
    duck.put_file("a.jsonl", log.events)
    duck.build()
    assert duck.dbt("test", "--selector", "pager").statuses == {"lakeflow_no_page_is_open": "pass"}


@pytest.mark.parametrize(
    ("sql", "settings"),
    [("select no_such_column from {{ ref('run_health') }}", {}), ("{{ ref('nothing'", {"custom_models": False})],
)
def test_a_broken_custom_model_does_not_stop_the_monitor(duck, sql, settings):
    (duck.folder / "models/custom/broken.sql").write_text(sql)
    run = duck.use({"files": duck.put_file("a.jsonl", one_run().events)}, **settings).build(check=False, parse=True)
    assert run.statuses["alerts"] == "success"
    assert [name for name, status in run.statuses.items() if status in ("error", "skipped")] == (
        [] if settings else ["broken"]
    )
