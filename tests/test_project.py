"""The dbt project as a whole: its unit tests, its descriptions, its sample and its room for analysts."""

import gzip
import json
import re

from tests.collection.logs import one_run
from tests.support.estate import Estate
from tests.support.fleet_checks import CHECKS
from tests.support.project import NOW, at
from tools import ROOT
from tools.docs_site import readable
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log, gateway_flows, seconds
from tools.simulator.sample import sample_fleet

AUDIT_TEST = "lakeflow_dropped_rows_daily_reconciles"


def test_the_demo_builds_the_sample_to_its_truth_and_documents_everything(duck, monkeypatch):
    monkeypatch.chdir(duck.folder)
    duck.target, duck.database, duck.vars = "demo", duck.folder / "demo.duckdb", {}
    run = duck.build(parse=True)
    assert run.statuses["only_a_success_ends_an_incident"] == "pass"
    fleet, estate = sample_fleet(), Estate(duck, run)
    with gzip.open(ROOT / "samples/simulated_fleet.jsonl.gz") as sample:
        assert [json.loads(line) for line in sample] == fleet.events, "Run make generated."
    for log in fleet.logs:
        for check in CHECKS:
            check(estate, log)

    duck.dbt("docs", "generate", "--static", parse=True)
    site = readable((duck.folder / "target/static_index.html").read_text())
    assert "__overview__" in site
    assert 't.include="source:lakeflow event_archive' in site
    manifest, catalog = (
        json.loads((duck.folder / f"target/{name}.json").read_text()) for name in ("manifest", "catalog")
    )
    for name, node in manifest["nodes"].items():
        if node["resource_type"] in ("model", "seed"):
            described = {column for column, about in node["columns"].items() if about["description"]}
            assert node["description"], name
            built = set(catalog["nodes"].get(name, node)["columns"])
            assert described <= built if node["name"].startswith(("int_", "stg_")) else described == built, name
    assert len(manifest["exposures"]) == 3

    offered = "".join(
        path.read_text() for folder in ("analyses", "models/custom") for path in (ROOT / folder).rglob("*.sql")
    )
    offered += (ROOT / "docs/add-a-model.md").read_text()
    public = {
        *re.findall(r"lakeflow_monitor\.(\w+)\(", offered),
        *(path.stem for path in (ROOT / "macros/operations").iterdir()),
    }
    assert [name for name in public if not manifest["macros"][f"macro.lakeflow_monitor.{name}"]["description"]] == []


def manual():
    return {path: path.read_text() for path in (ROOT / "docs").rglob("*.md")}


def test_the_manual_has_at_most_9000_words():
    assert sum(len(text.split()) for text in manual().values()) <= 9000


def test_the_manual_names_every_var_and_the_reference_every_rule():
    defaults = (ROOT / "macros/settings/setting.sql").read_text().split("{% endmacro %}")[0]
    settings = {f"lakeflow_{name}" for name in re.findall(r"'(\w+)':", defaults)}
    assert settings
    assert settings - set(re.findall(r"\w+", " ".join(manual().values()))) == set()

    rules = {path.stem.removeprefix("int_lakeflow__rule_") for path in ROOT.glob("models/alerts/rules/*.sql")}
    assert rules
    assert rules - set(re.findall(r"\*\*`(\w+)`\*\*", (ROOT / "docs/reference.md").read_text())) == set()


def test_each_link_in_the_manual_leads_to_a_file_and_its_heading():
    for page in (*manual(), ROOT / "README.md"):
        for name, anchor in re.findall(r"\]\((?!https:|#!)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings], page.name


def test_the_unit_tests_and_the_audits_own_pass_on_spark(spark_estate):
    project = spark_estate.project
    run = project.set(unit_tests=True).dbt("test", "--select", "test_type:unit", AUDIT_TEST, parse=True)
    project.set(unit_tests=False)
    assert set(run.statuses.values()) == {"pass"}
    assert len(run.statuses) - 1 == sum(path.read_text().count("    expect:") for path in ROOT.glob("models/**/*.yml"))


def test_the_manuals_models_build_and_a_broken_one_does_not_stop_the_monitor(duck):
    guide = (ROOT / "docs/add-a-model.md").read_text()
    for name, text in re.findall(r"^(?:--|#) (models/custom/\S+)\n(.*?)```", guide, re.DOTALL | re.MULTILINE):
        (duck.folder / name).write_text(text)
    broken = duck.folder / "models/custom/broken.sql"
    broken.write_text("select no_such_column from {{ ref('run_health') }}")
    run = duck.use({"files": duck.put_file("a.jsonl", one_run().events)}).build(check=False, parse=True)
    assert run.statuses["alerts"] == run.statuses["daily_cpu"] == "success"
    assert [name for name, status in run.statuses.items() if status in ("error", "fail", "skipped")] == ["broken"]

    broken.write_text("{{ ref('nothing'")
    assert duck.set(custom_models=False).run("alerts", parse=True).statuses["alerts"] == "success"


def test_no_number_in_a_var_a_setting_or_a_log_stops_the_alerts(duck):
    log, gateway = one_run(), Log("gateway", kind="INGESTION_GATEWAY")
    update = gateway.start(at("10:00")).state(at("10:00"), "RUNNING")
    for second in range(9300):
        update.heartbeat(at("10:00") + seconds(second / 10), gateway_flows("a.b.c")[1], 10**15, dropped=10**15)
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    largest = 999_999_999
    for each in (log, gateway):
        each.settings = dict.fromkeys(["expected_interval_minutes", "heartbeat_seconds", "max_lag_seconds"], largest)
    Fleet([log, gateway], NOW).write_settings(duck.folder / "seeds/pipeline_settings.csv")
    numeric = re.findall(r"'(\w+)': [0-9]", (ROOT / "macros/settings/setting.sql").read_text())
    duck.use({"files": duck.put_file("a.jsonl", log.events + gateway.events)}, max_dropped_share=1)
    duck.set(**dict.fromkeys(numeric, largest)).set(regular_share=1, expectation_margin_share=1)
    duck.set(anomaly_weeks=52, anomaly_learning_weeks=52, anomaly_sensitivity=0.1)
    duck.build("--select", "+alerts", "--exclude-resource-type", "test")
    assert [row["rule"] for row in duck.rows("alerts")] == ["update_failed"]
