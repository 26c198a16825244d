version: 2

models:
  - name: int_lakeflow__update_log
    description: "One row per update: what its own events say, in flat columns."
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: request_id, description: "{{ doc('lakeflow_request_id') }}"}
      - {name: first_event_at, description: "{{ doc('lakeflow_first_event_at') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - name: created_at
        description: When the first create_update was logged. Null when there is none.
      - {name: first_state_at, description: "{{ doc('lakeflow_first_state_at') }}"}
      - {name: setup_at, description: "{{ doc('lakeflow_setup_at') }}"}
      - {name: running_at, description: "{{ doc('lakeflow_running_at') }}"}
      - {name: first_progress_at, description: "{{ doc('lakeflow_first_progress_at') }}"}
      - {name: ended_at, description: "{{ doc('lakeflow_ended_at') }}"}
      - {name: outcome, description: "{{ doc('lakeflow_outcome') }}"}
      - {name: latest_state, description: "{{ doc('lakeflow_latest_state') }}"}
      - {name: trigger_cause, description: "{{ doc('lakeflow_trigger_cause') }}"}
      - {name: dbr_version, description: "{{ doc('lakeflow_dbr_version') }}"}
      - {name: event_count, description: "{{ doc('lakeflow_event_count') }}"}
      - {name: error_count, description: "{{ doc('lakeflow_error_count') }}"}
      - {name: error_class, description: "{{ doc('lakeflow_error_class') }}"}
      - {name: root_cause_class, description: "{{ doc('lakeflow_root_cause_class') }}"}
      - {name: root_cause, description: "{{ doc('lakeflow_root_cause') }}"}
      - {name: error_message, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: is_full_refresh, description: "{{ doc('lakeflow_is_full_refresh') }}"}
      - {name: has_full_refresh_selection, description: "{{ doc('lakeflow_has_full_refresh_selection') }}"}
      - {name: is_validate_only, description: "{{ doc('lakeflow_is_validate_only') }}"}
      - {name: is_explore_only, description: "{{ doc('lakeflow_is_explore_only') }}"}
      - name: is_maintenance
        description: Whether the update was a maintenance run.
      - {name: is_development, description: "{{ doc('lakeflow_is_development') }}"}
      - {name: is_continuous, description: "{{ doc('lakeflow_is_continuous') }}"}
      - {name: compute_type, description: "{{ doc('lakeflow_compute_type') }}"}
