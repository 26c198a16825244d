version: 2

models:
  - name: int_lakeflow__pipelines
    description: >
      One row per pipeline that has events, an unreadable log, or a declared interval: what it is, whose, and its
      clock.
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
