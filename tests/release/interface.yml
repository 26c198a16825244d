# What has been released. Programs rely on each of these, so add to this file and take nothing out.
models:
  alerts: {alert_id: string, rule: string, severity: string, pipeline_id: string, pipeline_name: string, table_name: string,
    owner: string, tier: string, since: timestamp, reason: string, observed_value: double, threshold: double, unit: string,
    link: string}
  all_pipelines_event_log: {id: null, sequence: null, origin: null, timestamp: null, message: null, level: null,
    maturity_level: null, error: null, details: null, event_type: null, _source_pipeline: null}
  cluster_usage: {pipeline_id: string, update_id: string, sample_count: bigint, mean_utilisation: double, peak_utilisation: double,
    mean_queued_tasks: double, min_executors: bigint, max_executors: bigint, max_requested_executors: bigint, resize_count: bigint,
    failed_resize_count: bigint}
  deprecations: {pipeline_id: string, deprecation: string, message: string, warning_count: bigint, first_event_at: timestamp,
    last_event_at: timestamp}
  dropped_rows_daily: {pipeline_id: string, table_name: string, event_date: date, rows_affected: bigint, rows_dropped: bigint,
    dropped_share: double}
  error_events: {pipeline_id: string, pipeline_name: string, event_id: string, update_id: string, flow_name: string,
    event_at: timestamp, level: string, event_type: string, is_stable: boolean, message: string, error_class: string,
    error_message: string, root_cause_class: string, root_cause: string, category: string, first_step: string, owner: string}
  error_rates: {pipeline_id: string, pipeline_name: string, event_hour: timestamp, event_count: bigint, metrics_count: bigint,
    error_count: bigint, stable_error_count: bigint, warning_count: bigint, error_rate: double, updates_ended: bigint,
    updates_completed: bigint, updates_failed: bigint, failure_rate: double, usual_errors: double, spike_threshold: bigint,
    is_spike: boolean, owner: string}
  event_archive: {event_id: string, pipeline_id: string, pipeline_name: string, update_id: string, flow_name: string,
    event_at: timestamp, level: string, maturity_level: string, event_type: string, message: string, origin: string,
    sequence: string, error: string, details: string, extra_columns: string, source_name: string, loaded_at: timestamp}
  event_hooks: {pipeline_id: string, hook_name: string, hook_status: string, update_id: string, event_at: timestamp}
  events_summary: {pipeline_name: string, pipeline_id: string, update_id: string, run_status: string, trigger_cause: string,
    is_full_refresh: boolean, dbr_version: string, compute_type: string, run_start_time: timestamp, run_end_time: timestamp,
    duration_minutes: double, tables_processed: bigint, total_upserted_rows: bigint, total_deleted_rows: bigint,
    total_rows_affected: bigint, total_dropped_records: bigint, total_output_rows: bigint, duration_seconds: double,
    waiting_seconds: double, setup_seconds: double, running_seconds: double, is_validate_only: boolean, is_explore_only: boolean,
    is_development: boolean, is_continuous: boolean, is_abandoned: boolean, request_id: string, event_count: bigint,
    error_count: bigint, error_class: string, error_message: string, owner: string}
  expectation_results: {pipeline_id: string, update_id: string, table_name: string, expectation_name: string, action: string,
    passed_records: bigint, failed_records: bigint, failure_rate: double, last_report_at: timestamp}
  flow_runs: {pipeline_id: string, update_id: string, flow_name: string, table_name: string, phase: string, status: string,
    started_at: timestamp, ended_at: timestamp, duration_seconds: double, rows_output: bigint, rows_upserted: bigint,
    rows_deleted: bigint, rows_dropped: bigint, bytes_output: bigint, executor_seconds: double, flow_id: string,
    is_reset: boolean, error_class: string, error_message: string}
  gateway_delivery: {gateway_id: string, gateway_table_name: string, pipeline_id: string, table_name: string, gateway_status: string,
    status: string, rows_staged: bigint, last_staged_at: timestamp, last_delivered_at: timestamp, waiting_since: timestamp,
    rows_delivered: bigint, lag_seconds: double}
  incidents: {incident_id: string, pipeline_id: string, pipeline_name: string, status: string, started_at: timestamp,
    last_failed_at: timestamp, resolved_at: timestamp, attempts: bigint, retries: bigint, error_class: string, error_message: string,
    root_cause_class: string, root_cause: string, failed_flow: string, failed_table: string, skipped_flows: string,
    first_update_id: string, last_good_update_id: string, edited_at: timestamp, what_changed: string, is_development: boolean,
    owner: string}
  mv_refreshes: {pipeline_id: string, event_id: string, update_id: string, flow_name: string, table_name: string,
    planned_at: timestamp, technique: string, is_full_recompute: boolean, reason: string}
  outages: {outage_id: string, error_class: string, started_at: timestamp, last_error_at: timestamp, pipeline_count: bigint,
    error_count: bigint, pipeline_names: string, category: string, root_cause: string}
  rejected_events: {reject_id: string, source_name: string, file_name: string, reason: string, raw_text: string,
    loaded_at: timestamp}
  run_health: {pipeline_id: string, pipeline_name: string, health: string, health_reason: string, current_state: string,
    latest_update_id: string, last_outcome: string, last_success_at: timestamp, consecutive_failures: bigint, success_rate: double,
    median_duration_seconds: double, p95_duration_seconds: double, expected_interval_seconds: double, inferred_interval_seconds: double,
    is_gateway: boolean, is_continuous: boolean, is_development: boolean, is_retired: boolean, owner: string, tier: string,
    source_name: string, last_event_at: timestamp, observed_until: timestamp}
  settings_problems: {pipeline_key: string, problem: string}
  slowest_flows: {pipeline_id: null, flow_name: null, run_count: null, median_duration_seconds: null, time_share: null}
  source_status: {source_name: string, source_kind: string, location: string, found_by: string, status: string,
    reason: string, status_since: timestamp, last_read_at: timestamp, last_event_at: timestamp, observed_until: timestamp,
    swept_at: timestamp, collected_at: timestamp}
  table_lag: {pipeline_id: string, table_name: string, phase: string, backlog_bytes: bigint, backlog_records: bigint,
    backlog_files: bigint, backlog_seconds: double, latency_seconds: double, batch_seconds: double, source_changed_at: timestamp,
    measured_at: timestamp}
  table_lag_hourly: {pipeline_id: string, table_name: string, event_hour: timestamp, backlog_bytes: bigint, backlog_records: bigint,
    backlog_files: bigint, backlog_seconds: double, latency_seconds: double, peak_backlog_seconds: double, peak_latency_seconds: double}
  table_lineage: {pipeline_id: string, update_id: string, flow_name: string, flow_type: string, input_name: string,
    table_name: string}
  table_progress: {pipeline_id: string, pipeline_name: string, table_name: string, phase: string, status: string,
    status_reason: string, flow_count: bigint, rows_output: bigint, rows_upserted: bigint, rows_deleted: bigint,
    rows_dropped: bigint, bytes_output: bigint, snapshot_rows: bigint, snapshot_attempts: bigint, snapshot_percent: double,
    snapshot_seconds_left: double, snapshot_started_at: timestamp, latency_seconds: double, batch_seconds: double,
    source_changed_at: timestamp, failed_at: timestamp, last_event_at: timestamp, last_report_at: timestamp, last_change_at: timestamp,
    heartbeat_seconds: bigint, is_gateway: boolean, owner: string, observed_until: timestamp}
  table_throughput: {pipeline_id: string, table_name: string, phase: string, event_hour: timestamp, report_count: bigint,
    rows_output: bigint, rows_upserted: bigint, rows_deleted: bigint, rows_dropped: bigint, bytes_output: bigint,
    rows_affected: bigint, first_change_at: timestamp, last_change_at: timestamp}
  update_costs: {pipeline_id: string, update_id: string, currency_code: string, usage_quantity: double, list_cost: double}
  update_jobs: {pipeline_id: string, update_id: string, job_id: string, job_task_run_id: string}
  user_actions: {pipeline_id: string, event_id: string, update_id: string, event_at: timestamp, action: string,
    user_name: string}
