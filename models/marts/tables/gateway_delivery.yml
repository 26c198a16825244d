version: 2

models:
  - name: gateway_delivery
    description: >
      One row per gateway table and paired ingestion pipeline: has what the gateway staged reached the table?
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_gateway_delivery_holds
          arguments:
            grain: [gateway_id, gateway_table_name, pipeline_id]
            checks:
              - lag_seconds >= 0
            scope: audit
    columns:
      - {name: gateway_id, data_type: string, description: "{{ doc('lakeflow_gateway_id') }}"}
      - name: gateway_table_name
        data_type: string
        description: "The table's name in the gateway's log."
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - name: table_name
        data_type: string
        description: "The table's name in the ingestion pipeline. Null when it has no counterpart there."
      - name: gateway_status
        data_type: string
        description: "The table's status in the gateway, as in table_progress."
      - name: status
        data_type: string
        description: "The table's status in the ingestion pipeline. Null when it has no counterpart there."
      - name: rows_staged
        data_type: bigint
        description: Rows that the gateway upserted and deleted.
      - name: last_staged_at
        data_type: timestamp
        description: When the gateway last staged a change.
      - name: last_delivered_at
        data_type: timestamp
        description: When the ingestion pipeline last applied changes or finished a run.
      - name: waiting_since
        data_type: timestamp
        description: When the oldest undelivered change was staged. Null when none waits.
      - name: rows_delivered
        data_type: bigint
        description: "Rows that the ingestion pipeline applied. They are the gateway's rows again: never add the two."
      - name: lag_seconds
        data_type: double
        description: >
          How long the oldest undelivered change has waited; 0 when none does. Null when the table has no counterpart.
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
