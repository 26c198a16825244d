# What has been released. Programs rely on each of these, so add to this file and take nothing out.
models:
  alert_history: {alert_id: string, rule: string, severity: string, pipeline_id: string, pipeline_name: string, table_name: string,
    owner: string, tier: string, since: timestamp, reason: string, observed_value: double, threshold: double, unit: string,
    link: string, workspace_id: string, caused_by: string, first_step: string, affected: string, opened_at: timestamp,
    closed_at: timestamp, shown_at: timestamp, paged_at: timestamp}
  alert_snoozes: {alert_id: string, rule: string, pipeline_id: string, pipeline_name: string, starts_at: timestamp,
    ends_at: timestamp, snoozed_by: string, reason: string}
  alerts: {alert_id: string, rule: string, severity: string, pipeline_id: string, pipeline_name: string, table_name: string,
    owner: string, tier: string, since: timestamp, reason: string, observed_value: double, threshold: double, unit: string,
    link: string, workspace_id: string, caused_by: string, first_step: string, affected: string}
  all_pipelines_event_log: {id: null, sequence: null, origin: null, timestamp: null, message: null, level: null, maturity_level: null,
    error: null, details: null, event_type: null, _source_pipeline: null}
  cluster_usage: {pipeline_id: string, update_id: string, sample_count: bigint, mean_utilisation: double, peak_utilisation: double,
    mean_queued_tasks: double, min_executors: bigint, max_executors: bigint, max_requested_executors: bigint, resize_count: bigint,
    failed_resize_count: bigint, pipeline_name: string, owner: string}
  damaged_events: {pipeline_id: string, event_id: string, update_id: string, flow_name: string, event_at: timestamp,
    event_type: string, pipeline_name: string, owner: string}
  dashboard_costs: {pipeline_id: string, pipeline_name: string, owner: string, usage_date: date, currency_code: string,
    usage_quantity: double, list_cost: double}
  deprecations: {pipeline_id: string, deprecation: string, message: string, warning_count: bigint, first_event_at: timestamp,
    last_event_at: timestamp, pipeline_name: string, owner: string}
  dropped_rows_daily: {pipeline_id: string, table_name: string, event_date: date, rows_affected: bigint, rows_dropped: bigint,
    dropped_share: double, pipeline_name: string, owner: string}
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
  event_hooks: {pipeline_id: string, hook_name: string, hook_status: string, update_id: string, event_at: timestamp,
    pipeline_name: string, owner: string}
  events_summary: {pipeline_name: string, pipeline_id: string, update_id: string, run_status: string, trigger_cause: string,
    is_full_refresh: boolean, dbr_version: string, compute_type: string, run_start_time: timestamp, run_end_time: timestamp,
    duration_minutes: double, tables_processed: bigint, total_upserted_rows: bigint, total_deleted_rows: bigint, total_rows_affected: bigint,
    total_dropped_records: bigint, total_output_rows: bigint, duration_seconds: double, waiting_seconds: double, setup_seconds: double,
    running_seconds: double, is_validate_only: boolean, is_explore_only: boolean, is_development: boolean, is_continuous: boolean,
    is_abandoned: boolean, request_id: string, event_count: bigint, error_count: bigint, error_class: string, error_message: string,
    owner: string, cancellation_cause: string, is_partial: boolean, is_attended: boolean, workspace_id: string}
  expectation_results: {pipeline_id: string, update_id: string, table_name: string, expectation_name: string, action: string,
    passed_records: bigint, failed_records: bigint, failure_rate: double, last_report_at: timestamp, pipeline_name: string,
    owner: string}
  flow_runs: {pipeline_id: string, update_id: string, flow_name: string, table_name: string, phase: string, status: string,
    started_at: timestamp, ended_at: timestamp, duration_seconds: double, rows_output: bigint, rows_upserted: bigint,
    rows_deleted: bigint, rows_dropped: bigint, bytes_output: bigint, executor_seconds: double, flow_id: string, is_reset: boolean,
    error_class: string, error_message: string, pipeline_name: string, owner: string}
  gateway_delivery: {gateway_id: string, gateway_table_name: string, pipeline_id: string, table_name: string, gateway_status: string,
    status: string, rows_staged: bigint, last_staged_at: timestamp, last_delivered_at: timestamp, waiting_since: timestamp,
    rows_delivered: bigint, lag_seconds: double, pipeline_name: string, owner: string}
  incidents: {incident_id: string, pipeline_id: string, pipeline_name: string, status: string, started_at: timestamp,
    last_failed_at: timestamp, resolved_at: timestamp, attempts: bigint, retries: bigint, error_class: string, error_message: string,
    root_cause_class: string, root_cause: string, failed_flow: string, failed_table: string, skipped_flows: string,
    first_update_id: string, last_good_update_id: string, edited_at: timestamp, what_changed: string, is_development: boolean,
    owner: string, first_error_class: string, first_error_message: string}
  mv_refreshes: {pipeline_id: string, event_id: string, update_id: string, flow_name: string, table_name: string,
    planned_at: timestamp, technique: string, is_full_recompute: boolean, reason: string, pipeline_name: string, owner: string}
  outages: {outage_id: string, error_class: string, started_at: timestamp, last_error_at: timestamp, pipeline_count: bigint,
    error_count: bigint, pipeline_names: string, category: string, root_cause: string}
  pipeline_costs: {pipeline_id: string, pipeline_name: string, owner: string, usage_date: date, currency_code: string,
    usage_quantity: double, list_cost: double, list_cost_outside_updates: double, has_log: boolean}
  rejected_events: {reject_id: string, source_name: string, file_name: string, reason: string, raw_text: string, loaded_at: timestamp}
  run_health: {pipeline_id: string, pipeline_name: string, health: string, health_reason: string, current_state: string,
    latest_update_id: string, last_outcome: string, last_success_at: timestamp, consecutive_failures: bigint, success_rate: double,
    median_duration_seconds: double, p95_duration_seconds: double, expected_interval_seconds: double, inferred_interval_seconds: double,
    is_gateway: boolean, is_continuous: boolean, is_development: boolean, is_retired: boolean, owner: string, tier: string,
    source_name: string, last_event_at: timestamp, observed_until: timestamp, schedule: string, last_due_at: timestamp,
    next_due_at: timestamp, superseded_by: string, is_dormant: boolean, workspace_id: string, job_id: string, deleted_at: timestamp}
  service_levels: {pipeline_id: string, pipeline_name: string, owner: string, tier: string, service_date: date, promise: string,
    runs_due: bigint, runs_met: bigint, minutes_observed: double, minutes_unavailable: double, availability: double,
    incidents: bigint, incidents_recovered: bigint, recovery_minutes: double, attended_incidents: bigint, workspace_id: string}
  settings_problems: {pipeline_key: string, problem: string}
  slowest_flows: {pipeline_id: null, flow_name: null, run_count: null, median_duration_seconds: null, time_share: null}
  source_status: {source_name: string, source_kind: string, location: string, found_by: string, status: string, reason: string,
    status_since: timestamp, last_read_at: timestamp, last_event_at: timestamp, observed_until: timestamp, swept_at: timestamp,
    collected_at: timestamp, is_read_in_slices: boolean, backfilled_to: timestamp, swept_to: timestamp}
  table_impact: {pipeline_id: string, pipeline_name: string, owner: string, table_name: string, downstream_pipeline_id: string,
    downstream_pipeline_name: string, downstream_owner: string, downstream_table_name: string, steps: bigint, is_assumed: boolean,
    downstream_tier: string}
  table_lag: {pipeline_id: string, table_name: string, phase: string, backlog_bytes: bigint, backlog_records: bigint,
    backlog_files: bigint, backlog_seconds: double, latency_seconds: double, batch_seconds: double, source_changed_at: timestamp,
    measured_at: timestamp, pipeline_name: string, owner: string}
  table_lag_hourly: {pipeline_id: string, table_name: string, event_hour: timestamp, backlog_bytes: bigint, backlog_records: bigint,
    backlog_files: bigint, backlog_seconds: double, latency_seconds: double, peak_backlog_seconds: double, peak_latency_seconds: double,
    pipeline_name: string, owner: string}
  table_lineage: {pipeline_id: string, update_id: string, flow_name: string, flow_type: string, input_name: string,
    table_name: string, pipeline_name: string, owner: string}
  table_progress: {pipeline_id: string, pipeline_name: string, table_name: string, phase: string, status: string,
    status_reason: string, flow_count: bigint, rows_output: bigint, rows_upserted: bigint, rows_deleted: bigint, rows_dropped: bigint,
    bytes_output: bigint, snapshot_rows: bigint, snapshot_attempts: bigint, snapshot_percent: double, snapshot_seconds_left: double,
    snapshot_started_at: timestamp, latency_seconds: double, batch_seconds: double, source_changed_at: timestamp,
    failed_at: timestamp, last_event_at: timestamp, last_report_at: timestamp, last_change_at: timestamp, heartbeat_seconds: bigint,
    is_gateway: boolean, owner: string, observed_until: timestamp, last_refreshed_at: timestamp}
  table_throughput: {pipeline_id: string, table_name: string, phase: string, event_hour: timestamp, report_count: bigint,
    rows_output: bigint, rows_upserted: bigint, rows_deleted: bigint, rows_dropped: bigint, bytes_output: bigint,
    rows_affected: bigint, first_change_at: timestamp, last_change_at: timestamp, pipeline_name: string, owner: string}
  table_volumes: {pipeline_id: string, table_name: string, event_date: date, rows_affected: bigint, usual_rows: bigint,
    low_rows: bigint, high_rows: bigint, is_outside: boolean, is_full_refresh: boolean, is_sparse: boolean, pipeline_name: string,
    owner: string}
  update_costs: {pipeline_id: string, update_id: string, currency_code: string, usage_quantity: double, list_cost: double,
    pipeline_name: string, owner: string}
  update_jobs: {pipeline_id: string, update_id: string, job_id: string, job_task_run_id: string, pipeline_name: string,
    owner: string}
  user_actions: {pipeline_id: string, event_id: string, update_id: string, event_at: timestamp, action: string, user_name: string,
    pipeline_name: string, owner: string}
