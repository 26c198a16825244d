version: 2

models:
  - name: int_lakeflow__flow_totals
    description: >
      Up to two rows per pipeline, table and flow: its runs folded over all updates, and over the settled ones alone.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: flow_name, description: "{{ doc('lakeflow_flow_name') }}"}
      - name: is_settled
        description: True for the row of the settled updates, from which the next build starts. Null for the row of all.
      - name: newest
        description: "The update_number and phase of the flow's newest run."
      - name: defined_in
        description: The update_number of the last update that defined the flow and finished setting up.
      - name: last_run
        description: How the last run stands, leaving out runs that were excluded or are still queued.
      - name: heartbeats
        description: The recent heartbeats of the last run that has two or more.
      - {name: revised_at, description: "{{ doc('lakeflow_revised_at') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: last_report_at, description: "{{ doc('lakeflow_last_report_at') }}"}
      - {name: last_change_at, description: "{{ doc('lakeflow_last_change_at') }}"}
      - {name: source_changed_at, description: "{{ doc('lakeflow_source_changed_at') }}"}
      - {name: rows_output, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, description: "{{ doc('lakeflow_bytes_output') }}"}
