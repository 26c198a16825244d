"""The queries under "What to do" in docs/get-paged.md find what they promise."""

import re

import pytest

# Importing these puts their faults in the estate.
from tests.cases import test_alerting, test_gateways, test_one_cause, test_partial_refreshes, test_streams  # noqa: F401
from tools import ROOT

ENTRIES = (ROOT / "docs/get-paged.md").read_text().split("\n### ")[1:]


def rules(entry):
    return re.findall(r"`(\w+)`", entry.splitlines()[0])


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: rules(entry)[0])
def test_a_query_gives_rows_for_a_page_of_its_rules(estate, entry):
    project = estate.project
    query = re.search(r"```sql\n(.*?)```", entry, re.DOTALL)[1].replace(" from ", f" from {project.schema}.")
    pages = [page for rule in rules(entry) for page in estate.rows("alerts", rule=rule, severity="page")]
    ids = [page["pipeline_id"] for page in pages] if "<pipeline_id>" in query else [""]
    assert any(project.query(query.replace("<pipeline_id>", pipeline_id)) for pipeline_id in ids)
