"""The bundle has never been deployed. These are the checks that need no workspace."""

import json
from unittest import mock

import pytest
import regex
import yaml
from jsonschema import Draft202012Validator

from tests.support.bundle import bundle_files, resources
from tests.support.shared import require_shared
from tools.dashboard import OUTPUT, dashboard


@pytest.fixture(scope="module")
def problems():
    path = require_shared("reference/bundle-schema.json", "`databricks bundle schema` prints it.")
    validator = Draft202012Validator(json.loads(path.read_text()))

    def validate(document):
        # The schema's patterns use \p{L}, which Python's own module lacks.
        with mock.patch("jsonschema._keywords.re", regex):
            return [error.message for error in validator.iter_errors(document)]

    return validate


@pytest.mark.parametrize("path", bundle_files(), ids=lambda path: path.name)
def test_each_file_fits_the_bundle_schema(problems, path):
    assert problems(yaml.safe_load(path.read_text())) == []


def test_so_do_the_resources_once_their_variables_are_filled_in(problems):
    filled = resources(warehouse_id="w")
    assert problems({"resources": filled}) == []
    filled["jobs"]["lakeflow_monitor"]["max_concurent_runs"] = 1
    assert problems({"resources": filled}) != []


def test_the_dashboards_json_is_current():
    assert json.loads(OUTPUT.read_text()) == dashboard(), "Run make generated."


def test_the_alerts_query_counts_the_open_pages(spark_estate):
    filled = resources(warehouse_id="w", catalog="spark_catalog", schema=spark_estate.project.schema)
    (alert,) = filled["alerts"].values()
    rows = spark_estate.project.query(alert["query_text"])
    assert rows[0][alert["evaluation"]["source"]["name"]] == len(spark_estate.rows("alerts", severity="page")) > 0


def test_every_dashboard_query_runs_and_has_the_fields_of_its_widgets(spark_estate, spark):
    board = json.loads(OUTPUT.read_text())
    spark.catalog.setCurrentDatabase(spark_estate.project.schema)
    try:
        datasets = {dataset["name"]: spark.sql("".join(dataset["queryLines"])) for dataset in board["datasets"]}
    finally:
        spark.catalog.setCurrentDatabase("default")
    assert [name for name, rows in datasets.items() if not rows.collect()] == []

    for widget in (placed["widget"] for page in board["pages"] for placed in page["layout"]):
        offered = set()
        for query in (each["query"] for each in widget["queries"]):
            for field in query["fields"]:
                datasets[query["datasetName"]].selectExpr(field["expression"])
                offered.add(field["name"])
        encodings = widget["spec"]["encodings"]
        used = encodings.get("columns") or encodings.get("fields") or encodings.values()
        assert {encoding["fieldName"] for encoding in used} == offered, widget["name"]
