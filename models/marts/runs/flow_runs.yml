version: 2

models:
  - name: flow_runs
    description: One row per update and flow. Unit tests are left out. The flows of other dry runs, and helpers, have no counts.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_flow_runs_holds
          arguments:
            grain: [pipeline_id, update_id, flow_name]
            checks:
              - ended_at >= started_at
              - duration_seconds >= 0
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: flow_name, data_type: string, description: "{{ doc('lakeflow_flow_name') }}"}
      - name: table_name
        data_type: string
        description: "The table that the flow writes. Null for a gateway's shared staging flow."
      - {name: phase, data_type: string, description: "{{ doc('lakeflow_phase') }}"}
      - {name: status, data_type: string, description: "{{ doc('lakeflow_status') }}"}
      - {name: started_at, data_type: timestamp, description: "{{ doc('lakeflow_started_at') }}"}
      - {name: ended_at, data_type: timestamp, description: "{{ doc('lakeflow_ended_at') }}"}
      - name: duration_seconds
        data_type: double
        description: "From the flow's start to its end, or to that of its update. Null when it never started."
      - {name: rows_output, data_type: bigint, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, data_type: bigint, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, data_type: bigint, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, data_type: bigint, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, data_type: bigint, description: "{{ doc('lakeflow_bytes_output') }}"}
      - name: executor_seconds
        data_type: double
        description: Task time on executors. Null when none was reported.
      - {name: flow_id, data_type: string, description: "{{ doc('lakeflow_flow_id') }}"}
      - name: is_reset
        data_type: boolean
        description: "Whether a streaming flow's id changed, so that it started from a new checkpoint."
      - {name: error_class, data_type: string, description: "{{ doc('lakeflow_error_class') }}"}
      - {name: error_message, data_type: string, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: is_helper, data_type: boolean, description: "{{ doc('lakeflow_is_helper') }}"}
      - {name: is_dry_run, data_type: boolean, description: "{{ doc('lakeflow_is_dry_run') }}"}
