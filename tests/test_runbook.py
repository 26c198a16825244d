"""The runbook covers every page, and its queries find what they promise."""

import re

from tests.cases import test_alerting, test_gateways, test_one_cause, test_partial_refreshes, test_streams
from tools import ROOT

ENTRIES = (ROOT / "docs/runbook.md").read_text().split("\n## ")[1:]
# A pipeline with the fault of each entry, by the entry's first rule.
PIPELINES = {
    "update_failed": test_streams.crash_loop,
    "outage": test_one_cause.HIT[1],
    "flapping": test_one_cause.flapping,
    "pipeline_down": test_streams.stopped_gateway,
    "stuck": test_partial_refreshes.hung_partial_refresh,
    "overdue": test_alerting.late_pipeline,
    "table_overdue": test_partial_refreshes.promised_table_stopped,
    "table_failed": test_streams.failed_flow,
    "dropped_share": test_partial_refreshes.limits_per_table,
    "lag": test_gateways.staging,
    "source_late": test_alerting.late_pipeline,
    "source_unreadable": test_alerting.late_pipeline,
}


def rules(entry):
    return re.findall(r"`(\w+)`", entry.splitlines()[0])


def test_each_rule_that_can_page_has_an_entry():
    paging = re.findall(r"^\| `(\w+)` \| [^|]*page", (ROOT / "docs/alerts.md").read_text(), re.MULTILINE)
    assert sorted(rule for entry in ENTRIES for rule in rules(entry)) == sorted(paging)


def test_each_query_gives_rows_for_a_pipeline_with_its_fault(estate):
    for entry in ENTRIES:
        query = re.search(r"```sql\n(.*?)```", entry, re.DOTALL)[1].replace(
            "<pipeline_id>", PIPELINES[rules(entry)[0]].id
        )
        assert estate.project.query(query.replace(" from ", f" from {estate.project.schema}.")), query
