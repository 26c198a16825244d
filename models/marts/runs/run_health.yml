version: 2

models:
  - name: run_health
    description: "One row per pipeline: is it well, and if not, why?"
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_run_health_holds
          arguments:
            grain: [pipeline_id]
            checks:
              - pipeline_id is not null and health is not null and health_reason is not null
              - success_rate between 0 and 1
    columns:
      - name: pipeline_id
        data_type: string
        description: "The pipeline's id. For one that only pipeline_settings knows, the id or name given there."
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - name: health
        data_type: string
        description: healthy, degraded, failing, stuck, overdue, down, unmonitored or unknown.
      - name: health_reason
        data_type: string
        description: Why, in a sentence.
      - name: current_state
        data_type: string
        description: The state of the latest real update. Null when there is none.
      - name: latest_update_id
        data_type: string
        description: The newest real update. Null when there is none.
      - {name: last_outcome, data_type: string, description: "{{ doc('lakeflow_last_outcome') }}"}
      - {name: last_success_at, data_type: timestamp, description: "{{ doc('lakeflow_last_success_at') }}"}
      - {name: consecutive_failures, data_type: bigint, description: "{{ doc('lakeflow_consecutive_failures') }}"}
      - name: success_rate
        data_type: double
        description: >
          Completed updates over completed and failed ones, in lakeflow_history_days. One that a job canceled counts as
          failed. Null when there are none.
      - {name: median_duration_seconds, data_type: double, description: "{{ doc('lakeflow_median_duration_seconds') }}"}
      - {name: p95_duration_seconds, data_type: double, description: "{{ doc('lakeflow_p95_duration_seconds') }}"}
      - {name: expected_interval_seconds, data_type: double, description: "{{ doc('lakeflow_expected_interval_seconds') }}"}
      - {name: inferred_interval_seconds, data_type: double, description: "{{ doc('lakeflow_inferred_interval_seconds') }}"}
      - {name: is_gateway, data_type: boolean, description: "{{ doc('lakeflow_is_gateway') }}"}
      - {name: is_continuous, data_type: boolean, description: "{{ doc('lakeflow_is_continuous') }}"}
      - {name: is_development, data_type: boolean, description: "{{ doc('lakeflow_is_development') }}"}
      - {name: is_retired, data_type: boolean, description: "{{ doc('lakeflow_is_retired') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: tier, data_type: string, description: "{{ doc('lakeflow_tier') }}"}
      - {name: source_name, data_type: string, description: "{{ doc('lakeflow_source_name') }}"}
      - {name: last_event_at, data_type: timestamp, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: observed_until, data_type: timestamp, description: "{{ doc('lakeflow_observed_until') }}"}
      - {name: schedule, data_type: string, description: "The schedule that it is held to. Null without one that can be read."}
      - {name: last_due_at, data_type: timestamp, description: When a run was last due. Null without a schedule.}
      - {name: next_due_at, data_type: timestamp, description: When the next run is due. Null without a schedule.}
      - {name: superseded_by, data_type: string, description: The newer id that has taken its name. Null while it is the live one.}
      - {name: is_dormant, data_type: boolean, description: "Whether it has no settings and has long been silent, and so does not page."}
      - {name: workspace_id, data_type: string, description: "{{ doc('lakeflow_workspace_id') }}"}
      - {name: job_id, data_type: string, description: "The job whose trigger it is held to. Null without one, or where the settings promise."}
      - {name: deleted_at, data_type: timestamp, description: When the inventory says that it was deleted. Null otherwise.}
      - {name: environment, data_type: string, description: "{{ doc('lakeflow_environment') }}"}
