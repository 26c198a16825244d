version: 2

models:
  - name: all_pipelines_event_log
    description: One row per event, in the shape of event_log(). It has no join or window, so that it can be streamed.
    columns:
      - name: id
        description: "The event's id."
      - name: sequence
        description: "The event's sequence numbers. Null in the system table."
      - name: origin
        description: Where the event came from, with the 28 documented fields.
      - name: timestamp
        description: When the event happened.
      - {name: message, description: "{{ doc('lakeflow_message') }}"}
      - {name: level, description: "{{ doc('lakeflow_level') }}"}
      - {name: maturity_level, description: "{{ doc('lakeflow_maturity_level') }}"}
      - name: error
        description: "The event's error and its chain of exceptions. Null without one."
      - {name: details, description: "{{ doc('lakeflow_details') }}"}
      - {name: event_type, description: "{{ doc('lakeflow_event_type') }}"}
      - name: _source_pipeline
        description: "The pipeline's name on this event, or else its id."
