version: 2

models:
  - name: user_actions
    description: >
      One row per thing that a person or a job did to a pipeline. The request is left out: it holds the configuration.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_user_actions_holds
          arguments:
            grain: [pipeline_id, event_id]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('lakeflow_event_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: event_at, data_type: timestamp, description: "{{ doc('lakeflow_event_at') }}"}
      - name: action
        data_type: string
        description: What was done, such as CREATE, EDIT or START.
      - {name: user_name, data_type: string, description: "{{ doc('lakeflow_user_name') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
