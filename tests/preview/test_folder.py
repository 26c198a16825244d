"""The previews that need no account, and what guards the folder."""

import pytest
import yaml

from lakeflow_monitor import CommandError
from lakeflow_monitor.preview.folder import set_vars
from lakeflow_monitor.warehouse import Warehouse
from tests.preview.support import simulated
from tools.simulator.fleet import write_events


@pytest.mark.slow
def test_the_sample_needs_no_workspace_and_is_what_other_subcommands_find(workspace, user, monkeypatch):
    output = user.succeed("preview", "--sample")
    assert "17 pipelines in the simulated sample" in output
    assert "billing (update_failed): Failed 6 times" in output
    assert user.query("select count(*) from run_health where owner is null") == [(0,)]
    assert workspace.requests == []

    monkeypatch.chdir(user.home)
    with Warehouse([]) as warehouse:
        assert (warehouse.project_dir, warehouse.vars) == (user.folder, {"lakeflow_custom_models": False})
        assert sum(row["pipeline_count"] for row in warehouse.rows("preview_healths")) == 17


@pytest.mark.slow
def test_logs_are_read_where_they_lie_a_bad_one_is_named_and_a_failed_build_says_why(user):
    write_events(user.home / "exports/orders.jsonl", simulated("orders").events)
    (user.home / "exports/notes.txt").write_text("Not a log.")
    output = user.succeed("preview", "--logs", "exports/*")
    for words in ("1 pipeline in the logs in", "1 healthy", "Nobody would be paged now.", "notes.txt was not loaded"):
        assert words in output

    with (user.folder / "dbt_project.yml").open("a") as project:
        project.write("  lakeflow_max_lag_seconds: an hour\n")
    status, output = user.run("preview", "--logs", "exports/*")
    assert (status, "The build failed" in output, "Traceback" in output) == (1, True, False)
    assert "lakeflow_max_lag_seconds is an hour. Give a number" in output
    assert "macro" not in output


def test_what_is_no_previews_folder_is_left_alone(user):
    theirs = user.home / "theirs"
    theirs.mkdir(mode=0o750)
    (theirs / "thesis.txt").write_text("Years of work.")
    for place in ("theirs", "theirs/thesis.txt"):
        assert "is neither empty nor a preview's folder" in user.fail("preview", "--sample", "--folder", place)
    assert "cannot be written" in user.fail("preview", "--sample", "--folder", "theirs/thesis.txt/below")
    assert ([path.name for path in theirs.iterdir()], theirs.stat().st_mode & 0o777) == (["thesis.txt"], 0o750)
    (theirs / "preview.json").write_text('["of another program"]')
    assert "is not a preview's" in user.fail("preview", "--sample", "--folder", "theirs")


def test_logs_that_match_nothing_make_no_folder(user):
    assert user.fail("preview", "--logs", "exports/*").startswith("No file matches exports/*.")
    assert not user.folder.exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--days", "0"], "a whole number from 1"),
        (["--logs", "a.json", "b.json"], "Put a pattern in quotes"),
        (["--sample", "--days", "3"], "are for a workspace"),
        (["--sample", "--warehouse-id", "abc"], "not allowed with"),
        (["--logs", ""], "is empty"),
    ],
)
def test_a_bad_option_is_explained(user, arguments, words):
    status, output = user.run("preview", *arguments)
    assert (status, words in output) == (2, True)


def test_a_var_that_the_user_sets_is_left_to_them(user):
    user.fetch("--sample")
    path = user.folder / "dbt_project.yml"
    set_vars(user.folder, {"lakeflow_as_of": "ours", "lakeflow_sweep_hours": 1})
    path.write_text(path.read_text() + "  lakeflow_as_of: theirs\n")
    set_vars(user.folder, {"lakeflow_as_of": "ours", "lakeflow_sweep_hours": 2})
    assert yaml.safe_load(path.read_text())["vars"] == {"lakeflow_as_of": "theirs", "lakeflow_sweep_hours": 2}
    assert "ours" not in path.read_text().split()

    path.write_text("name: rewritten\n")
    with pytest.raises(CommandError, match="delete it to get a new one"):
        set_vars(user.folder, {})


def test_settings_that_are_not_utf_8_are_named(user):
    user.fetch("--sample")
    (user.folder / "seeds/pipeline_settings.csv").write_text("pipeline_name,owner\norders,Zoë\n", encoding="cp1252")
    assert "pipeline_settings.csv is not UTF-8" in user.fail("preview", "--sample")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "There is no dbt project here, and no preview"),
        (["--folder", "nowhere"], "nowhere holds no preview"),
        (["--folder", "a", "--project-dir", "b"], "Give one of them"),
    ],
)
def test_another_subcommand_says_when_it_finds_no_preview(user, arguments, words):
    assert words in user.fail("report", *arguments)
