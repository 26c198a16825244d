"""On Databricks the inbox is one lasting table, which builds take in turn."""

import re

from tests.collection.logs import add, ids, log_with
from tests.support.databricks import DatabricksProject

INBOX = "int_lakeflow__inbox"
# Collection, and one of each way in which the rest is stored.
EACH_KIND = (
    "--select",
    "+stg_lakeflow__events",
    "+stg_lakeflow__error_categories",
    "stg_lakeflow__lineage_reading",
    "source_status",
)


def test_a_later_build_drops_no_table_and_one_that_loses_the_inbox_to_another_loses_no_event(tmp_path, spark):
    project, log = DatabricksProject(tmp_path, spark), log_with("orders", "10:00")
    project.use({"table": project.put_table("log", log.events)}).build(*EACH_KIND, "--exclude-resource-type", "test")
    (before,) = project.rows("source_status")
    add(log, "11:00")
    project.put_table("log", log.events)

    def take_the_inbox(sql):
        if re.search(r"insert into \S+event_archive", sql):
            project.query(f"update {project.schema}.{INBOX} set invocation_id = 'another', event_id = 'theirs'")

    assert "Another build has begun to collect" in project.collect(check=False, before_statement=take_the_inbox).output
    assert (project.event_ids(), project.rows("source_status")) == ([log.events[0]["id"]], [before])

    run = project.build(*EACH_KIND, "--exclude-resource-type", "test")
    assert (project.event_ids(), project.rows(INBOX)) == (ids(log), [])
    assert [sql for sql in run.statements if re.search(r"(?i)\b(drop table|create table|rename to)\b", sql)] == []
