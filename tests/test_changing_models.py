"""What someone does to the models with plain dbt in mind."""

import re

import yaml

from tests.collection.logs import one_run
from tests.support.project import INCREMENTAL, at
from tools import ROOT
from tools.simulator.log import Flow


def replace(path, old, new):
    assert old in path.read_text(), path
    path.write_text(path.read_text().replace(old, new, 1))


def add_the_manuals_field(folder):
    """Applies each diff in docs/maintaining.md, whose added lines follow one line of context. Gives the files."""
    diffs = re.findall(r"```diff\n--- (\S+)\n(.*?)```", (ROOT / "docs/maintaining.md").read_text(), re.DOTALL)
    for name, diff in diffs:
        for context, added in re.findall(r"^ (.*\n)((?:\+.*\n)+)", diff, re.MULTILINE):
            replace(folder / name, context, context + re.sub(r"(?m)^\+", "", added))
    return [name for name, _ in diffs]


def test_a_new_field_a_new_column_order_and_ordinary_config_need_no_full_refresh(project):
    log = one_run()
    project.use({"files": f"{project.data}/*.jsonl"}).put_file("a.jsonl", log.events)
    project.dbt(*INCREMENTAL)

    assert len(add_the_manuals_field(project.folder)) == 6
    for rollup in ("flow_hours", "flow_facts"):
        path = project.folder / f"models/intermediate/rollups/int_lakeflow__{rollup}.sql"
        swapped, count = re.subn(r"(.* as rows_upserted,\n)(.* as rows_deleted,\n)", r"\2\1", path.read_text())
        assert count == 1
        path.write_text(swapped)
    if project.target == "duckdb":
        settings = yaml.safe_load((project.folder / "dbt_project.yml").read_text())
        ours = settings["models"]["lakeflow_monitor"]
        ours["archive"] = ours["staging"] = {"+persist_docs": {"columns": True}}
        (project.folder / "dbt_project.yml").write_text(yaml.safe_dump(settings))

    update = log.start(at("10:30"))
    update.progress(at("10:31"), Flow("orders", "orders"), rows={"upserted": 4}, metrics={"executor_cpu_time_ms": 2500})
    project.put_file("a.jsonl", log.events)
    project.run("+flow_runs", parse=True)
    runs = sorted((row["rows_upserted"], row["rows_deleted"], row["cpu_seconds"]) for row in project.rows("flow_runs"))
    assert runs == [(4, None, 2.5), (10, None, None)]
    if project.target == "duckdb":
        described = project.query(
            "select table_name from duckdb_columns() where column_name = 'event_id' and comment != ''"
        )
        assert sorted(row["table_name"] for row in described) == ["event_archive", "stg_lakeflow__events"]
