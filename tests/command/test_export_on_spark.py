"""The export's SQL in ANSI mode, by both adapters. The second signs in as a job's Python task does."""

import json
import os
from collections import Counter
from unittest import mock

from tools.databricks_stand_in import databricks_on


def test_dbt_databricks_goes_on_from_where_dbt_spark_stopped(spark_estate, fleet, otlp, command):
    project = spark_estate.project
    export = ["export", "--endpoint", otlp.url, "--since", "2026-01-01", "--destination", "test"]
    otlp.answer = lambda path: 500 if otlp.logs else None
    with mock.patch.dict(os.environ, project.environment), mock.patch("lakeflow_monitor.export.signals.MAX_ITEMS", 200):
        status, output = command(*export, *project.arguments())
    assert (status, "answered 500" in output, len(otlp.logs) > 0) == (1, True, True), output

    otlp.answer = lambda path: None
    client = mock.Mock()
    client.config.host = "https://localhost"
    client.config.authenticate.return_value = {"Authorization": "Bearer unused"}
    place = ["--warehouse-id", "local", "--catalog", "hive_metastore", "--schema", project.schema]
    with databricks_on(project.spark), mock.patch("lakeflow_monitor.workspace.sign_in", return_value=client):
        status, output = command(*export, *place, "--project-dir", project.folder, "--vars", json.dumps(project.vars))
    assert status == 0, output

    upserted = otlp.totals("lakeflow.table.rows.upserted", by="pipeline_id")
    logged = Counter((record["pipeline_id"], record["event"]) for record in otlp.logs)
    for log in fleet.logs:
        updates = log.truth.updates.values()
        assert upserted.get(log.id, 0) == sum(update["total_upserted_rows"] for update in updates), log.name
        assert logged[log.id, "lakeflow.error"] == sum(event["level"] == "ERROR" for event in log.events), log.name
    runs = otlp.logged("lakeflow.run", "update_id")
    assert len(runs) >= len(set(runs)) > len(fleet.logs)
    assert len(project.rows("int_lakeflow__exported_runs")) == len(runs)
