"""The marts beside the four main ones."""

import pytest

from tests.cases.stories import ago, bare_runs
from tests.support.compare import PUBLIC_MODELS, documented_models
from tests.support.estate import scenario
from tests.support.project import at
from tools import ROOT
from tools.simulator.log import Flow, minutes

RAW, CLEAN = Flow("raw", "raw"), Flow("clean", "clean", inputs=("raw", "lookup"))
DAILY = Flow("daily", "daily", "batch")
THROTTLED = [("SparkException", "Job aborted."), ("StorageException", "[QUOTA_EXCEEDED] Slow down.")]


@scenario
def recomputed_view(log):
    entries = [
        {"incrementalization_issues": [{"issue_type": "ROW_TRACKING_NOT_ENABLED"}]},
        {"maintenance_type": "MAINTENANCE_TYPE_COMPLETE_RECOMPUTE", "is_chosen": True},
        {"maintenance_type": "MAINTENANCE_TYPE_ROW_BASED", "is_chosen": False},
    ]
    log.start(at("11:50")).emit(at("11:51"), "planning_information", {"technique_information": entries}, flow_name="mv")


def test_the_technique_and_its_reason_come_from_different_entries(estate):
    found = estate.one("mv_refreshes", recomputed_view, "table_name technique reason")
    assert found == ("mv", "COMPLETE_RECOMPUTE", "ROW_TRACKING_NOT_ENABLED")


@scenario(catalog="main", schema="shop", configuration={"password": "hunter2"})
def shop(log):
    for hour, stream_id in (("08", "a"), ("09", None), ("10", "a"), ("11", "b")):
        update = log.start(at(f"{hour}:00")).state(at(f"{hour}:00:30"), "RUNNING")
        update.define(at(f"{hour}:00"), RAW, CLEAN, DAILY)
        update.progress(at(f"{hour}:01"), RAW, "STARTING", flow_id=stream_id)
        metrics = {"num_output_bytes": 64, "executor_time_ms": 1500, "backlog_files": 3}
        update.progress(at(f"{hour}:02"), RAW, rows={"output": 10}, metrics=metrics, flow_id=stream_id)
        update.progress(at(f"{hour}:03"), RAW, "COMPLETED")
        update.progress(at(f"{hour}:03"), DAILY, metrics={"backlog_bytes": 4096})
        update.progress(at(f"{hour}:04"), DAILY, "COMPLETED", flow_id=hour)
        update.state(at(f"{hour}:05"), "COMPLETED")
        times = {"metrics": {"executor_time_ms": 500}}
        update.emit(at(f"{hour}:06"), "flow_progress", times, level="METRICS", flow_name="raw")


def test_flow_runs_tell_time_work_and_resets(estate):
    columns = "status duration_seconds rows_output bytes_output executor_seconds"
    assert estate.pick("flow_runs", shop, columns, flow_name="raw") == [("COMPLETED", 120, 10, 64, 2)] * 4
    assert estate.one("flow_runs", shop, "flow_name started_at", is_reset=True) == ("raw", at("11:01"))


@scenario
def views_at_work(log):
    """One view is still being refreshed. Of the other, the log has no definition."""
    update = log.start(at("11:50")).state(at("11:51"), "RUNNING")
    update.define(at("11:50"), RAW, DAILY)
    undefined = Flow("weekly", "weekly", "batch")
    for flow, size in ((RAW, 10), (DAILY, 4096), (undefined, 2048)):
        update.progress(at("11:52"), flow, metrics={"backlog_bytes": size})
    update.progress(at("11:53"), undefined, "COMPLETED", rows={"output": 5})


def test_a_completed_flow_has_no_backlog_now_and_a_view_never_has_one(estate):
    assert estate.rows("table_lag", shop) == []
    assert estate.pick("table_lag_hourly", shop, "table_name backlog_files") == [("main.shop.raw", 3)] * 4
    for model in ("table_lag", "table_lag_hourly"):
        assert estate.pick(model, views_at_work, "table_name backlog_bytes") == [("raw", 10)]


def test_lineage_has_full_names(estate):
    assert estate.pick("table_lineage", shop, "table_name input_name") == [
        ("main.shop.clean", "main.shop.lookup"),
        ("main.shop.clean", "main.shop.raw"),
        ("main.shop.daily", None),
        ("main.shop.raw", None),
    ]


