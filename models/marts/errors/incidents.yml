version: 2

models:
  - name: incidents
    description: |
      One row per fault of a pipeline: its failed updates, from the first until all of them are fixed. A cancellation
      neither opens nor ends an incident.

      - An update fixes only what it ran. The incident ends with the first completed update by which each flow that failed
        has succeeded, or is no longer defined. A failure that names no flow is fixed by any completed update.
      - A continuous pipeline has recovered once it has run for lakeflow_steady_minutes. If it fails again within
        lakeflow_relapse_hours, that is the same incident, which then ends when it has stayed up for twice the longest gap
        between those failures.
      - The error is that of the latest failure that has an exception and is not fixed.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_incidents_holds
          arguments:
            grain: [incident_id]
            checks:
              - last_failed_at >= started_at
              - resolved_at >= last_failed_at
    columns:
      - name: incident_id
        data_type: string
        description: Stays the same as retries and late events arrive.
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - name: status
        data_type: string
        description: open or recovered.
      - name: started_at
        data_type: timestamp
        description: When the first attempt failed.
      - name: last_failed_at
        data_type: timestamp
        description: When the last attempt failed.
      - name: resolved_at
        data_type: timestamp
        description: When what failed had run well, or stayed up long enough. Null while the incident is open.
      - name: attempts
        data_type: bigint
        description: Failed updates in the incident, retries included.
      - name: retries
        data_type: bigint
        description: The attempts that were automatic retries.
      - {name: error_class, data_type: string, description: "{{ doc('lakeflow_error_class') }}"}
      - {name: error_message, data_type: string, description: "{{ doc('lakeflow_error_message') }}"}
      - {name: root_cause_class, data_type: string, description: "{{ doc('lakeflow_root_cause_class') }}"}
      - {name: root_cause, data_type: string, description: "{{ doc('lakeflow_root_cause') }}"}
      - {name: failed_flow, data_type: string, description: "{{ doc('lakeflow_failed_flow') }}"}
      - {name: failed_table, data_type: string, description: "{{ doc('lakeflow_failed_table') }}"}
      - {name: skipped_flows, data_type: string, description: "{{ doc('lakeflow_skipped_flows') }}"}
      - name: first_update_id
        data_type: string
        description: The first update that failed.
      - name: last_good_update_id
        data_type: string
        description: The good update before the incident. Null when there was none.
      - name: edited_at
        data_type: timestamp
        description: >
          The last edit of the pipeline between the last good run and the first failed one. Null without one.
      - name: what_changed
        data_type: string
        description: >
          What changed since the last good run, in the pipeline and upstream, as in alert_history. Once the incident is
          over, that is up to its last failure. Null when the log shows nothing.
      - {name: is_development, data_type: boolean, description: "{{ doc('lakeflow_is_development') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: first_error_class, data_type: string, description: "The class of the first attempt's error. error_class is the latest."}
      - {name: first_error_message, data_type: string, description: "The first attempt's error. error_message is the latest."}
