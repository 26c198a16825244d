"""The queries under "What to do" in docs/get-paged.md find what they promise."""

import re

import pytest

from tools import ROOT

ENTRIES = (ROOT / "docs/get-paged.md").read_text().split("\n### ")[1:]


def rules(entry):
    return re.findall(r"`(\w+)`", entry.splitlines()[0])


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: rules(entry)[0])
def test_a_query_gives_rows_for_a_page_of_its_rules(estate, entry):
    project = estate.project
    query = re.search(r"```sql\n(.*?)```", entry, re.DOTALL)[1].replace(" from ", f" from {project.schema}.")
    if "<pipeline_id>" not in query:
        assert project.query(query)
        return
    for rule in rules(entry):
        pages = project.rows("alerts", rule=rule, severity="page")
        assert any(project.query(query.replace("<pipeline_id>", page["pipeline_id"])) for page in pages), rule
