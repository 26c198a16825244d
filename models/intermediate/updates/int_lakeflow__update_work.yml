version: 2

models:
  - name: int_lakeflow__update_work
    description: "One row per update with flows: its totals, and the flow whose failure came first."
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: tables_processed, description: "{{ doc('lakeflow_tables_processed') }}"}
      - {name: rows_output, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: skipped_flows, description: "{{ doc('lakeflow_skipped_flows') }}"}
      - {name: failed_flow, description: "{{ doc('lakeflow_failed_flow') }}"}
      - {name: failed_table, description: "{{ doc('lakeflow_failed_table') }}"}
      - {name: error_class, description: "{{ doc('lakeflow_error_class') }}"}
      - {name: error_message, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: root_cause_class, description: "{{ doc('lakeflow_root_cause_class') }}"}
      - {name: root_cause, description: "{{ doc('lakeflow_root_cause') }}"}
