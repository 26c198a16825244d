"""The report's queries, on both engines."""

from tools import ROOT


def test_the_reports_queries_all_find_rows(estate):
    compiled = estate.project.dbt("compile", "--select", "path:analyses/report").compiled
    names = [path.stem for path in (ROOT / "analyses/report").glob("*.sql")]
    # The estate has no billing tables.
    assert [name for name in names if not estate.project.query(compiled[name])] == ["report_costs"]
