version: 2

models:
  - name: error_events
    description: |
      One row per error or warning, with what kind it is and what to try first. Both come from the seed error_categories. A
      pattern found in the root cause's class wins, then one in its message, then one in the outer error, and among equals
      the lowest priority.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_error_events_holds
          arguments:
            grain: [pipeline_id, event_id]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('lakeflow_event_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: flow_name, data_type: string, description: "{{ doc('lakeflow_flow_name') }}"}
      - {name: event_at, data_type: timestamp, description: "{{ doc('lakeflow_event_at') }}"}
      - {name: level, data_type: string, description: "{{ doc('lakeflow_level') }}"}
      - {name: event_type, data_type: string, description: "{{ doc('lakeflow_event_type') }}"}
      - {name: is_stable, data_type: boolean, description: "{{ doc('lakeflow_is_stable') }}"}
      - {name: message, data_type: string, description: "{{ doc('lakeflow_message') }}"}
      - {name: error_class, data_type: string, description: "{{ doc('lakeflow_error_class') }}"}
      - {name: error_message, data_type: string, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: root_cause_class, data_type: string, description: "{{ doc('lakeflow_root_cause_class') }}"}
      - {name: root_cause, data_type: string, description: "{{ doc('lakeflow_root_cause') }}"}
      - {name: category, data_type: string, description: "{{ doc('lakeflow_category') }}"}
      - name: first_step
        data_type: string
        description: What to try first, from the seed error_categories. Null when no pattern matches.
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
