"""The REST API's pages, refusals and interruptions, up to the raw files. Nothing here builds."""

import signal
import socket
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta

import pytest

from lakeflow_monitor.preview.slices import Span, missing_slices, store_slice
from tests.preview.support import files_with, now, serve, served_ids, simulated
from tools import ROOT
from tools.rest_stand_in import TOKEN, ApiError, Workspace

HOURLY = {"quartz_cron_expression": "0 0 * * * ?", "timezone_id": "Europe/Berlin", "pause_status": "UNPAUSED"}


def month(workspace, name):
    return serve(workspace, simulated(name, hours=30 * 24, every=6 * 60))


def fetched_ids(user):
    return sorted(event["id"] for event in user.raw_events())


def windows(workspace):
    return [request.query["filter"] for request in workspace.requests if "filter" in request.query]


def test_it_gets_every_event_whole_through_short_pages_and_throttling_and_sends_only_get(workspace, user):
    logs = [month(workspace, name) for name in ("orders", "billing")]
    workspace.throttle_every = 25
    user.fetch()
    assert fetched_ids(user) == served_ids(*logs)
    assert all(event["event_type"] in event["details"] for event in user.raw_events())
    assert workspace.throttled > 0
    assert {request.method for request in workspace.requests} == {"GET"}


def test_it_lists_more_pipelines_than_a_page_holds_and_fetches_several_at_once(workspace, user):
    for index in range(120):
        workspace.put_pipeline(f"pipeline-{index}", {"name": f"number {index}"}, [])
    together = threading.Barrier(2, timeout=60)
    workspace.on_request = lambda request: request.path.endswith(("/pipeline-0", "/pipeline-1")) and together.wait()
    user.fetch("--days", "1")
    assert (user.query("select count(*) from raw.pipelines"), together.broken) == ([(120,)], False)


def test_a_rerun_asks_for_the_last_hours_alone_and_more_days_for_the_older_ones(workspace, user):
    log = month(workspace, "orders")
    user.fetch("--days", "7")
    week_ago = (now() - timedelta(days=7, minutes=5)).isoformat()
    assert min(event["timestamp"] for event in user.raw_events()) > week_ago

    late = log.emit(now() - timedelta(hours=2), "hook_progress")
    serve(workspace, log)
    workspace.requests.clear()
    user.fetch("--days", "7")
    (window,) = windows(workspace)
    assert window > f"timestamp >= '{(now() - timedelta(hours=3, minutes=5)).isoformat()}"
    assert late["id"] in fetched_ids(user)

    user.fetch("--days", "35")
    assert sorted(set(fetched_ids(user))) == served_ids(log)


def test_a_pause_longer_than_the_days_leaves_no_hole(tmp_path):
    def day(number):
        return datetime(2026, 3, number, tzinfo=UTC)

    store_slice(tmp_path, Span(day(1), day(3)), day(3), [])
    settled = day(3) - timedelta(hours=3)
    assert list(missing_slices(tmp_path, Span(day(20), day(21)), timedelta(days=30))) == [(settled, day(21))]


def test_ctrl_c_ends_it_even_while_throttled_and_the_next_run_fetches_just_the_rest(workspace, user):
    log = month(workspace, "orders")
    is_midway = threading.Event()

    def throttle_for_good(request):
        if len(windows(workspace)) == 3 and "page_token" in request.query:
            is_midway.set()
            raise ApiError(429, "REQUEST_LIMIT_EXCEEDED", "Too many requests.")

    workspace.on_request = throttle_for_good
    # A test runner in the background hands on an order to ignore the signal.
    program = "import signal; signal.signal(2, signal.default_int_handler); import lakeflow_monitor.__main__"
    environment = user.environment | {"PYTHONPATH": str(ROOT / "src")}
    with subprocess.Popen(
        [sys.executable, "-c", program, "preview"], cwd=user.home, env=environment, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert is_midway.wait(120)
            process.send_signal(signal.SIGINT)
            output = process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in output, "again to continue" in output) == (130, False, True)
    assert len(list(user.folder.glob("raw/events/*/*"))) == 2

    workspace.on_request = lambda _: None
    workspace.requests.clear()
    user.fetch()
    assert fetched_ids(user) == served_ids(log)
    # The three weeks that were left, and the seconds since.
    assert len(windows(workspace)) in (3, 4)


def test_a_token_that_expires_midway_stops_it_and_loses_nothing(workspace, user):
    log = month(workspace, "orders")

    def expire(_):
        if len(windows(workspace)) > 2:
            raise ApiError(401, "UNAUTHENTICATED", "The token has expired.")

    workspace.on_request = expire
    assert "The token has expired. Set DATABRICKS_TOKEN" in user.fail("preview")
    workspace.on_request = lambda _: None
    user.fetch()
    assert fetched_ids(user) == served_ids(log)


def test_pipelines_that_are_refused_gone_or_broken_are_named_and_the_rest_go_on(workspace, user):
    logs = {name: serve(workspace, simulated(name)) for name in ("orders", "refused", "gone", "broken")}
    workspace.forbidden = {logs["refused"].id, "jobs"}

    def fail(request):
        if logs["gone"].id in request.path:
            raise ApiError(404, "RESOURCE_DOES_NOT_EXIST", "It was deleted.")
        if request.path.endswith(f"{logs['broken'].id}/events"):
            raise ApiError(500, "INTERNAL_ERROR", "The log is damaged.")

    workspace.on_request = fail
    fetched = user.fetch()
    assert dict(fetched.unread.values()) == {
        "refused": f"This user may not view {logs['refused'].id}.",
        "gone": "It was deleted.",
        "broken": "The log is damaged.",
    }
    assert fetched_ids(user) == served_ids(logs["orders"])
    (remark,) = fetched.remarks
    assert remark.startswith("The jobs could not be listed: This user may not view jobs. No schedule")


