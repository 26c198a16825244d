version: 2

models:
  - name: rejected_events
    description: One row per distinct row that could not be an event.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_rejected_events_holds
          arguments:
            grain: [reject_id]
            scope: audit
    columns:
      - {name: reject_id, data_type: string, description: "{{ doc('lakeflow_reject_id') }}"}
      - {name: source_name, data_type: string, description: "{{ doc('lakeflow_source_name') }}"}
      - {name: file_name, data_type: string, description: "{{ doc('lakeflow_file_name') }}"}
      - {name: reason, data_type: string, description: "{{ doc('lakeflow_reason') }}"}
      - {name: raw_text, data_type: string, description: "{{ doc('lakeflow_raw_text') }}"}
      - {name: loaded_at, data_type: timestamp, description: "{{ doc('lakeflow_loaded_at') }}"}
