"""The test with which an analyst's model waits for a table."""

import re
import shlex
from unittest import mock

import pytest
import yaml

from lakeflow_monitor.warehouse import Warehouse, WarehouseError
from tests.support.project import DuckProject
from tests.test_package import install
from tools import ROOT

pytestmark = pytest.mark.xdist_group("on call")
# The name, the hours, and the reason, where it fails. tests/on_call/morning.py has what happened.
CASES = [
    ("main.sales.orders", 6, None),
    # Neither the dry run at 11:00, nor the failed run at 11:30, nor the copy at 11:50.
    (
        "main.sales.orders",
        5.9,
        "last refreshed at 2026-03-12 06:00 UTC, and may be 5.9 h old at most. Its status is failed",
    ),
    ("sales.orders", 1, "last refreshed at 2026-03-12 06:00 UTC"),
    (" `MAIN`.`Sales`.ORDERS ", 6, None),
    ("`old orders`", 1, None),
    # Its flow completed, in the update that another failed.
    ("main.sales.items", 0.5, None),
    ("items", 24, "Several tables .*: items, main.archive.items, main.sales.items."),
    ("main.archive.items", 0.5, "last refreshed at 2026-03-12 11:00 UTC"),
    ("dev.sales.drafts", 1, None),
    ("drafts", 1, "No log has a table of this name. .*: dev.sales.drafts."),
    ("ales.orders", 24, "No log has a table of this name"),
    ("it's {{ odd }}", 24, r"^No log has a table of this name\.$"),
    ("main.shop.gold", 24, "The log shows no refresh of it. Its status is failed."),
    ("visits", 1, "One of its flows failed at 2026-03-12 11:32 UTC"),
    ("clicks", 0.5, None),
    ("clicks", 0.1, "last refreshed at 2026-03-12 11:50 UTC"),
    ("views", 3, "with a backlog of 3 h"),
    ("views", 3.2, None),
    ("main.erp.stock", 24, "No log has a table of this name"),
    ("main.erp.parts", 24, "Its snapshot has not finished"),
    ("main.shop.orders", 1, "last refreshed at 2026-03-12 03:00 UTC"),
]
SOURCES = """
sources:
  - name: sales
    schema: sales
    tables:
      - name: orders
        data_tests:
          - lakeflow_monitor.is_fresh:
              arguments: {table_name: main.sales.orders, hours: 1}
      - name: items
        data_tests:
          - lakeflow_monitor.is_fresh:
              arguments: {table_name: main.sales.items, hours: 1}
models:
  - name: parent
    data_tests:
      - lakeflow_monitor.is_fresh:
          arguments: {table_name: main.sales.orders, hours: 1}
"""
THEIR_FILES = {
    "models/custom/sales.yml": SOURCES,
    "models/custom/waits.sql": "select * from {{ source('sales', 'orders') }}",
    "models/custom/goes.sql": "select * from {{ source('sales', 'items') }}",
    "models/custom/parent.sql": "select * from sales.orders",
    "models/custom/child.sql": "select * from {{ ref('parent') }}",
}
OUTCOMES = {"waits": "skipped", "goes": "success", "parent": "success", "child": "skipped"}
TABLES = "create schema sales; create table sales.orders (id int); create table sales.items (id int)"


def reasons(project, *cases):
    with mock.patch.dict("os.environ", project.environment), Warehouse(project.arguments()) as warehouse:
        queries = [warehouse.call("test_is_fresh", model=None, table_name=name, hours=hours) for name, hours in cases]
    return [[row["reason"] for row in project.query(query)] for query in queries]


def test_it_fails_unless_that_table_was_refreshed_in_time_and_says_why(morning, parsed_once):
    for case, found in zip(CASES, reasons(morning, *(case[:2] for case in CASES)), strict=True):
        assert len(found) == bool(case[2]), (case, found)
        assert not found or re.search(case[2], found[0]), (case, found)


@pytest.mark.parametrize(
    ("as_of", "reason"),
    [
        (None, "The monitor has seen its log up to 2026-03-12 12:00 UTC"),
        ("2026-03-13T12:00:00Z", "The monitor has seen its log up to 2026-03-12 12:00 UTC"),
        ("2026-03-12T10:00:00Z", "built after lakeflow_as_of"),
    ],
)
def test_it_goes_by_the_clock_and_not_by_the_last_build(morning, parsed_once, as_of, reason):
    ((found,),) = reasons(morning.set(as_of=as_of), ("main.sales.items", 24))
    assert reason in found


def test_it_fails_without_a_monitor_and_refuses_bad_arguments(morning, parsed_once):
    morning.query("drop view table_progress")
    ((found,),) = reasons(morning, ("orders", 24))
    assert found.startswith("The monitor has not been built here")
    for case, told in ((("orders", "2h"), "hours is 2h"), (("orders", None), "needs"), (("a.b.c.d", 1), "needs")):
        with pytest.raises(WarehouseError, match=told):
            reasons(morning, case)


def test_in_a_clone_the_analysts_job_skips_their_model_and_no_alert_waits(morning, tmp_path):
    project = DuckProject(tmp_path / "clone")
    project.database.write_bytes(morning.database.read_bytes())
    project.vars = morning.vars
    project.query(TABLES)
    for name, text in THEIR_FILES.items():
        (project.folder / name).write_text(text)
    job = yaml.safe_load((ROOT / "resources/job.yml").read_text())["resources"]["jobs"]["lakeflow_custom_models"]
    (command,) = job["tasks"][0]["dbt_task"]["commands"]
    words = shlex.split(command.partition(" --threads")[0])[1:]
    run = project.dbt(*words, "--exclude", "slowest_flows", "--write-json", check=False, parse=True)
    assert OUTCOMES.items() <= run.statuses.items()
    assert sorted(status for name, status in run.statuses.items() if "is_fresh" in name) == ["fail", "fail", "pass"]

    flags = (
        "--select",
        "alerts",
        "path:models/custom",
        "--exclude",
        "slowest_flows",
        "--indirect-selection",
        "cautious",
    )
    run = project.build(*flags, check=False, parse=True)
    assert (run.statuses["alerts"], run.statuses["waits"]) == ("success", "skipped")
    assert "is_fresh" not in project.dbt("ls", "--select", "+alerts", "table_progress+", parse=True).output


def test_as_a_package_it_skips_their_model_and_can_wait_for_the_monitors_own_build(morning, tmp_path):
    project = DuckProject(tmp_path / "theirs")
    after = "-- depends_on: {{ ref('lakeflow_monitor', 'table_progress') }}\n"
    files = THEIR_FILES | {"models/custom/parent.sql": after + THEIR_FILES["models/custom/parent.sql"]}
    install(project, {"local": str(morning.folder)}, files)
    project.database.write_bytes(morning.database.read_bytes())
    project.query(TABLES)
    run = project.build("--select", "package:theirs", "table_progress", check=False, parse=True)
    assert OUTCOMES.items() <= run.statuses.items()
    order = list(run.statuses)
    assert order.index("table_progress") < next(i for i, name in enumerate(order) if "is_fresh_parent" in name)
