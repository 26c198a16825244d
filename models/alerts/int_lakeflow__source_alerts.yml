version: 2

models:
  - name: int_lakeflow__source_alerts
    description: One row per unreadable source, and one for the monitor itself, dated to when it will be stale.
    columns:
      - {name: rule, description: "{{ doc('lakeflow_rule') }}"}
      - {name: severity, description: "{{ doc('lakeflow_severity') }}"}
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: subject, description: "{{ doc('lakeflow_subject') }}"}
      - {name: update_id, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: since, description: "{{ doc('lakeflow_since') }}"}
      - {name: reason, description: "{{ doc('lakeflow_reason') }}"}
      - {name: observed_value, description: "{{ doc('lakeflow_observed_value') }}"}
      - {name: threshold, description: "{{ doc('lakeflow_threshold') }}"}
      - {name: unit, description: "{{ doc('lakeflow_unit') }}"}
      - {name: is_silence, description: "{{ doc('lakeflow_is_silence') }}"}
