version: 2

models:
  - name: dropped_rows_daily
    description: "One row per pipeline, table and UTC day with a report: what share of its rows did expectations drop?"
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_dropped_rows_daily_holds
          arguments:
            grain: [pipeline_id, table_name, event_date]
            checks:
              - dropped_share between 0 and 1
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - name: event_date
        data_type: date
        description: The UTC day.
      - {name: rows_affected, data_type: bigint, description: "{{ doc('lakeflow_rows_affected') }}"}
      - {name: rows_dropped, data_type: bigint, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - name: dropped_share
        data_type: double
        description: Rows dropped, over rows dropped and affected. Null without rows.
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
