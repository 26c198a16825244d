"""A first preview of a simulated workspace by its REST API, and a second after the folder has been edited and moved."""

import stat
from datetime import timedelta
from types import SimpleNamespace

import pytest

from tests.preview.support import User, files_with, now, serve, served_ids, simulated
from tests.report.reading import carried_rows
from tools.rest_stand_in import TOKEN, Workspace
from tools.simulator.log import Log

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("preview of a workspace")]
HOSTILE = "evil\x1b]0;title\x07\x1b[2J\u202e"
HEALTHS = "select pipeline_name, health from run_health"


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    home = tmp_path_factory.mktemp("home [1]")
    stories = {"orders": "steady", "late": "stopped", "hidden": "steady", "deleted": "failing", "refused": "steady"}
    logs = {name: simulated(name, plot) for name, plot in stories.items()}
    logs["evil"] = Log(HOSTILE)
    logs["evil"].start(now() - timedelta(hours=2)).state(now() - timedelta(hours=1), "FAILED", [("Oops", HOSTILE)])
    logs["idle"] = Log("idle")
    logs["gateway"] = Log("gateway", continuous=True)
    logs["gateway"].start(now() - timedelta(hours=9)).state(now() - timedelta(hours=8), "RUNNING")

    with Workspace(forbidden={logs["refused"].id}) as workspace:
        for log in logs.values():
            serve(workspace, log)
        serve(workspace, logs["orders"], tags={"team": "sales"})
        serve(workspace, logs["gateway"], gateway_definition={"connection_name": "erp"})
        hourly = {"quartz_cron_expression": "0 0 * * * ?", "timezone_id": "UTC", "pause_status": "UNPAUSED"}
        workspace.put_job(77, [logs["late"].id], schedule=hourly, tags={"owner": "finance"})
        user = User(home, workspace.environment(home) | {"DBT_PROFILES_DIR": "profiles", "DBT_TARGET": "theirs"})
        user.folder.mkdir(mode=0o755)
        first = SimpleNamespace(output=user.succeed("preview"), healths=dict(user.query(HEALTHS)))
        first.pages = user.query("select pipeline_name, rule, owner from alerts where severity = 'page'")
        first.mode = stat.S_IMODE(user.folder.stat().st_mode)
        first.report = carried_rows((user.folder / "report.html").read_text())

        user.folder = user.folder.rename(home / "moved here")
        with (user.folder / "dbt_project.yml").open("a") as project:
            project.write("  # Mine.\n  lakeflow_owner_tags: [owner]\n")
        (user.folder / "seeds/pipeline_settings.csv").write_text("pipeline_name,owner\ngateway,platform\n")
        # As an earlier release would have left it.
        (user.folder / "dbt_packages/lakeflow_monitor/models/retired.sql").write_text("{{ ref('nothing') }}")
        workspace.forbidden = {logs["hidden"].id, "jobs"}
        workspace.hidden = {logs["hidden"].id}
        del workspace.pipelines[logs["deleted"].id]
        logs["orders"].edit(now() - timedelta(seconds=5))
        serve(workspace, logs["orders"], tags={"team": "sales"})
        second = user.succeed("preview", "--folder", "moved here")
    return SimpleNamespace(user=user, logs=logs, first=first, second=second, host=workspace.host)


def test_tags_and_schedules_reach_the_verdicts(story):
    assert sorted(story.first.pages) == [
        ("deleted", "update_failed", None),
        (HOSTILE, "update_failed", None),
        ("late", "overdue", "finance"),
    ]
    assert story.first.healths["orders"] == "healthy"
    assert {"orders", "late"} <= set(story.first.report["pipelines"]["pipeline"])
    assert "sales" in story.first.report["pipelines"]["owner"]


def test_a_gateway_without_heartbeats_is_neither_down_nor_healthy(story):
    assert story.first.healths["gateway"] == "unknown"
    assert "no_heartbeats, in 1 pipeline (gateway)" in story.first.output


def test_the_summary_says_what_is_broken_unseen_and_next(story):
    for words in (
        f"6 pipelines in the REST API of {story.host}",
        "Left out, with no event in these days: 1 pipeline (idle)",
        "3 pages would be open:",
        "late (overdue): ",
        "no_owner, in 4 pipelines",
        "1 pipeline could not be read:\n  refused: This user may not view",
        "The report is lakeflow-preview/report.html",
    ):
        assert words in story.first.output
    assert story.first.output.endswith("lakeflow-monitor backtest\n")
    assert story.second.endswith("lakeflow-monitor backtest --folder 'moved here'\n")
    assert "The jobs could not be listed" in story.second


def test_the_summary_has_no_control_character_and_nothing_of_dbts(story):
    assert "evil" in story.first.output
    assert story.first.output.replace("\n", "").isprintable()
    assert "dbt" not in story.first.output


def test_only_its_owner_can_enter_the_folder_and_no_credential_is_there(story):
    assert (story.first.mode, files_with(story.user.folder, TOKEN)) == (0o700, [])


def test_the_second_run_adds_what_is_new_and_doubles_nothing(story):
    stored = sorted(event_id for (event_id,) in story.user.query("select event_id from event_archive"))
    assert stored == served_ids(*story.logs.values())


def test_the_users_vars_and_settings_are_kept_and_apply(story):
    assert "  # Mine.\n" in (story.user.folder / "dbt_project.yml").read_text()
    owners = story.user.query("select pipeline_name, owner from run_health where owner is not null order by 1")
    assert owners == [("gateway", "platform"), ("late", "finance")]


def test_a_pipeline_that_is_deleted_or_can_no_longer_be_read_pages_nobody(story):
    assert dict(story.user.query(HEALTHS))["hidden"] == "unmonitored"
    assert "1 retired" in story.second
    assert "lakeflow_exclude_pipelines" not in story.second
    assert "1 pipeline could not be read:\n  hidden: " in story.second
    assert story.user.query("select pipeline_name from run_health where deleted_at is not null") == [("deleted",)]
    assert story.user.query("select pipeline_name from alerts where severity = 'page' order by 1") == [
        (HOSTILE,),
        ("late",),
    ]


def test_another_subcommand_works_on_the_folder_from_outside_and_from_inside(story):
    story.user.succeed("report", "--folder", "moved here", "--output", "outside.html")
    User(story.user.folder, story.user.environment).succeed("report", "--output", "../inside.html")
    for name in ("outside.html", "inside.html"):
        assert "refused" in carried_rows((story.user.home / name).read_text())["pipelines"]["pipeline"]
    assert not (story.user.home / "lakeflow.duckdb").exists()
