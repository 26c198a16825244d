version: 2

models:
  - name: table_lag
    description: |
      One row per pipeline and table that has a backlog or a latency: how far behind is it now? These are gauges, so the
      latest reading is taken. A flow that has finished has no backlog. Nor has a materialized view, which logs the size of
      its input as one even when nothing has changed.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_table_lag_holds
          arguments:
            grain: [pipeline_id, table_name]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: phase, data_type: string, description: "{{ doc('lakeflow_phase') }}"}
      - {name: backlog_bytes, data_type: bigint, description: "{{ doc('lakeflow_backlog_bytes') }}"}
      - {name: backlog_records, data_type: bigint, description: "{{ doc('lakeflow_backlog_records') }}"}
      - {name: backlog_files, data_type: bigint, description: "{{ doc('lakeflow_backlog_files') }}"}
      - {name: backlog_seconds, data_type: double, description: "{{ doc('lakeflow_backlog_seconds') }}"}
      - {name: latency_seconds, data_type: double, description: "{{ doc('lakeflow_latency_seconds') }}"}
      - {name: batch_seconds, data_type: double, description: "{{ doc('lakeflow_batch_seconds') }}"}
      - {name: source_changed_at, data_type: timestamp, description: "{{ doc('lakeflow_source_changed_at') }}"}
      - {name: measured_at, data_type: timestamp, description: "{{ doc('lakeflow_measured_at') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
