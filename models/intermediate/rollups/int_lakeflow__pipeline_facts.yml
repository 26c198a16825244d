version: 2

models:
  - name: int_lakeflow__pipeline_facts
    description: >
      One row per pipeline and defined flow, over all updates: a rollup, see macros/modelling/increments.sql. Events that
      define no flow share the key ''.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: flow_key, description: "{{ doc('lakeflow_flow_key') }}"}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: first_event_at, description: "{{ doc('lakeflow_first_event_at') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: is_gateway, description: "{{ doc('lakeflow_is_gateway') }}"}
      - name: newest_name
        description: "The latest event with the pipeline's name."
      - name: spec
        description: The latest create_update of a real update that holds a configuration.
      - name: definition
        description: "The flow's latest definition."
