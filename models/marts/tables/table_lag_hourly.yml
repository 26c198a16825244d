version: 2

models:
  - name: table_lag_hourly
    description: |
      One row per pipeline, table and hour with a backlog or a latency: the hour's last readings, and its worst. Unlike
      table_lag, it keeps the readings of a flow that has since finished.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_table_lag_hourly_holds
          arguments:
            grain: [pipeline_id, table_name, event_hour]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: event_hour, data_type: timestamp, description: "{{ doc('lakeflow_event_hour') }}"}
      - {name: backlog_bytes, data_type: bigint, description: "{{ doc('lakeflow_backlog_bytes') }}"}
      - {name: backlog_records, data_type: bigint, description: "{{ doc('lakeflow_backlog_records') }}"}
      - {name: backlog_files, data_type: bigint, description: "{{ doc('lakeflow_backlog_files') }}"}
      - {name: backlog_seconds, data_type: double, description: "{{ doc('lakeflow_backlog_seconds') }}"}
      - {name: latency_seconds, data_type: double, description: "{{ doc('lakeflow_latency_seconds') }}"}
      - {name: peak_backlog_seconds, data_type: double, description: "{{ doc('lakeflow_peak_backlog_seconds') }}"}
      - {name: peak_latency_seconds, data_type: double, description: "{{ doc('lakeflow_peak_latency_seconds') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
