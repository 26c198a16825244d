version: 2

models:
  - name: stg_lakeflow__pipeline_settings
    description: >
      One row per filled row of the seed pipeline_settings, typed. A value that cannot be read is null, and a problem.
    columns:
      - name: pipeline_name
        description: The name in the row, if any.
      - {name: owner, description: "{{ doc('lakeflow_owner') }}"}
      - {name: tier, description: "{{ doc('lakeflow_tier') }}"}
      - {name: paired_gateway, description: "{{ doc('lakeflow_paired_gateway') }}"}
      - {name: muted_until, description: "{{ doc('lakeflow_muted_until') }}"}
      - {name: max_lag_seconds, description: "{{ doc('lakeflow_max_lag_seconds') }}"}
      - {name: pipeline_key, description: "{{ doc('lakeflow_pipeline_key') }}"}
      - {name: expected_interval_seconds, description: "{{ doc('lakeflow_expected_interval_seconds') }}"}
      - {name: heartbeat_seconds, description: "{{ doc('lakeflow_heartbeat_seconds') }}"}
      - {name: max_dropped_share, description: "{{ doc('lakeflow_max_dropped_share') }}"}
      - {name: is_retired, description: "{{ doc('lakeflow_is_retired') }}"}
      - {name: problem, description: "{{ doc('lakeflow_problem') }}"}
