version: 2

models:
  - name: int_lakeflow__definitions
    description: >
      One row per pipeline and distinct definition of a flow or a dataset. int_lakeflow__update_hours says when each was logged.
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_definitions_holds
          arguments: {grain: [pipeline_id, definition_key], after_alerts: true, scope: audit}
    columns:
      - {name: flow_name, description: "Null for a dataset's definition, whose parts are expectations and not columns."}

  - name: int_lakeflow__expectation_hours
    description: >
      One row per pipeline, update, flow, expectation and hour: the rows that passed and failed it. An hour's other
      events share a row with the keys '', which marks them as read.
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_expectation_hours_holds
          arguments: {grain: [pipeline_id, update_key, flow_key, expectation_name, event_hour], after_alerts: true, scope: audit}
    columns:
      - {name: rows_dropped, description: "The rows that the flow dropped in the same reports, for any expectation."}

  - name: int_lakeflow__flow_facts
    description: >
      One row per pipeline, update and flow: its hours taken together, and the status that they leave it in.
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_flow_facts_holds
          arguments: {grain: [pipeline_id, update_key, flow_key], after_alerts: true}
    columns:
      - {name: update_key, description: "{{ doc('lakeflow_update_key') }}"}
      - {name: flow_key, description: "{{ doc('lakeflow_flow_key') }}"}
      - {name: is_after_clock, description: "{{ doc('lakeflow_is_after_clock') }}"}
      - {name: loaded_at, description: "The newest load among its events."}
      - {name: is_view, description: "Whether the flow defines a view."}
      - {name: last_report_at, description: "{{ doc('lakeflow_last_report_at') }}"}
      - {name: measured_at, description: "{{ doc('lakeflow_measured_at') }}"}

  - name: int_lakeflow__flow_hours
    description: >
      One row per pipeline, update, flow and hour: what the log said. A missing update or flow has the key ''.
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_flow_hours_holds
          arguments: {grain: [pipeline_id, update_key, flow_key, event_hour], after_alerts: true}
    columns:
      - {name: update_key, description: "{{ doc('lakeflow_update_key') }}"}
      - {name: flow_key, description: "{{ doc('lakeflow_flow_key') }}"}
      - {name: is_after_clock, description: "{{ doc('lakeflow_is_after_clock') }}"}
      - {name: loaded_at, description: "The newest load among its events."}
      - {name: heartbeats, description: "The time of each heartbeat. Null without any."}
      - {name: failure_times, description: "The time of each failure of the flow. Null without any."}
      - {name: lag_readings, description: "Each backlog or latency in seconds, with its time. Null without any."}
      - {name: last_progress_at, description: "The last report of a batch, of a finish, or of having nothing to read."}
      - {name: report_count, description: "{{ doc('lakeflow_report_count') }}"}
      - {name: has_running_counts, description: "Whether the flow counted rows before it completed, as streams do."}

  - name: int_lakeflow__update_facts
    description: >
      One row per pipeline and update: its hours taken together.
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_update_facts_holds
          arguments: {grain: [pipeline_id, update_key], after_alerts: true}
    columns:
      - {name: update_key, description: "{{ doc('lakeflow_update_key') }}"}
      - {name: is_after_clock, description: "{{ doc('lakeflow_is_after_clock') }}"}
      - {name: loaded_at, description: "The newest load among its events."}
      - {name: is_dry_run, description: "{{ doc('lakeflow_is_dry_run') }}"}
      - {name: first_state_at, description: "{{ doc('lakeflow_first_state_at') }}"}
      - {name: setup_at, description: "{{ doc('lakeflow_setup_at') }}"}
      - {name: first_progress_at, description: "{{ doc('lakeflow_first_progress_at') }}"}
      - {name: outcome, description: "{{ doc('lakeflow_outcome') }}"}
      - {name: excluded_flows, description: "How many flows it left out, with the first and last by name. Null for none."}
      - {name: logged_exception, description: "The update's first own exception, or else the last of any event."}
      - {name: last_message, description: "The last error's message, or else the ending's."}

  - name: int_lakeflow__update_hours
    description: >
      One row per pipeline, update and hour: what the log said. Events without an update have the key ''.
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_update_hours_holds
          arguments: {grain: [pipeline_id, update_key, event_hour], after_alerts: true}
    columns:
      - {name: update_key, description: "{{ doc('lakeflow_update_key') }}"}
      - {name: is_after_clock, description: "{{ doc('lakeflow_is_after_clock') }}"}
      - {name: loaded_at, description: "The newest load among its events."}
      - name: created_at
        description: "The hour's first create_update, which the columns from trigger_cause on come from."
      - {name: last_bare_state_at, description: "The last event about the update's start or state that has no details."}
      - {name: is_from_api, description: "Whether an event has the shape that only the REST API gives."}
      - {name: first_own_exception, description: "The first exception of an error that names no flow."}
      - {name: edits, description: "The time and the author of each edit of the pipeline. Null without any."}
      - {name: definitions, description: "The time and the key of each definition. Null without any."}
      - {name: definitions_digest, description: "The same for hours that logged the same definitions."}
