version: 2

models:
  - name: int_lakeflow__flows
    description: "One row per pipeline, table and flow: its totals over all updates, and how its last run stands."
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: flow_name, description: "{{ doc('lakeflow_flow_name') }}"}
      - {name: phase, description: "{{ doc('lakeflow_phase') }}"}
      - {name: update_id, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: status, description: "{{ doc('lakeflow_status') }}"}
      - {name: failed_at, description: "{{ doc('lakeflow_failed_at') }}"}
      - {name: error_message, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: is_finished, description: "{{ doc('lakeflow_is_finished') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: last_report_at, description: "{{ doc('lakeflow_last_report_at') }}"}
      - {name: last_change_at, description: "{{ doc('lakeflow_last_change_at') }}"}
      - {name: source_changed_at, description: "{{ doc('lakeflow_source_changed_at') }}"}
      - {name: rows_output, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, description: "{{ doc('lakeflow_bytes_output') }}"}
      - {name: latency_seconds, description: "{{ doc('lakeflow_latency_seconds') }}"}
      - {name: batch_seconds, description: "{{ doc('lakeflow_batch_seconds') }}"}
      - {name: backlog_bytes, description: "{{ doc('lakeflow_backlog_bytes') }}"}
      - {name: backlog_records, description: "{{ doc('lakeflow_backlog_records') }}"}
      - {name: backlog_files, description: "{{ doc('lakeflow_backlog_files') }}"}
      - {name: backlog_seconds, description: "{{ doc('lakeflow_backlog_seconds') }}"}
      - name: heartbeats_update_number
        description: The update_number of the run that recent_heartbeats come from.
      - {name: recent_heartbeats, description: "{{ doc('lakeflow_recent_heartbeats') }}"}
      - {name: measured_at, description: "{{ doc('lakeflow_measured_at') }}"}
      - {name: is_in_live_update, description: "{{ doc('lakeflow_is_in_live_update') }}"}
      - {name: is_current, description: "{{ doc('lakeflow_is_current') }}"}
