version: 2

models:
  - name: int_lakeflow__pipeline_hours
    description: "One row per pipeline and hour with events: a rollup, see macros/modelling/increments.sql."
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: event_hour, description: "{{ doc('lakeflow_event_hour') }}"}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: event_count, description: "{{ doc('lakeflow_event_count') }}"}
      - {name: metrics_count, description: "{{ doc('lakeflow_metrics_count') }}"}
      - {name: warning_count, description: "{{ doc('lakeflow_warning_count') }}"}
      - {name: error_count, description: "{{ doc('lakeflow_error_count') }}"}
      - {name: stable_error_count, description: "{{ doc('lakeflow_stable_error_count') }}"}
