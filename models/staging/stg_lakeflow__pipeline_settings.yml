version: 2

models:
  - name: stg_lakeflow__pipeline_settings
    description: >
      One row per row of the settings in force, from the seed pipeline_settings or lakeflow_settings_table, and per line that
      cannot be read. A file, table, row or value that cannot be read keeps its last good reading, and is a problem.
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
      - {name: timezone, description: "The zone's name; '' for an unknown one, and null where the row gives none."}
      - {name: is_pattern, description: Whether the pipeline's name holds a star.}
      - {name: is_repeat, description: "Whether another row of the same file or table names the same, and applies instead."}
      - {name: precedence, description: "Lower comes first: names, then longer patterns, a row for one workspace, and the table before the seed."}
      - {name: line_number, description: The row's line in the seed. Null for the table's rows and for a last good reading.}
      - {name: problem, description: "{{ doc('lakeflow_problem') }}"}