def test_jobs_become_the_inventory_however_their_pipelines_are_tucked_away(workspace, user):
    serve(workspace, simulated("orders"), clusters=[{"spark_env_vars": {"KEY": "of-a-cluster"}}])
    notebook = {"notebook_task": {"base_parameters": {"password": "of-a-notebook"}}}
    workspace.put_job(1, ["a"], schedule=HOURLY)
    workspace.put_job(2, ["b"], schedule=HOURLY | {"pause_status": "PAUSED"}, tasks=[notebook] * 150)
    workspace.put_job(3, ["c"], trigger={"periodic": {"interval": 2, "unit": "DAYS"}, "pause_status": "UNPAUSED"})
    workspace.put_job(
        4, [], continuous={}, tasks=[{"for_each_task": {"task": {"pipeline_task": {"pipeline_id": "d"}}}}]
    )
    workspace.put_job(5, ["e"], tasks=[{"pipeline_task": {"pipeline_id": "off"}, "disabled": True}])
    workspace.put_job(6, [], schedule=HOURLY, tasks=[notebook])
    user.fetch("--days", "2")
    assert user.query("""
        select distinct
            pipeline_id, job_id, trigger_type, paused, trigger ->> '$.schedule.timezone_id',
            trigger ->> '$.periodic.units', trigger ->> '$.continuous.enabled'
        from raw.update_timeline join raw.jobs on trigger_details.job_task.job_id = job_id order by 1""") == [
        ("a", "1", "CRON", False, "Europe/Berlin", None, "false"),
        ("b", "2", "CRON", True, "Europe/Berlin", None, "false"),
        ("c", "3", "PERIODIC", False, None, "DAYS", "false"),
        ("d", "4", "CONTINUOUS", False, None, None, "true"),
        ("e", "5", None, False, None, None, "false"),
    ]
    assert [files_with(user.folder, text) for text in ("of-a-cluster", "of-a-notebook")] == [[], []]

    workspace.forbidden = {"jobs"}
    assert "Their last reading applies" in user.fetch("--days", "2").remarks[0]
    assert user.query("select count(*) from raw.jobs") == [(5,)]


def test_a_host_that_does_not_answer_gets_one_line_and_no_folder(user):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = user.environment["DATABRICKS_HOST"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert user.fail("preview").startswith(f"{host} does not answer. Set DATABRICKS_HOST")
    assert not user.folder.exists()


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (403, "refuses this sign-in: No. Set DATABRICKS_TOKEN"),
        (404, "does not answer as a Databricks workspace does. Set DATABRICKS_HOST"),
        (500, "did not list its pipelines: No. Check the host"),
    ],
)
def test_a_host_that_refuses_everything_gets_one_line(workspace, user, status, words):
    def refuse(_):
        raise ApiError(status, "", "No.")

    workspace.on_request = refuse
    assert words in user.fail("preview")
    assert not user.folder.exists()


def test_a_host_that_serves_a_web_page_gets_one_line(workspace, user):
    workspace.answer = lambda _: b"<html>Sign in</html>"
    assert "does not answer as a Databricks workspace does" in user.fail("preview")


def test_a_bad_or_missing_token_or_profile_gets_one_line(user):
    user.environment["DATABRICKS_TOKEN"] = "mistyped"
    line = user.fail("preview")
    assert ("Set DATABRICKS_TOKEN to a valid token" in line, "mistyped" in line) == (True, False)
    del user.environment["DATABRICKS_TOKEN"]
    assert user.fail("preview").startswith("Could not sign in to Databricks. Set DATABRICKS_HOST and DATABRICKS_TOKEN")
    (user.home / ".databrickscfg").write_text("[other]\n")
    assert "has no misspelt profile configured" in user.fail("preview", "--profile", "misspelt")


def test_it_signs_in_by_a_profile(workspace, user):
    log = serve(workspace, simulated("orders"))
    del user.environment["DATABRICKS_HOST"], user.environment["DATABRICKS_TOKEN"]
    (user.home / ".databrickscfg").write_text(f"[work]\nhost = {workspace.host}\ntoken = {TOKEN}\n")
    user.fetch("--profile", "work")
    assert fetched_ids(user) == served_ids(log)


def test_someone_who_may_see_nothing_is_told_what_to_ask_for(workspace, user):
    assert "You can see no pipeline" in user.fail("preview")
    workspace.forbidden = {serve(workspace, simulated("orders")).id}
    assert "Ask for the permission CAN VIEW" in user.fail("preview")


def test_a_folder_takes_no_second_workspace_and_no_sample(workspace, user):
    log = serve(workspace, simulated("orders"))
    user.fetch()
    assert f"holds the REST API of {workspace.host}" in user.fail("preview", "--sample")
    workspace.workspace_id = "4100000002"
    assert "must not be mixed" in user.fail("preview")
    with Workspace() as other:
        serve(other, simulated("billing"))
        user.environment = other.environment(user.home)
        assert f"must not be mixed with the REST API of {other.host}" in user.fail("preview")
    assert fetched_ids(user) == served_ids(log)