vars: [lakeflow_as_of, lakeflow_audit, lakeflow_billing_usage_table, lakeflow_custom_models, lakeflow_exclude_pipelines,
  lakeflow_full_recomputes, lakeflow_history_days, lakeflow_inferred_overdue_factor, lakeflow_list_prices_table,
  lakeflow_lookback_hours, lakeflow_max_dropped_share, lakeflow_max_lag_seconds, lakeflow_missed_heartbeats, lakeflow_outage_minutes,
  lakeflow_overdue_factor, lakeflow_pager, lakeflow_pipelines_table, lakeflow_restart_minutes, lakeflow_retry_minutes,
  lakeflow_sources, lakeflow_sources_per_statement, lakeflow_spike_deviations, lakeflow_spike_errors, lakeflow_stale_minutes,
  lakeflow_startup_minutes, lakeflow_steady_minutes, lakeflow_stuck_default_minutes, lakeflow_stuck_factor, lakeflow_stuck_floor_minutes,
  lakeflow_sweep_hours, lakeflow_table_pages, lakeflow_top_tier, lakeflow_unit_tests, lakeflow_update_timeline_table,
  lakeflow_workspace_url]
macros:
  check_sources: []
  forget_pipeline: [pipeline_id, confirm]
  show_health: []
  json_text: [column, path]
  to_number: [text]
  to_count: [text]
  to_timestamp: [text]
  literal: [text]
  total: [number]
  share: [part, whole]
  seconds_between: [earlier, later]
  add_seconds: [timestamp, seconds]
  utc_hour: [timestamp]
  utc_day: [timestamp]
  micros: [timestamp]
  wall_clock: []
seeds:
  pipeline_settings: [pipeline_id, pipeline_name, owner, tier, expected_interval_minutes, heartbeat_seconds, paired_gateway,
    muted_until, retired, max_dropped_share, max_lag_seconds]
  error_categories: [priority, pattern, category, first_step]
selectors: [scheduled, pager, audit]
targets: [demo, duckdb, spark, databricks]
bundle_variables: [warehouse_id, on_call_email, catalog, schema, dbt_vars, schedule, alert_schedule, timeout_seconds,
  failure_emails, tags, run_as]
make_commands: [build, report, docs, test, pytest, test-quick, lint, bench, generated]
