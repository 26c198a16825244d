version: 2

models:
  - name: stg_lakeflow__events
    description: >
      One row per event, with every field that a model uses in a typed column. Each event's JSON is parsed here, once.
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_events_holds
          arguments: {grain: [pipeline_id, event_id], scope: latest_load, after_alerts: true}
    columns:
      - {name: event_id, description: "{{ doc('lakeflow_event_id') }}"}
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: event_at, description: "{{ doc('lakeflow_event_at') }}"}
      - {name: update_key, description: "{{ doc('lakeflow_update_key') }}"}
      - {name: event_hour, description: "{{ doc('lakeflow_event_hour') }}"}
      - {name: has_details, description: "False where an export has dropped them, as Databricks' SDK and CLI do."}
      - {name: has_damaged_details, description: Whether details is not JSON.}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
      - {name: event_type, description: "{{ doc('lakeflow_event_type') }}"}
      - {name: level, description: "{{ doc('lakeflow_level') }}"}
      - name: pipeline_name
        description: "The pipeline's name on this event."
      - {name: request_id, description: "{{ doc('lakeflow_request_id') }}"}
      - name: maintenance_id
        description: The maintenance run that the event belongs to.
      - {name: flow_id, description: "{{ doc('lakeflow_flow_id') }}"}
      - {name: flow_name, description: "{{ doc('lakeflow_flow_name') }}"}
      - {name: origin_table, description: "{{ doc('lakeflow_origin_table') }}"}
      - {name: is_stable, description: "{{ doc('lakeflow_is_stable') }}"}
      - {name: is_snapshot, description: "{{ doc('lakeflow_is_snapshot') }}"}
      - name: seq_no
        description: "The data plane's sequence number, which settles ties in time; -1 when absent."
      - name: control_seq_no
        description: "The control plane's sequence number, which settles ties in time; -1 when absent."
      - name: message
        description: "The event's text for people. Null for METRICS events, where it would only take room."
      - {name: error_class, description: "{{ doc('lakeflow_error_class') }}"}
      - {name: error_message, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: root_cause_class, description: "{{ doc('lakeflow_root_cause_class') }}"}
      - {name: root_cause, description: "{{ doc('lakeflow_root_cause') }}"}
      - name: update_state
        description: The state in an update_progress event.
      - {name: cancellation_cause, description: "{{ doc('lakeflow_cancellation_cause') }}"}
      - {name: workspace_id, description: "The workspace, where the log names it."}
      - {name: selected_tables, description: "The tables that a partial refresh asks for, in order. Null for a whole one."}
      - {name: is_no_op, description: Whether a planning event found nothing to do. Null for other events.}
      - name: user_action
        description: The action in a user_action event.
      - {name: user_name, description: "{{ doc('lakeflow_user_name') }}"}
      - {name: trigger_cause, description: "{{ doc('lakeflow_trigger_cause') }}"}
      - {name: is_full_refresh, description: "{{ doc('lakeflow_is_full_refresh') }}"}
      - {name: has_full_refresh_selection, description: "{{ doc('lakeflow_has_full_refresh_selection') }}"}
      - {name: is_validate_only, description: "{{ doc('lakeflow_is_validate_only') }}"}
      - {name: is_explore_only, description: "{{ doc('lakeflow_is_explore_only') }}"}
      - {name: is_test_only, description: Whether the event shows that its update runs unit tests.}
      - {name: is_rewind, description: Whether the event asks for a rewind.}
      - {name: dbr_version, description: "{{ doc('lakeflow_dbr_version') }}"}
      - name: has_config
        description: "Whether the event holds the pipeline's configuration."
      - {name: is_continuous, description: "{{ doc('lakeflow_is_continuous') }}"}
      - {name: is_development, description: "{{ doc('lakeflow_is_development') }}"}
      - name: is_serverless
        description: Whether the pipeline runs on serverless compute.
      - {name: is_gateway, description: "{{ doc('lakeflow_is_gateway') }}"}
      - {name: is_ingestion, description: Whether the event shows an ingestion pipeline of Lakeflow Connect.}
      - {name: default_catalog, description: "{{ doc('lakeflow_default_catalog') }}"}
      - {name: default_schema, description: "{{ doc('lakeflow_default_schema') }}"}
      - {name: gateway_id, description: "{{ doc('lakeflow_gateway_id') }}"}
      - {name: has_progress_events, description: "{{ doc('lakeflow_has_progress_events') }}"}
      - {name: configured_heartbeat_seconds, description: "{{ doc('lakeflow_configured_heartbeat_seconds') }}"}
      - name: flow_status
        description: The status in a flow_progress event. Null in time reports.
      - {name: rows_output, description: "{{ doc('lakeflow_rows_output') }}"}
      - {name: rows_upserted, description: "{{ doc('lakeflow_rows_upserted') }}"}
      - {name: rows_deleted, description: "{{ doc('lakeflow_rows_deleted') }}"}
      - {name: rows_dropped, description: "{{ doc('lakeflow_rows_dropped') }}"}
      - {name: bytes_output, description: "{{ doc('lakeflow_bytes_output') }}"}
      - {name: executor_ms, description: "{{ doc('lakeflow_executor_ms') }}"}
      - {name: backlog_bytes, description: "{{ doc('lakeflow_backlog_bytes') }}"}
      - {name: backlog_records, description: "{{ doc('lakeflow_backlog_records') }}"}
      - {name: backlog_files, description: "{{ doc('lakeflow_backlog_files') }}"}
      - {name: backlog_seconds, description: "{{ doc('lakeflow_backlog_seconds') }}"}
      - {name: latency_seconds, description: "{{ doc('lakeflow_latency_seconds') }}"}
      - {name: batch_seconds, description: "{{ doc('lakeflow_batch_seconds') }}"}
      - {name: source_changed_at, description: "{{ doc('lakeflow_source_changed_at') }}"}
      - name: expectation_counts
        description: Passed and failed records of each expectation in this batch.
      - name: snapshot_status
        description: "The status in a snapshot's operation_progress event."
      - {name: is_new_table, description: Whether a snapshot is taken because its table is new. Null when no reason is given.}
      - {name: snapshot_percent, description: "{{ doc('lakeflow_snapshot_percent') }}"}
      - {name: snapshot_seconds_left, description: "{{ doc('lakeflow_snapshot_seconds_left') }}"}
      - name: snapshot_taken_at
        description: The moment at the source that the snapshot shows.
      - name: output_dataset
        description: The dataset or sink that a flow writes.
      - {name: flow_type, description: "{{ doc('lakeflow_flow_type') }}"}
      - name: input_datasets
        description: The datasets of the same pipeline that a flow reads.
      - name: defined_dataset
        description: The dataset that a dataset_definition defines.
      - name: dataset_type
        description: The kind of dataset that a dataset_definition defines.
      - name: expectation_rules
        description: The name and action of each expectation that a dataset defines.
      - name: defined_parts
        description: >
          A flow's columns or a dataset's expectations, one a line: the masked name, a tab, and the type or action. Null
          when the event does not say, or was cut.
      - {name: plan_hash, description: "A hash of a flow's plan, without what differs from run to run. Null without a whole plan."}
      - {name: definition_key, description: The same for definitions that say the same. Null for one with neither parts nor a plan.}
      - name: techniques
        description: The techniques that a planning event weighed, and their issues.
      - {name: deprecation, description: "{{ doc('lakeflow_deprecation') }}"}
      - {name: hook_name, description: "{{ doc('lakeflow_hook_name') }}"}
      - {name: hook_status, description: "{{ doc('lakeflow_hook_status') }}"}
      - name: autoscale_status
        description: The state of a request to resize the cluster.
      - name: requested_executors
        description: Executors that autoscaling asked for.
      - name: executors
        description: Executors in the cluster.
      - name: slot_utilisation
        description: The share of task slots in use in the last minute.
      - name: queued_tasks
        description: The mean number of tasks waiting in the last minute.
