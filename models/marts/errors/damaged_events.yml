version: 2

models:
  - name: damaged_events
    description: >
      One row per event whose details are not JSON, as when they were cut off. It is archived and counted, but its state
      and figures are unknown.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_damaged_events_holds
          arguments:
            grain: [pipeline_id, event_id]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('lakeflow_event_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: flow_name, data_type: string, description: "{{ doc('lakeflow_flow_name') }}"}
      - {name: event_at, data_type: timestamp, description: "{{ doc('lakeflow_event_at') }}"}
      - {name: event_type, data_type: string, description: "{{ doc('lakeflow_event_type') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
