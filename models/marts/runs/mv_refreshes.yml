version: 2

models:
  - name: mv_refreshes
    description: >
      One row per planned refresh of a materialized view. Planning events are EVOLVING: their shape may change.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_mv_refreshes_holds
          arguments:
            grain: [pipeline_id, event_id]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('lakeflow_event_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: flow_name, data_type: string, description: "{{ doc('lakeflow_flow_name') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - name: planned_at
        data_type: timestamp
        description: When the refresh was planned.
      - name: technique
        data_type: string
        description: How the view was refreshed, such as ROW_BASED, NO_OP or COMPLETE_RECOMPUTE.
      - name: is_full_recompute
        data_type: boolean
        description: Whether the whole view was computed again.
      - name: reason
        data_type: string
        description: The issues that stood in the way of an incremental refresh. Null without any.
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
