version: 2

models:
  - name: int_lakeflow__tables
    description: "One row per pipeline and table: its flows taken together."
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: flow_count, description: "{{ doc('lakeflow_flow_count') }}"}
      - {name: is_current, description: "{{ doc('lakeflow_is_current') }}"}
      - {name: is_finished, description: "{{ doc('lakeflow_is_finished') }}"}
      - {name: is_in_live_update, description: "{{ doc('lakeflow_is_in_live_update') }}"}
      - {name: phase, description: "{{ doc('lakeflow_phase') }}"}
      - {name: failed_at, description: "{{ doc('lakeflow_failed_at') }}"}
      - {name: error_message, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: last_report_at, description: "{{ doc('lakeflow_last_report_at') }}"}
      - {name: last_change_at, description: "{{ doc('lakeflow_last_change_at') }}"}
      - {name: source_changed_at, description: "{{ doc('lakeflow_source_changed_at') }}"}
      - {name: measured_at, description: "{{ doc('lakeflow_measured_at') }}"}
      - {name: rows_output, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, description: "{{ doc('lakeflow_bytes_output') }}"}
      - {name: backlog_bytes, description: "{{ doc('lakeflow_backlog_bytes') }}"}
      - {name: backlog_records, description: "{{ doc('lakeflow_backlog_records') }}"}
      - {name: backlog_files, description: "{{ doc('lakeflow_backlog_files') }}"}
      - {name: backlog_seconds, description: "{{ doc('lakeflow_backlog_seconds') }}"}
      - {name: latency_seconds, description: "{{ doc('lakeflow_latency_seconds') }}"}
      - {name: batch_seconds, description: "{{ doc('lakeflow_batch_seconds') }}"}
