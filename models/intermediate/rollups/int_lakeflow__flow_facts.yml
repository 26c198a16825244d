version: 2

models:
  - name: int_lakeflow__flow_facts
    description: >
      One row per pipeline, update and flow: a rollup, see macros/modelling/increments.sql. A missing update or flow has the key
      ''.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_key, description: "{{ doc('lakeflow_update_key') }}"}
      - {name: flow_key, description: "{{ doc('lakeflow_flow_key') }}"}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: started_at, description: "{{ doc('lakeflow_started_at') }}"}
      - {name: last_report_at, description: "{{ doc('lakeflow_last_report_at') }}"}
      - {name: last_change_at, description: "{{ doc('lakeflow_last_change_at') }}"}
      - {name: origin_table, description: "{{ doc('lakeflow_origin_table') }}"}
      - name: is_view
        description: Whether the flow defines a view.
      - {name: is_snapshot, description: "{{ doc('lakeflow_is_snapshot') }}"}
      - name: has_running_counts
        description: Whether the flow counted rows before it completed, as streams do.
      - name: definition
        description: The latest flow_definition event.
      - name: latest_status
        description: The latest event with a flow status.
      - {name: ending, description: "{{ doc('lakeflow_ending') }}"}
      - name: latest_snapshot
        description: The latest snapshot operation event.
      - name: first_id
        description: The first event with a flow_id.
      - name: last_id
        description: The last event with a flow_id.
      - {name: first_exception, description: "{{ doc('lakeflow_first_exception') }}"}
      - {name: last_exception, description: "{{ doc('lakeflow_last_exception') }}"}
      - {name: backlog, description: "{{ doc('lakeflow_backlog') }}"}
      - {name: latency, description: "{{ doc('lakeflow_latency') }}"}
      - {name: source_changed_at, description: "{{ doc('lakeflow_source_changed_at') }}"}
      - {name: rows_output, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, description: "{{ doc('lakeflow_bytes_output') }}"}
      - {name: executor_ms, description: "{{ doc('lakeflow_executor_ms') }}"}
      - {name: recent_heartbeats, description: "{{ doc('lakeflow_recent_heartbeats') }}"}
