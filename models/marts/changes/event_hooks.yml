version: 2

models:
  - name: event_hooks
    description: One row per pipeline and event hook, with its latest status.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_event_hooks_holds
          arguments:
            grain: [pipeline_id, hook_name]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: hook_name, data_type: string, description: "{{ doc('lakeflow_hook_name') }}"}
      - {name: hook_status, data_type: string, description: "{{ doc('lakeflow_hook_status') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: event_at, data_type: timestamp, description: "{{ doc('lakeflow_event_at') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
