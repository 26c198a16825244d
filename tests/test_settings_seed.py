"""pipeline_settings, as spreadsheets save it."""

import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from tests.collection.logs import one_run
from tools import ROOT

PLAIN = "pipeline_name,owner,expected_interval_minutes,muted_until,retired,max_dropped_share\n"
FORMS = {
    "plain": PLAIN + "orders,O'Neil,90,2026-03-31 09:30,false,0.05\n",
    "excel": "\ufeff" + (PLAIN + "orders,O'Neil,90,3/31/2026 9:30,FALSE,5%\n,,,,,\n").replace("\n", "\r\n"),
    "german": "Pipeline Name;Owner;Expected interval minutes;Muted until;Retired;Max dropped share\r\n"
    ' orders ;"O\'Neil";90,0;31.03.2026 09:30;FALSCH;0,05\r\n;;;;;\r\n',
    "titled": "Our pipelines,,,,,\n,,,,,\n" + PLAIN.upper() + "orders,O'Neil,90.0,31/03/2026 09:30:00,no,0.05\n",
}


def load(project, text):
    (project.folder / "seeds/pipeline_settings.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return project.build("--select", "+stg_lakeflow__pipeline_settings")


def test_every_form_gives_the_same_row(project):
    columns = ("pipeline_key", "owner", "expected_interval_seconds", "muted_until", "is_retired", "max_dropped_share")
    for name, text in FORMS.items():
        load(project, text)
        (row,) = project.rows("stg_lakeflow__pipeline_settings", problem=None)
        expected = ["orders", "O'Neil", 5400, datetime(2026, 3, 31, 9, 30), False, 0.05]
        assert [row[column] for column in columns] == expected, name


def test_quoted_cells_may_hold_delimiters_quotes_and_line_breaks(duck):
    load(duck, 'pipeline_name,note,owner\r\n"orders, EU","two\nlines, here","the ""A"" team; nights"\r\n')
    (row,) = duck.rows("stg_lakeflow__pipeline_settings")
    assert (row["pipeline_key"], row["owner"], row["problem"]) == ("orders, EU", 'the "A" team; nights', None)


@pytest.mark.parametrize("text", ["", PLAIN])
def test_it_may_be_empty(duck, text):
    load(duck, text)
    assert duck.rows("stg_lakeflow__pipeline_settings") == []


def test_one_without_a_header_is_a_problem_and_no_failure(duck):
    load(duck, "orders,finance\nbilling,growth\n")
    (row,) = duck.rows("stg_lakeflow__pipeline_settings")
    assert "pipeline_settings.csv, line 1: The file has no header" in row["problem"]


def test_make_build_names_a_seed_that_is_not_utf_8(duck):
    shutil.copytree(ROOT / "tools", duck.folder / "tools")
    shutil.copy(ROOT / "Makefile", duck.folder)
    (duck.folder / "seeds/pipeline_settings.csv").write_bytes("pipeline_name,owner\norders,Jürgen\n".encode("cp1252"))
    installed = Path(sys.executable).parent
    command = ["make", "build", "ADAPTER=", f"BIN={installed}", f"--old-file={installed}/lakeflow-monitor"]
    made = subprocess.run(command, cwd=duck.folder, capture_output=True, text=True)
    assert 'seeds/pipeline_settings.csv is not UTF-8. Save it again as "CSV UTF-8".' in made.stderr
    assert (made.returncode, "Traceback" in made.stdout + made.stderr) == (2, False)


def test_what_is_unclear_or_matches_nothing_is_reported_and_the_build_goes_on(duck):
    logs = [one_run(name) for name in ("orders", "date", "number", "twice")]
    rows = [
        "oders,a,,,,",
        "date,b,,3/4/2026,,",
        "number,c,1.440,,,",
        "twice,d,,,,",
        "TWICE,e,,,,",
        "orders,by name,,,,",
    ]
    (duck.folder / "seeds/pipeline_settings.csv").write_text(PLAIN + "\n".join([*rows, f"{logs[0].id},by id,,,,"]))
    duck.use({"files": duck.put_file("a.jsonl", [event for log in logs for event in log.events])})
    run = duck.build("--select", "+settings_problems")
    assert run.statuses["lakeflow_settings_are_sound"] == "warn"
    assert {row["pipeline_key"]: row["problem"].split(". ")[0] for row in duck.rows("settings_problems")} == {
        "oders": "No pipeline with this id or name has logged an event",
        "date": "muted_until is 3/4/2026, which is unclear",
        "number": "expected_interval_minutes is 1.440",
        "TWICE": "Several rows name this pipeline, and only one applies",
    }
    assert duck.rows("int_lakeflow__pipelines", pipeline_name="orders")[0]["owner"] == "by id"
