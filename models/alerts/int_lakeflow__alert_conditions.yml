version: 2

models:
  - name: int_lakeflow__alert_conditions
    description: >
      One row per condition that held when the monitor last built. The view alerts applies the wall clock to it.
    columns:
      - {name: alert_id, description: "{{ doc('lakeflow_alert_id') }}"}
      - {name: rule, description: "{{ doc('lakeflow_rule') }}"}
      - {name: severity, description: "{{ doc('lakeflow_severity') }}"}
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: table_name, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: owner, description: "{{ doc('lakeflow_owner') }}"}
      - {name: tier, description: "{{ doc('lakeflow_tier') }}"}
      - {name: since, description: "{{ doc('lakeflow_since') }}"}
      - {name: reason, description: "{{ doc('lakeflow_reason') }}"}
      - {name: observed_value, description: "{{ doc('lakeflow_observed_value') }}"}
      - {name: threshold, description: "{{ doc('lakeflow_threshold') }}"}
      - {name: unit, description: "{{ doc('lakeflow_unit') }}"}
      - {name: is_silence, description: "{{ doc('lakeflow_is_silence') }}"}
      - {name: muted_until, description: "{{ doc('lakeflow_muted_until') }}"}
      - {name: observed_until, description: "{{ doc('lakeflow_observed_until') }}"}
      - {name: link, description: "{{ doc('lakeflow_link') }}"}
