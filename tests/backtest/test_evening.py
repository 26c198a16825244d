"""A backtest of one simulated evening, whose pages are worked out by hand, and a second with other settings."""

import csv
import os
import shutil
from contextlib import redirect_stdout
from io import StringIO
from types import SimpleNamespace
from unittest import mock

import pytest

from lakeflow_monitor.cli import run
from tests.cases.stories import DENIED, ago, bare_runs, fail, succeed
from tests.support.project import DuckProject
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("backtest")]

# The clock stands at 12:00 UTC, which is 17:30 on the tests' machine. Its night ends at 01:30 UTC.
mended = Log("=mended")
mended.settings = {"owner": "finance"}
succeed(mended, ago(hours=13))
fail(mended, ago(hours=11, minutes=40))
succeed(mended, ago(hours=8, minutes=40))

silent = Log("silent")
silent.settings = {"owner": "growth", "expected_interval_minutes": 60}
bare_runs(silent, [ago(hours=hours) for hours in (13, 12, 11, 10, 9)])

newcomer = Log("newcomer")
fail(newcomer, ago(hours=2, minutes=50), exceptions=DENIED)

in_maintenance = Log("in_maintenance")
succeed(in_maintenance, ago(hours=13))
fail(in_maintenance, ago(hours=6, minutes=50), exceptions=[("Error", "The table is locked.")])
succeed(in_maintenance, ago(hours=5, minutes=30))

LOGS = [mended, silent, newcomer, in_maintenance]
ROUTES = """
routes:
  - match: {owner: finance}
    to: ${NEVER_SET}
  - match: {owner: growth}
    to: []
"""


def backtest(project, *options):
    with mock.patch.dict(os.environ, project.environment), redirect_stdout(StringIO()) as printed:
        assert run(["backtest", *map(str, options), *project.arguments()]) == 0
    return [" ".join(line.split()) for line in printed.getvalue().splitlines()]


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    project = DuckProject(tmp_path_factory.mktemp("evening"))
    Fleet(LOGS, ago()).write_settings(project.folder / "seeds/pipeline_settings.csv")
    project.use({"files": project.put_file("log.jsonl", Fleet(LOGS, ago()).events)})
    project.build("--select", "+alert_history", "--exclude-resource-type", "test")
    project.query(f"""
        insert into alert_snoozes (pipeline_name, starts_at, ends_at) values
        ('in_maintenance', '{ago(hours=7)}', '{ago(hours=5)}'), ('*', null, '{ago(hours=-1)}')""")
    before = shutil.copy(project.database, project.data / "before.duckdb")
    routes, output = project.data / "routes.yml", project.data / "first.csv"
    routes.write_text(ROUTES)
    first = backtest(project, "--routes", routes, "--output", output)
    is_untouched = before.read_bytes() == project.database.read_bytes()

    # No build follows the change, and it is made in both kinds of settings.
    (project.folder / "seeds/pipeline_settings.csv").write_text("pipeline_name,owner\n=mended,billing\nsilnet,growth\n")
    project.query("create table more_settings as select 'newcomer' as pipeline_name, 'dev' as environment")
    second = backtest(project.set(settings_table="main.more_settings"), "--against", output)
    with output.open(newline="") as file:
        rows = list(csv.DictReader(file))
    return SimpleNamespace(project=project, first=first, second=second, rows=rows, is_untouched=is_untouched)


def test_each_page_opens_at_the_first_step_that_could_know_of_it_and_closes_at_the_first_after_the_mend(evening):
    pages = [
        (row["pipeline_name"], row["rule"], row["paged_at"][11:16], row["closed_at"][11:16], row["closed_because"])
        for row in evening.rows
        if row["paged_at"]
    ]
    assert pages == [
        ("'=mended", "update_failed", "01:00", "04:00", "recovered"),
        # Its last success was at 03:10, and it may take an hour and a half.
        ("silent", "overdue", "05:00", "", ""),
        ("newcomer", "update_failed", "10:00", "", ""),
    ]


def test_a_maintenance_window_applies_and_a_snooze_without_a_start_does_not(evening):
    (quiet,) = [row for row in evening.rows if row["pipeline_name"] == "in_maintenance"]
    assert (quiet["opened_at"], quiet["shown_at"]) == ("2026-03-12T06:00:00Z", "")


def test_the_file_has_the_columns_of_the_history_and_the_monitor_is_untouched(evening):
    assert list(evening.rows[0]) == [row["column_name"] for row in evening.project.query("describe alert_history")]
    assert evening.is_untouched


def test_the_summary_counts_by_owner_rule_pipeline_and_night_and_says_what_it_cannot_know(evening):
    assert "3 pages, 1 of them at night, and 0 tickets. 1 of these alerts closed, and 2 stayed open." in evening.first
    counts = ["finance 1 0", "(no owner) 1 0", "update_failed 2 0", "overdue 1 0", "silent 1 0", "2026-03-11 Wed 1"]
    assert set(counts) <= set(evening.first)
    assert any("How late the source was" in line for line in evening.first)


def test_routes_show_who_would_be_told_without_their_secrets(evening):
    told = ["route 1: ${NEVER_SET} 1 0", "route 2: nobody 1 0", "nobody: no route matches 1 0"]
    assert set(told) <= set(evening.first)


def test_a_change_of_settings_shows_what_it_removes_and_moves_and_which_line_did_not_apply(evening):
    (verdict,) = [line.partition(".csv: ")[2] for line in evening.second if line.startswith("Against")]
    assert verdict == "0 pages added, 2 removed, 1 at another time or for another owner, and 0 the same."
    assert [line for line in evening.second if line[:2] in ("- ", "~ ") and line[2].isdigit()] == [
        "- 2026-03-12 10:30 growth overdue on silent",
        "- 2026-03-12 15:30 (no owner) update_failed on newcomer (gold)",
        "~ 2026-03-12 06:30 billing update_failed on =mended (gold) was 2026-03-12 06:30, for finance",
    ]
    assert "1 setting did not apply:" in evening.second
