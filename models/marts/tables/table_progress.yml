version: 2

models:
  - name: table_progress
    description: "One row per pipeline and table: is data moving, and how much has moved?"
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_table_progress_holds
          arguments:
            grain: [pipeline_id, table_name]
            checks:
              - table_name is not null and phase is not null and status is not null
              - snapshot_percent between 0 and 100
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: phase, data_type: string, description: "{{ doc('lakeflow_phase') }}"}
      - name: status
        data_type: string
        description: active, idle, stalled, overdue, not_started, failed, complete or stopped.
      - name: status_reason
        data_type: string
        description: Why, in a sentence.
      - {name: flow_count, data_type: bigint, description: "{{ doc('lakeflow_flow_count') }}"}
      - {name: rows_output, data_type: bigint, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, data_type: bigint, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, data_type: bigint, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, data_type: bigint, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, data_type: bigint, description: "{{ doc('lakeflow_bytes_output') }}"}
      - {name: snapshot_rows, data_type: bigint, description: "{{ doc('lakeflow_snapshot_rows') }}"}
      - {name: snapshot_attempts, data_type: bigint, description: "{{ doc('lakeflow_snapshot_attempts') }}"}
      - {name: snapshot_percent, data_type: double, description: "{{ doc('lakeflow_snapshot_percent') }}"}
      - {name: snapshot_seconds_left, data_type: double, description: "{{ doc('lakeflow_snapshot_seconds_left') }}"}
      - {name: snapshot_started_at, data_type: timestamp, description: "{{ doc('lakeflow_snapshot_started_at') }}"}
      - {name: latency_seconds, data_type: double, description: "{{ doc('lakeflow_latency_seconds') }}"}
      - {name: batch_seconds, data_type: double, description: "{{ doc('lakeflow_batch_seconds') }}"}
      - {name: source_changed_at, data_type: timestamp, description: "{{ doc('lakeflow_source_changed_at') }}"}
      - {name: failed_at, data_type: timestamp, description: "{{ doc('lakeflow_failed_at') }}"}
      - {name: last_event_at, data_type: timestamp, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: last_report_at, data_type: timestamp, description: "{{ doc('lakeflow_last_report_at') }}"}
      - {name: last_change_at, data_type: timestamp, description: "{{ doc('lakeflow_last_change_at') }}"}
      - {name: heartbeat_seconds, data_type: bigint, description: "{{ doc('lakeflow_heartbeat_seconds') }}"}
      - {name: is_gateway, data_type: boolean, description: "{{ doc('lakeflow_is_gateway') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: observed_until, data_type: timestamp, description: "{{ doc('lakeflow_observed_until') }}"}
      - name: last_refreshed_at
        data_type: timestamp
        description: When it was last brought up to date, even with nothing to write. Null when it never was.
