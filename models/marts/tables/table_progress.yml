version: 2

models:
  - name: table_progress
    description: |
      One row per pipeline and table: is data moving, and how much has moved? A table's name is completed with its
      pipeline's default catalog and schema. Views and a gateway's staging table have no row. Only gateways promise
      heartbeats, so only their tables stall.

      A flow of a continuous update that failed once and runs again is well. It keeps failing if its failures, each within
      lakeflow_relapse_hours of the last, span lakeflow_restart_minutes. It has then recovered when it has not failed for
      twice their longest gap, and at least lakeflow_steady_minutes.

      A snapshot starts a new attempt with a new update, after a failure, or with a new snapshot timestamp.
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
        description: >
          failed: one of its flows last failed, or keeps failing. stalled: it reported before, and has missed three heartbeats.
          overdue: it has missed a schedule or interval, its own or its pipeline's. active: rows moved within three heartbeats.
          idle: it is alive or under way, with no changes. not_started: it is defined, and was never picked up. complete: its
          flows finished. stopped: its update ended before it finished, or it was removed or retired.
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
