"""dbt 2. It cannot be installed beside dbt 1, so LAKEFLOW_DBT_2 names its program."""

import json
import os
import re
import shutil
import subprocess

import pytest
import yaml

from tests.collection.logs import ids, one_run
from tests.support.compare import PUBLIC_MODELS, assert_same
from tests.support.project import DuckProject, at
from tests.test_package import THEIR_FILES
from tools import ROOT

PROGRAM = os.environ.get("LAKEFLOW_DBT_2")
needs_dbt_2 = pytest.mark.skipif(not PROGRAM, reason="Set LAKEFLOW_DBT_2 to the path of a dbt 2 that can open DuckDB.")
# What dbt 1 accepts and dbt 2 does not: the files, the pattern, and the fix.
BREAKS = [
    ("models/**/*.py", r"materialized=.(?!table|incremental)", "A Python model must be a table, or incremental."),
    ("macros/**/*.sql", r"dbt\.materialization_\w+_duckdb", "dbt 2 has no such materialization."),
    ("m*/**/*.sql", r"\| *unique\((?!\w+=|\))", "Name the filter's arguments."),
    ("m*/**/*.sql", r"\| *sum\(\s*['a]", "Write map(attribute=...) | sum."),
    ("tests/data/**/*.sql", r"{%-? *test ", "Keep a generic test in macros/."),
]


@pytest.mark.parametrize(("files", "pattern", "fix"), BREAKS)
def test_no_file_has_a_known_kind_of_break(files, pattern, fix):
    paths = list(ROOT.glob(files))
    assert paths
    assert [path.name for path in paths if re.search(pattern, path.read_text())] == [], fix


def dbt_2(folder, *command):
    quiet = {"DBT_DISABLE_VERSION_CHECK": "true", "DBT_SEND_ANONYMOUS_USAGE_STATS": "false"}
    arguments = [PROGRAM, *command, "--profiles-dir", "profiles"]
    done = subprocess.run(arguments, cwd=folder, env=os.environ | quiet, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@needs_dbt_2
def test_a_project_that_installs_the_package_parses_and_with_its_own_seeds_builds(duck, tmp_path):
    log = one_run()
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    sources = [{"files": duck.put_file("a.jsonl", log.events)}, {"files": str(duck.data / "download.csv")}]
    (duck.data / "download.csv").write_text("id,timestamp,origin\n")
    theirs = tmp_path / "theirs"
    files = {
        "dbt_project.yml": {"name": "theirs", "profile": "theirs", "vars": {"lakeflow_sources": sources}},
        "packages.yml": {"packages": [{"local": str(duck.folder)}]},
        "profiles/profiles.yml": {
            "theirs": {"target": "dev", "outputs": {"dev": {"type": "duckdb", "path": str(duck.database)}}}
        },
    }
    for folder in ("models", "profiles", "seeds"):
        (theirs / folder).mkdir(parents=True)
    for name, content in files.items():
        (theirs / name).write_text(yaml.safe_dump(content))
    (theirs / "models/their_rule.sql").write_text(THEIR_FILES["models/their_rule.sql"])
    dbt_2(theirs, "deps")
    dbt_2(theirs, "parse")

    # On DuckDB, 2.0.0rc196 looks for any package's seed under a doubled path, so the project has to bring its own.
    (theirs / "seeds/pipeline_settings.csv").write_text("pipeline_name,owner,tier\norders,our team,\n")
    shutil.copy(ROOT / "seeds/error_categories.csv", theirs / "seeds")
    without_ours = {"seeds": {"lakeflow_monitor": {"+enabled": False}}}
    (theirs / "dbt_project.yml").write_text(yaml.safe_dump(files["dbt_project.yml"] | without_ours))
    duck.set(toptier=0, extra_alerts=["their_rule"])
    assert "Did you mean lakeflow_top_tier?" in dbt_2(theirs, "build", "--vars", json.dumps(duck.vars))
    assert duck.event_ids() == ids(log)
    found = sorted((row["rule"], row["owner"], row["tier"]) for row in duck.rows("alerts", pipeline_name="orders"))
    assert found == [("theirs", "our team", None), ("update_failed", "our team", None)]
    (refused,) = duck.rows("source_status", status="unreadable")
    assert "On dbt 2, a file must be" in refused["reason"]


@needs_dbt_2
def test_the_sample_gives_the_marts_of_dbt_1_in_a_first_build_and_a_second(tmp_path, monkeypatch):
    on_1, on_2 = (DuckProject(tmp_path / name) for name in ("on_1", "on_2"))
    for project in (on_1, on_2):
        project.target, project.database = "demo", project.folder / "demo.duckdb"
    monkeypatch.chdir(on_1.folder)
    on_1.build("--exclude-resource-type", "test", "unit_test", parse=True)
    for _ in range(2):
        dbt_2(on_2.folder, "build", "--vars", json.dumps(on_1.vars))
        assert on_2.rows("alerts")
        assert_same(on_2, on_1, [*PUBLIC_MODELS, "alert_history"])
