version: 2

models:
  - name: table_throughput
    description: "One row per pipeline, table, phase and hour with a report: how much moved?"
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_table_throughput_holds
          arguments:
            grain: [pipeline_id, table_name, phase, event_hour]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: phase, data_type: string, description: "{{ doc('lakeflow_phase') }}"}
      - {name: event_hour, data_type: timestamp, description: "{{ doc('lakeflow_event_hour') }}"}
      - {name: report_count, data_type: bigint, description: "{{ doc('lakeflow_report_count') }}"}
      - {name: rows_output, data_type: bigint, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, data_type: bigint, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, data_type: bigint, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, data_type: bigint, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, data_type: bigint, description: "{{ doc('lakeflow_bytes_output') }}"}
      - {name: rows_affected, data_type: bigint, description: "{{ doc('lakeflow_rows_affected') }}"}
      - {name: first_change_at, data_type: timestamp, description: "{{ doc('lakeflow_first_change_at') }}"}
      - {name: last_change_at, data_type: timestamp, description: "{{ doc('lakeflow_last_change_at') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
