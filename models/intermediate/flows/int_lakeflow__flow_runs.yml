version: 2

models:
  - name: int_lakeflow__flow_runs
    description: >
      One row per pipeline, update and flow, with the table that it writes. Views are left out: they never run.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_key, description: "{{ doc('lakeflow_update_key') }}"}
      - {name: flow_key, description: "{{ doc('lakeflow_flow_key') }}"}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: status, description: "{{ doc('lakeflow_status') }}"}
      - name: is_counted
        description: False for validate-only and explore-only updates.
      - {name: default_catalog, description: "{{ doc('lakeflow_default_catalog') }}"}
      - {name: default_schema, description: "{{ doc('lakeflow_default_schema') }}"}
      - {name: started_at, description: "{{ doc('lakeflow_started_at') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: last_report_at, description: "{{ doc('lakeflow_last_report_at') }}"}
      - {name: last_change_at, description: "{{ doc('lakeflow_last_change_at') }}"}
      - name: first_flow_id
        description: The first flow_id of the run.
      - name: last_flow_id
        description: The last flow_id of the run.
      - {name: rows_output, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, description: "{{ doc('lakeflow_bytes_output') }}"}
      - {name: executor_ms, description: "{{ doc('lakeflow_executor_ms') }}"}
      - {name: error_class, description: "{{ doc('lakeflow_error_class') }}"}
      - {name: error_message, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: root_cause_class, description: "{{ doc('lakeflow_root_cause_class') }}"}
      - {name: root_cause, description: "{{ doc('lakeflow_root_cause') }}"}
      - {name: backlog, description: "{{ doc('lakeflow_backlog') }}"}
      - {name: latency, description: "{{ doc('lakeflow_latency') }}"}
      - {name: source_changed_at, description: "{{ doc('lakeflow_source_changed_at') }}"}
      - {name: recent_heartbeats, description: "{{ doc('lakeflow_recent_heartbeats') }}"}
      - {name: update_id, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: flow_name, description: "{{ doc('lakeflow_flow_name') }}"}
      - {name: table_name, description: "{{ doc('lakeflow_table_name') }}"}
      - name: is_defined
        description: "Whether this update logged the flow's definition."
      - {name: phase, description: "{{ doc('lakeflow_phase') }}"}
      - {name: ended_at, description: "{{ doc('lakeflow_ended_at') }}"}
      - {name: failed_at, description: "{{ doc('lakeflow_failed_at') }}"}