def test_every_mart_with_a_pipeline_id_has_its_name_and_owner(estate):
    pipelines = {row["pipeline_id"]: (row["pipeline_name"], row["owner"]) for row in estate.rows("run_health")}
    marts = {path.stem for path in ROOT.glob("models/marts/*/*.sql")}
    for model in (model for model in documented_models() if model["name"] in marts):
        columns = {column["name"] for column in model["columns"]}
        if "pipeline_id" in columns:
            assert {"pipeline_name", "owner"} <= columns, model["name"]
            for row in estate.rows(model["name"]) if model["name"] in PUBLIC_MODELS else []:
                assert (row["pipeline_name"], row["owner"]) == pipelines[row["pipeline_id"]], model["name"]


def test_only_the_raw_log_holds_the_configuration(duck_estate):
    holders = [model for model in PUBLIC_MODELS if "hunter2" in str(duck_estate.rows(model))]
    assert sorted(holders) == ["all_pipelines_event_log", "event_archive"]
    assert "hunter2" not in str(duck_estate.rows("stg_lakeflow__events"))


@scenario(serverless=False)
def classic(log):
    update = log.start(at("10:00"))
    update.emit(at("10:01"), "cluster_resources", {"avg_task_slot_utilization": 0.2, "num_executors": 1})
    nested = {"task_slot_metrics": {"avg_task_slot_utilization": 0.6, "num_executors": 4}}
    update.emit(at("10:02"), "cluster_resources", nested)
    update.emit(at("10:02"), "autoscale", {"status": "RESIZING", "requested_num_executors": 8})
    update.emit(at("10:03"), "autoscale", {"status": "FAILED"})
    update.emit(at("10:01"), "hook_progress", {"name": "slack", "status": "ENABLED"})
    update.emit(at("10:03"), "hook_progress", {"hook_name": "slack", "state": "DISABLED"})
    for time in ("10:01", "10:04"):
        update.emit(at(time), "deprecation", {"message": "PINNED_DBR_VERSION"}, level="WARN")
    update.state(at("10:05"), "COMPLETED")
    update.emit(at("10:05:40"), "cluster_resources", {"avg_task_slot_utilization": 0.7, "num_executors": 4})
    update.emit(at("10:06:40"), "cluster_resources", {"avg_task_slot_utilization": 0, "num_executors": 0})
    log.edit(at("11:00"))


@scenario(serverless=False)
def single_node(log):
    update = log.start(at("10:00"))
    update.emit(at("10:01"), "cluster_resources", {"num_task_slots": 0, "num_executors": 0, "avg_num_queued_tasks": 0})
    update.state(at("10:05"), "COMPLETED")


def test_a_cluster_without_workers_has_no_usage(estate):
    assert estate.rows("cluster_usage", single_node) == []


def test_cluster_usage_reads_both_layouts_until_the_minute_in_which_the_update_ends(estate):
    columns = "mean_utilisation min_executors max_executors max_requested_executors resize_count failed_resize_count"
    assert estate.one("cluster_usage", classic, columns) == (pytest.approx(0.5), 1, 4, 8, 1, 1)
    assert estate.one("events_summary", classic, "compute_type dbr_version") == ("Classic", "17.3")


def test_hooks_deprecations_and_actions(estate):
    assert estate.one("event_hooks", classic, "hook_name hook_status") == ("slack", "DISABLED")
    assert estate.one("deprecations", classic, "deprecation warning_count") == ("PINNED_DBR_VERSION", 2)
    assert estate.one("user_actions", classic, "action user_name") == ("EDIT", "deploy@example.com")


@scenario
def got_slower(log):
    """For the analysis and the dashboard. Its usual runs went from 10 minutes to 20 and 30."""
    bare_runs(log, [ago(days=back) for back in (36, 37, 38, 39)], length=90)
    bare_runs(log, [ago(days=back) for back in (9, 16, 30)])
    bare_runs(log, [ago(days=5)], length=20)
    bare_runs(log, [ago(days=4)], length=30)
    bare_runs(log, [ago(days=3)], "USER_ACTION", length=200)
    log.start(ago(days=2), full_refresh=True).state(ago(days=2) + minutes(200), "COMPLETED")


@scenario
def throttled_west(log):
    log.emit(at("03:45"), "flow_progress", level="ERROR", exceptions=THROTTLED)


def test_an_error_has_a_root_cause_and_a_category(estate):
    found = estate.one("error_events", throttled_west, "error_class root_cause_class category")
    assert found == ("SparkException", "QUOTA_EXCEEDED", "capacity")


def test_queries_written_for_event_log_run_on_the_native_view(estate):
    (row,) = estate.project.query(f"""
        select origin.pipeline_name, timestamp, sequence.data_plane_id.seq_no, error.fatal, _source_pipeline
        from {estate.project.schema}.all_pipelines_event_log where origin.pipeline_id = '{throttled_west.id}'""")
    assert list(row.values()) == ["throttled_west", at("03:45"), 1, True, "throttled_west"]
