version: 2

models:
  - name: event_archive
    description: >
      One row per event, from every source in lakeflow_sources. Building this model collects: see macros/collection.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_event_archive_holds
          arguments:
            grain: [pipeline_id, event_id]
            checks:
              - pipeline_id is not null and event_id is not null and event_at is not null
            scope: latest_load
            after_alerts: true
    columns:
      - {name: event_id, data_type: string, description: "{{ doc('lakeflow_event_id') }}"}
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - name: pipeline_name
        data_type: string
        description: "The pipeline's name when the event was logged."
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: flow_name, data_type: string, description: "{{ doc('lakeflow_flow_name') }}"}
      - {name: event_at, data_type: timestamp, description: "{{ doc('lakeflow_event_at') }}"}
      - {name: level, data_type: string, description: "{{ doc('lakeflow_level') }}"}
      - {name: maturity_level, data_type: string, description: "{{ doc('lakeflow_maturity_level') }}"}
      - {name: event_type, data_type: string, description: "{{ doc('lakeflow_event_type') }}"}
      - {name: message, data_type: string, description: "{{ doc('lakeflow_message') }}"}
      - name: origin
        data_type: string
        description: Where the event came from, as JSON text, with every field that the source had.
      - name: sequence
        data_type: string
        description: "The event's sequence numbers, as JSON text. Null in the system table."
      - name: error
        data_type: string
        description: "The event's error, as JSON text. Null without one."
      - {name: details, data_type: string, description: "{{ doc('lakeflow_details') }}"}
      - name: extra_columns
        data_type: string
        description: Any other columns that the source had, as a JSON object of texts. Null without any.
      - {name: source_name, data_type: string, description: "{{ doc('lakeflow_source_name') }}"}
      - {name: loaded_at, data_type: timestamp, description: "{{ doc('lakeflow_loaded_at') }}"}
