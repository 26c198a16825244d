version: 2

models:
  - name: int_lakeflow__flow_hours
    description: >
      One row per pipeline, update, flow and hour with a count or a gauge: a rollup, see macros/modelling/increments.sql.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_key, description: "{{ doc('lakeflow_update_key') }}"}
      - {name: flow_key, description: "{{ doc('lakeflow_flow_key') }}"}
      - {name: event_hour, description: "{{ doc('lakeflow_event_hour') }}"}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: report_count, description: "{{ doc('lakeflow_report_count') }}"}
      - {name: first_change_at, description: "{{ doc('lakeflow_first_change_at') }}"}
      - {name: last_change_at, description: "{{ doc('lakeflow_last_change_at') }}"}
      - {name: rows_output, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, description: "{{ doc('lakeflow_bytes_output') }}"}
      - {name: backlog, description: "{{ doc('lakeflow_backlog') }}"}
      - {name: latency, description: "{{ doc('lakeflow_latency') }}"}
      - {name: peak_backlog_seconds, description: "{{ doc('lakeflow_peak_backlog_seconds') }}"}
      - {name: peak_latency_seconds, description: "{{ doc('lakeflow_peak_latency_seconds') }}"}
