version: 2

models:
  - name: deprecations
    description: One row per pipeline and deprecated feature that it was warned of.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_deprecations_holds
          arguments:
            grain: [pipeline_id, deprecation]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: deprecation, data_type: string, description: "{{ doc('lakeflow_deprecation') }}"}
      - {name: message, data_type: string, description: "{{ doc('lakeflow_message') }}"}
      - name: warning_count
        data_type: bigint
        description: How often it was logged.
      - {name: first_event_at, data_type: timestamp, description: "{{ doc('lakeflow_first_event_at') }}"}
      - {name: last_event_at, data_type: timestamp, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
