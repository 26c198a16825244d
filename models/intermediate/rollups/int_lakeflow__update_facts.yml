version: 2

models:
  - name: int_lakeflow__update_facts
    description: >
      One row per pipeline and update: a rollup, see macros/modelling/increments.sql. Events without an update share the key ''.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_key, description: "{{ doc('lakeflow_update_key') }}"}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: first_event_at, description: "{{ doc('lakeflow_first_event_at') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: event_count, description: "{{ doc('lakeflow_event_count') }}"}
      - {name: error_count, description: "{{ doc('lakeflow_error_count') }}"}
      - {name: is_gateway, description: "{{ doc('lakeflow_is_gateway') }}"}
      - {name: request_id, description: "{{ doc('lakeflow_request_id') }}"}
      - name: newest_name
        description: "The latest event with the pipeline's name."
      - name: runtime
        description: The latest event with a runtime version.
      - name: creation
        description: The first create_update event.
      - {name: latest_state, description: "{{ doc('lakeflow_latest_state') }}"}
      - {name: ending, description: "{{ doc('lakeflow_ending') }}"}
      - {name: first_state_at, description: "{{ doc('lakeflow_first_state_at') }}"}
      - {name: setup_at, description: "{{ doc('lakeflow_setup_at') }}"}
      - {name: running_at, description: "{{ doc('lakeflow_running_at') }}"}
      - {name: first_progress_at, description: "{{ doc('lakeflow_first_progress_at') }}"}
      - {name: first_exception, description: "{{ doc('lakeflow_first_exception') }}"}
      - {name: last_exception, description: "{{ doc('lakeflow_last_exception') }}"}
      - name: last_error
        description: "The last stable error, other than the update's ending."