vars: [lakeflow_anomaly_deviations, lakeflow_anomaly_learning_weeks, lakeflow_anomaly_sensitivity, lakeflow_anomaly_weeks,
  lakeflow_as_of, lakeflow_audit, lakeflow_billing_usage_table, lakeflow_canceled_updates, lakeflow_continuous_after_hours,
  lakeflow_custom_models, lakeflow_dormant_days, lakeflow_dropped_hours, lakeflow_duration_factor, lakeflow_duration_margin_minutes,
  lakeflow_exclude_pipelines, lakeflow_expectation_factor, lakeflow_expectation_failures, lakeflow_expectation_margin_share,
  lakeflow_extra_alerts, lakeflow_feed_gap_minutes, lakeflow_feed_lag_minutes, lakeflow_feed_late_minutes, lakeflow_flapping_hours,
  lakeflow_flapping_incidents, lakeflow_full_recomputes, lakeflow_grace_default_minutes, lakeflow_grace_factor, lakeflow_grace_margin_minutes,
  lakeflow_history_days, lakeflow_history_seconds, lakeflow_inferred_overdue_factor, lakeflow_inferred_runs, lakeflow_inferred_span_hours,
  lakeflow_inferred_wait_days, lakeflow_lineage_days, lakeflow_lineage_table, lakeflow_list_prices_table, lakeflow_longest_gap_factor,
  lakeflow_lookback_hours, lakeflow_max_dropped_share, lakeflow_max_lag_seconds, lakeflow_missed_heartbeats, lakeflow_moving_minutes,
  lakeflow_outage_minutes, lakeflow_outage_pipelines, lakeflow_overdue_factor, lakeflow_pager, lakeflow_pipelines_table,
  lakeflow_readers, lakeflow_recompute_days, lakeflow_recovery_factor, lakeflow_regular_share, lakeflow_regular_tolerance,
  lakeflow_relapse_hours, lakeflow_restart_minutes, lakeflow_retry_minutes, lakeflow_same_time_hours, lakeflow_service_level_days,
  lakeflow_settings_table, lakeflow_slice_days, lakeflow_slices, lakeflow_sources, lakeflow_sources_per_statement,
  lakeflow_spike_deviations, lakeflow_spike_errors, lakeflow_stale_minutes, lakeflow_startup_minutes, lakeflow_steady_minutes,
  lakeflow_stuck_default_minutes, lakeflow_stuck_factor, lakeflow_stuck_floor_minutes, lakeflow_sweep_hours, lakeflow_system_table_days,
  lakeflow_table_pages, lakeflow_top_tier, lakeflow_unit_tests, lakeflow_update_timeline_table, lakeflow_volume_factor,
  lakeflow_volume_margin_rows, lakeflow_workspace_ids, lakeflow_workspace_url, lakeflow_workspace_urls]
macros:
  check_sources: [write]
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
  snooze: [alert_id, rule, pipeline_id, pipeline_name, hours, starts_at, ends_at, by, reason]
  unsnooze: [alert_id, rule, pipeline_id, pipeline_name]
  after_alerts: []
seeds:
  pipeline_settings: [pipeline_id, pipeline_name, owner, tier, expected_interval_minutes, heartbeat_seconds, paired_gateway,
    muted_until, retired, max_dropped_share, max_lag_seconds, table_name, schedule, timezone, grace_minutes, continuous,
    workspace_id, depends_on, anomaly_sensitivity]
  error_categories: [priority, pattern, category, first_step]
selectors: [scheduled, lean, pager, audit]
targets: [demo, duckdb, spark, databricks]
bundle_variables: [warehouse_id, on_call_email, catalog, schema, dbt_vars, schedule, daily_schedule, custom_schedule,
  alert_schedule, alert_pause_status, alert_subscriptions, notify, routes_file, export, secret_scope, threads, timeout_seconds,
  failure_emails, failure_destinations, analyst_emails, tags, run_as, permissions, root_path]
make_commands: [build, command, report, docs, test, pytest, test-quick, lint, bench, generated]
