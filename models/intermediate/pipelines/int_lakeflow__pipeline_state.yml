version: 2

models:
  - name: int_lakeflow__pipeline_state
    description: >
      One row per pipeline: its latest update and record, and the time at which each kind of silence becomes a fault.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: first_event_at, description: "{{ doc('lakeflow_first_event_at') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: is_gateway, description: "{{ doc('lakeflow_is_gateway') }}"}
      - {name: is_continuous, description: "{{ doc('lakeflow_is_continuous') }}"}
      - {name: default_catalog, description: "{{ doc('lakeflow_default_catalog') }}"}
      - {name: default_schema, description: "{{ doc('lakeflow_default_schema') }}"}
      - {name: has_progress_events, description: "{{ doc('lakeflow_has_progress_events') }}"}
      - {name: configured_heartbeat_seconds, description: "{{ doc('lakeflow_configured_heartbeat_seconds') }}"}
      - {name: declared_heartbeat_seconds, description: "{{ doc('lakeflow_declared_heartbeat_seconds') }}"}
      - {name: paired_gateway, description: "{{ doc('lakeflow_paired_gateway') }}"}
      - {name: pipeline_key, description: "{{ doc('lakeflow_pipeline_key') }}"}
      - {name: owner, description: "{{ doc('lakeflow_owner') }}"}
      - {name: tier, description: "{{ doc('lakeflow_tier') }}"}
      - {name: expected_interval_seconds, description: "{{ doc('lakeflow_expected_interval_seconds') }}"}
      - {name: muted_until, description: "{{ doc('lakeflow_muted_until') }}"}
      - {name: is_retired, description: "{{ doc('lakeflow_is_retired') }}"}
      - {name: max_dropped_share, description: "{{ doc('lakeflow_max_dropped_share') }}"}
      - {name: max_lag_seconds, description: "{{ doc('lakeflow_max_lag_seconds') }}"}
      - {name: source_name, description: "{{ doc('lakeflow_source_name') }}"}
      - {name: coverage, description: "{{ doc('lakeflow_coverage') }}"}
      - {name: source_reason, description: "{{ doc('lakeflow_source_reason') }}"}
      - {name: observed_until, description: "{{ doc('lakeflow_observed_until') }}"}
      - {name: basis, description: "{{ doc('lakeflow_basis') }}"}
      - {name: update_id, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: run_status, description: "{{ doc('lakeflow_run_status') }}"}
      - {name: trigger_cause, description: "{{ doc('lakeflow_trigger_cause') }}"}
      - {name: started_at, description: "{{ doc('lakeflow_started_at') }}"}
      - {name: running_at, description: "{{ doc('lakeflow_running_at') }}"}
      - {name: ended_at, description: "{{ doc('lakeflow_ended_at') }}"}
      - {name: is_full_refresh, description: "{{ doc('lakeflow_is_full_refresh') }}"}
      - {name: last_outcome, description: "{{ doc('lakeflow_last_outcome') }}"}
      - {name: last_success_at, description: "{{ doc('lakeflow_last_success_at') }}"}
      - {name: error_message, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: updates_completed, description: "{{ doc('lakeflow_updates_completed') }}"}
      - {name: updates_failed, description: "{{ doc('lakeflow_updates_failed') }}"}
      - {name: median_duration_seconds, description: "{{ doc('lakeflow_median_duration_seconds') }}"}
      - {name: p95_duration_seconds, description: "{{ doc('lakeflow_p95_duration_seconds') }}"}
      - {name: inferred_interval_seconds, description: "{{ doc('lakeflow_inferred_interval_seconds') }}"}
      - {name: longest_gap_seconds, description: "{{ doc('lakeflow_longest_gap_seconds') }}"}
      - {name: last_report_at, description: "{{ doc('lakeflow_last_report_at') }}"}
      - name: observed_heartbeat_seconds
        description: "The median gap between a gateway's heartbeats, held to 30 to 3,600."
      - {name: consecutive_failures, description: "{{ doc('lakeflow_consecutive_failures') }}"}
      - {name: is_development, description: "{{ doc('lakeflow_is_development') }}"}
      - name: is_live
        description: Whether the latest real update has no ending yet.
      - name: is_starting
        description: Whether the latest update has a state, and is not running yet.
      - name: promises_heartbeats
        description: Whether it is a gateway with progress events on.
      - name: is_watched
        description: "Whether its silence is judged: its log is read, and it is not retired."
      - {name: heartbeat_seconds, description: "{{ doc('lakeflow_heartbeat_seconds') }}"}
      - name: silence_limit_seconds
        description: How long a flow may go without a report.
      - name: run_limit_seconds
        description: How long the live update may take before it is stuck. Null when there is no limit.
      - name: success_limit_seconds
        description: How long it may go without a success. Null when there is no limit.
      - name: grace_until
        description: "Until when the latest update's start excuses silence."
      - name: down_at
        description: "When a continuous pipeline stopped, or when a gateway's silence becomes too long."
      - name: stuck_at
        description: When the live update becomes stuck.
      - name: overdue_at
        description: When it becomes overdue without a new success.
      - name: is_down
        description: Whether it is continuous, and has no live update or no heartbeat.
      - name: is_stuck
        description: Whether the live update has taken too long.
      - name: is_overdue
        description: Whether its last success is too long ago.
