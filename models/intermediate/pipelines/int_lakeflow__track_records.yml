version: 2

models:
  - name: int_lakeflow__track_records
    description: "One row per pipeline with a real update: its outcomes, and what is usual for it."
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: last_outcome, description: "{{ doc('lakeflow_last_outcome') }}"}
      - {name: error_message, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: last_success_at, description: "{{ doc('lakeflow_last_success_at') }}"}
      - {name: consecutive_failures, description: "{{ doc('lakeflow_consecutive_failures') }}"}
      - {name: updates_completed, description: "{{ doc('lakeflow_updates_completed') }}"}
      - {name: updates_failed, description: "{{ doc('lakeflow_updates_failed') }}"}
      - {name: median_duration_seconds, description: "{{ doc('lakeflow_median_duration_seconds') }}"}
      - {name: p95_duration_seconds, description: "{{ doc('lakeflow_p95_duration_seconds') }}"}
      - {name: inferred_interval_seconds, description: "{{ doc('lakeflow_inferred_interval_seconds') }}"}
      - {name: longest_gap_seconds, description: "{{ doc('lakeflow_longest_gap_seconds') }}"}
