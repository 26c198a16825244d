"""The report's queries, on both engines."""

from tests.cases.test_changes import reshaped_and_reverted
from tools import ROOT


def test_the_reports_queries_all_find_rows(estate):
    compiled = estate.project.dbt("compile", "--select", "path:analyses/report").compiled
    names = [path.stem for path in (ROOT / "analyses/report").glob("*.sql")]
    # The estate has no billing tables, and nobody has written a note.
    assert {name for name in names if not estate.project.query(compiled[name])} == {"report_costs", "report_notes"}
    assert reshaped_and_reverted.id in {
        row["pipeline_id"] for row in estate.project.query(compiled["report_table_changes"])
    }
