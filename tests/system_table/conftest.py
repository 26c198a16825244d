import csv

import pytest

from tests.support.estate import Estate
from tests.support.project import DuckProject, SparkProject

# Importing a module of cases puts them in the region.
from tests.system_table import bad_night, job_history  # noqa: F401
from tests.system_table import region as case
from tests.system_table.tables import VERDICTS, put_feed, put_inventory


@pytest.fixture(scope="session", params=["duckdb", pytest.param("spark", marks=pytest.mark.spark)])
def region(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("region")
    on_spark = request.param == "spark"
    project = SparkProject(folder, request.getfixturevalue("spark")) if on_spark else DuckProject(folder)
    rows = [{"pipeline_id": log.id, **log.settings} for logs, _ in case.FEEDS.values() for log in logs if log.settings]
    rows += case.WORKSPACE_ROWS
    with (project.folder / "seeds/pipeline_settings.csv").open("w", newline="") as seed:
        writer = csv.DictWriter(seed, sorted({name for row in rows for name in row}), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    put_inventory(project, case.ACCOUNT)
    feeds = [put_feed(project, name, case.ACCOUNT.feed(*feed)) for name, feed in case.FEEDS.items()]
    project.use(*feeds, {"table": project.put_table("published", case.also_published.events)}, slice_days=400)
    project.set(ticket_tiers=["bronze"])
    project.set(workspace_url="home.example.com", workspace_urls={"4100000002": "two.example.com/?o=4100000002"})
    flags = ("--select", *VERDICTS, "+table_progress", "+service_levels", "--exclude-resource-type", "test")
    return Estate(project, project.with_delta_only_for_state().build(*flags if on_spark else ()))
