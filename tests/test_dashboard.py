"""The bundle's dashboard and SQL alert. Their queries run on Spark; no workspace has shown them."""

import json
import re
from datetime import timedelta

import yaml

from tests.cases.test_changes import reshaped_and_reverted
from tests.cases.test_questions import got_slower
from tests.support.bundle import resources
from tests.support.project import NOW
from tools import ROOT
from tools.dashboard import FOLDER, OUTPUT, dashboard


def test_the_dashboards_json_is_current():
    assert json.loads(OUTPUT.read_text()) == dashboard(), "Run make generated."


def test_the_exposures_name_the_models_that_the_dashboard_and_the_report_read():
    exposures = yaml.safe_load((ROOT / "models/docs/exposures.yml").read_text())["exposures"]
    named = {each["name"]: {ref.split("'")[3] for ref in each["depends_on"]} for each in exposures}
    models = {path.stem for path in (ROOT / "models").rglob("*.sql")}
    for name, folder, pattern in [
        ("lakeflow_dashboard", FOLDER, r"(?:from|join) (\w+)"),
        ("lakeflow_report", ROOT / "analyses/report", r"ref\('lakeflow_monitor', '(\w+)'\)"),
    ]:
        read = {model for path in folder.glob("*.sql") for model in re.findall(pattern, path.read_text())}
        # pipeline_costs is disabled without billing, and an exposure on it would not compile.
        assert named[name] == (read & models) - {"pipeline_costs"}


def test_the_alerts_query_counts_the_open_pages(spark_estate):
    filled = resources(catalog="spark_catalog", schema=spark_estate.project.schema)
    (alert,) = filled["alerts"].values()
    rows = spark_estate.project.query(alert["query_text"])
    assert rows[0][alert["evaluation"]["source"]["name"]] == len(spark_estate.rows("alerts", severity="page")) > 0


def test_every_dashboard_query_runs_and_has_the_fields_of_its_widgets(spark_estate, spark):
    board = json.loads(OUTPUT.read_text())

    def datasets_at(moment):
        clock = f"timestamp '{moment}Z'"
        queries = {dataset["name"]: "".join(dataset["queryLines"]) for dataset in board["datasets"]}
        spark.catalog.setCurrentDatabase(spark_estate.project.schema)
        try:
            return {name: spark.sql(sql.replace("current_timestamp()", clock)) for name, sql in queries.items()}
        finally:
            spark.catalog.setCurrentDatabase("default")

    datasets = datasets_at(NOW)
    # The estate has no billing tables. test_system_tables.py runs these two with them.
    assert [name for name, rows in datasets.items() if not rows.collect()] == ["cost_totals", "costs"]
    slower = datasets["slower"].where(f"pipeline_name = '{got_slower.name}'").first()
    assert (slower.recent_minutes, slower.earlier_minutes) == (25, 10)
    assert datasets["health"].where("coverage_gaps is not null").count() == len(
        {row["pipeline_id"] for row in spark_estate.rows("monitoring_coverage")}
    )
    assert reshaped_and_reverted.name in {row.pipeline_name for row in datasets["changes"].collect()}
    # Long after the last event, only continuous updates that never ended are left of the history.
    later = {
        name: rows for name, rows in datasets_at(NOW + timedelta(days=3650)).items() if "happened_at" in rows.columns
    }
    running = spark_estate.rows("events_summary", is_continuous=True, run_end_time=None, is_abandoned=False)
    assert {name: count for name, rows in later.items() if (count := rows.count())} == {"runs": len(running)}

    for widget in (placed["widget"] for page in board["pages"] for placed in page["layout"]):
        offered = set()
        for query in (each["query"] for each in widget["queries"]):
            for field in query["fields"]:
                datasets[query["datasetName"]].selectExpr(field["expression"])
                offered.add(field["name"])
        encodings = widget["spec"]["encodings"]
        used = encodings.get("columns") or encodings.get("fields") or encodings.values()
        assert {encoding["fieldName"] for encoding in used} == offered, widget["name"]
