version: 2

models:
  - name: int_lakeflow__update_history
    description: >
      The table behind int_lakeflow__updates. A build works out only its stale rows: see
      macros/modelling/stale_updates.sql.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: request_id, description: "{{ doc('lakeflow_request_id') }}"}
      - {name: outcome, description: "{{ doc('lakeflow_outcome') }}"}
      - {name: trigger_cause, description: "{{ doc('lakeflow_trigger_cause') }}"}
      - {name: dbr_version, description: "{{ doc('lakeflow_dbr_version') }}"}
      - {name: compute_type, description: "{{ doc('lakeflow_compute_type') }}"}
      - {name: is_full_refresh, description: "{{ doc('lakeflow_is_full_refresh') }}"}
      - {name: has_full_refresh_selection, description: "{{ doc('lakeflow_has_full_refresh_selection') }}"}
      - {name: is_validate_only, description: "{{ doc('lakeflow_is_validate_only') }}"}
      - {name: is_explore_only, description: "{{ doc('lakeflow_is_explore_only') }}"}
      - {name: is_development, description: "{{ doc('lakeflow_is_development') }}"}
      - {name: is_continuous, description: "{{ doc('lakeflow_is_continuous') }}"}
      - {name: is_real, description: "{{ doc('lakeflow_is_real') }}"}
      - {name: is_abandoned, description: "{{ doc('lakeflow_is_abandoned') }}"}
      - {name: started_at, description: "{{ doc('lakeflow_started_at') }}"}
      - {name: ended_at, description: "{{ doc('lakeflow_ended_at') }}"}
      - {name: proved_good_at, description: "{{ doc('lakeflow_proved_good_at') }}"}
      - {name: event_count, description: "{{ doc('lakeflow_event_count') }}"}
      - {name: error_count, description: "{{ doc('lakeflow_error_count') }}"}
      - {name: run_status, description: "{{ doc('lakeflow_run_status') }}"}
      - {name: running_at, description: "{{ doc('lakeflow_running_at') }}"}
      - {name: update_number, description: "{{ doc('lakeflow_update_number') }}"}
      - {name: is_latest, description: "{{ doc('lakeflow_is_latest') }}"}
      - {name: good_updates_so_far, description: "{{ doc('lakeflow_good_updates_so_far') }}"}
      - {name: duration_seconds, description: "{{ doc('lakeflow_duration_seconds') }}"}
      - {name: waiting_seconds, description: "{{ doc('lakeflow_waiting_seconds') }}"}
      - {name: setup_seconds, description: "{{ doc('lakeflow_setup_seconds') }}"}
      - {name: running_seconds, description: "{{ doc('lakeflow_running_seconds') }}"}
      - {name: tables_processed, description: "{{ doc('lakeflow_tables_processed') }}"}
      - {name: rows_output, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: error_class, description: "{{ doc('lakeflow_error_class') }}"}
      - {name: error_message, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: root_cause_class, description: "{{ doc('lakeflow_root_cause_class') }}"}
      - {name: root_cause, description: "{{ doc('lakeflow_root_cause') }}"}
      - {name: failed_flow, description: "{{ doc('lakeflow_failed_flow') }}"}
      - {name: failed_table, description: "{{ doc('lakeflow_failed_table') }}"}
      - {name: skipped_flows, description: "{{ doc('lakeflow_skipped_flows') }}"}
      - {name: basis, description: "{{ doc('lakeflow_basis') }}"}
      - name: is_settled
        description: Whether so many real updates have followed that builds leave this one alone.
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: revised_at, description: "{{ doc('lakeflow_revised_at') }}"}
