version: 2

models:
  - name: events_summary
    description: |
      One row per update. It has the columns of Lakehouse Plumber's per-update summary, and more.

      - An update starts at its first create_update, or else its first event, and ends at its last COMPLETED, FAILED or
        CANCELED. Metrics keep its id long after that, and move neither time: in one real log, a run of 34 s spans 1,123 s
        of events.
      - Events without an update id, such as the edit of a pipeline, form no update.
      - Dry runs (validations, explorations, unit tests and rewinds) are listed without tables or rows, and count toward
        nothing else. Nor does an update dated after the clock, or one of which the log has only metrics.
      - Rows that pass through Lakeflow Connect's helper flows count once, where they reach their table.
      - A failure's error is that of the first flow that failed for a reason of its own, or else the update's.
      - A gateway and its ingestion pipeline count the same rows, so never add the two.

      Unlike in Lakehouse Plumber, run_end_time is null while the update is open, an ending outranks any status that follows
      it, tables_processed counts tables and not flows, total_rows_affected includes total_output_rows, pipeline_name is the
      newest name, and duration_minutes is not rounded.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_events_summary_holds
          arguments:
            grain: [pipeline_id, update_id]
            checks:
              - run_start_time is not null and duration_seconds is not null
              - run_end_time >= run_start_time
              - duration_seconds >= 0
              - abs(waiting_seconds + setup_seconds + running_seconds - duration_seconds) < 0.001
    columns:
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: run_status, data_type: string, description: "{{ doc('lakeflow_run_status') }}"}
      - {name: trigger_cause, data_type: string, description: "{{ doc('lakeflow_trigger_cause') }}"}
      - {name: is_full_refresh, data_type: boolean, description: "{{ doc('lakeflow_is_full_refresh') }}"}
      - {name: dbr_version, data_type: string, description: "{{ doc('lakeflow_dbr_version') }}"}
      - {name: compute_type, data_type: string, description: "{{ doc('lakeflow_compute_type') }}"}
      - name: run_start_time
        data_type: timestamp
        description: "When the first create_update was logged, or else the update's first event."
      - name: run_end_time
        data_type: timestamp
        description: When the last COMPLETED, FAILED or CANCELED was logged. Null until then.
      - name: duration_minutes
        data_type: double
        description: duration_seconds over 60, not rounded.
      - {name: tables_processed, data_type: bigint, description: "{{ doc('lakeflow_tables_processed') }}"}
      - name: total_upserted_rows
        data_type: bigint
        description: Rows inserted or updated by all its flows.
      - name: total_deleted_rows
        data_type: bigint
        description: Rows deleted by all its flows.
      - name: total_rows_affected
        data_type: bigint
        description: >
          Rows output, upserted and deleted. A gateway and its ingestion pipeline move the same rows: never add the
          two.
      - name: total_dropped_records
        data_type: bigint
        description: Rows that expectations dropped.
      - name: total_output_rows
        data_type: bigint
        description: Rows appended or recomputed by all its flows.
      - {name: duration_seconds, data_type: double, description: "{{ doc('lakeflow_duration_seconds') }}"}
      - {name: waiting_seconds, data_type: double, description: "{{ doc('lakeflow_waiting_seconds') }}"}
      - {name: setup_seconds, data_type: double, description: "{{ doc('lakeflow_setup_seconds') }}"}
      - {name: running_seconds, data_type: double, description: "{{ doc('lakeflow_running_seconds') }}"}
      - {name: is_validate_only, data_type: boolean, description: "{{ doc('lakeflow_is_validate_only') }}"}
      - {name: is_explore_only, data_type: boolean, description: "{{ doc('lakeflow_is_explore_only') }}"}
      - {name: is_development, data_type: boolean, description: "{{ doc('lakeflow_is_development') }}"}
      - {name: is_continuous, data_type: boolean, description: "{{ doc('lakeflow_is_continuous') }}"}
      - {name: is_abandoned, data_type: boolean, description: "{{ doc('lakeflow_is_abandoned') }}"}
      - {name: request_id, data_type: string, description: "{{ doc('lakeflow_request_id') }}"}
      - {name: event_count, data_type: bigint, description: "{{ doc('lakeflow_event_count') }}"}
      - {name: error_count, data_type: bigint, description: "{{ doc('lakeflow_error_count') }}"}
      - {name: error_class, data_type: string, description: "{{ doc('lakeflow_error_class') }}"}
      - {name: error_message, data_type: string, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: cancellation_cause, data_type: string, description: "{{ doc('lakeflow_cancellation_cause') }}"}
      - {name: is_partial, data_type: boolean, description: "Whether it ran only some tables, by a selection or with EXCLUDED flows."}
      - {name: is_attended, data_type: boolean, description: "Whether a person is at work on it, so that its failure does not page."}
      - {name: workspace_id, data_type: string, description: "{{ doc('lakeflow_workspace_id') }}"}
      - {name: is_test_only, data_type: boolean, description: Whether the update only ran the pipeline's unit tests.}
      - {name: is_rewind, data_type: boolean, description: Whether the update only rewound tables or checkpoints to an earlier time.}
      - {name: is_dry_run, data_type: boolean, description: "{{ doc('lakeflow_is_dry_run') }}"}
