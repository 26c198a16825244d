version: 2

models:
  - name: alert_history
    description: One row each time an alert opens, with its columns as a build last saw them. No full refresh removes it.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_alert_history_holds
          arguments:
            grain: [alert_id, opened_at]
            checks:
              - closed_at is null or closed_at >= opened_at
              - closed_because in ('recovered', 'replaced', 'retired', 'forgotten', 'settings_changed')
    columns:
      - {name: alert_id, data_type: string, description: "{{ doc('lakeflow_alert_id') }}"}
      - {name: rule, data_type: string, description: "{{ doc('lakeflow_rule') }}"}
      - {name: severity, data_type: string, description: "{{ doc('lakeflow_severity') }}"}
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_alert_pipeline_id') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_alert_table_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: tier, data_type: string, description: "{{ doc('lakeflow_tier') }}"}
      - {name: since, data_type: timestamp, description: "{{ doc('lakeflow_since') }}"}
      - {name: reason, data_type: string, description: "{{ doc('lakeflow_reason') }}"}
      - {name: observed_value, data_type: double, description: "{{ doc('lakeflow_observed_value') }}"}
      - {name: threshold, data_type: double, description: "{{ doc('lakeflow_threshold') }}"}
      - {name: unit, data_type: string, description: "{{ doc('lakeflow_unit') }}"}
      - {name: link, data_type: string, description: "{{ doc('lakeflow_link') }}"}
      - {name: workspace_id, data_type: string, description: "{{ doc('lakeflow_workspace_id') }}"}
      - {name: caused_by, data_type: string, description: "{{ doc('lakeflow_alert_caused_by') }}"}
      - {name: first_step, data_type: string, description: "{{ doc('lakeflow_alert_first_step') }}"}
      - {name: affected, data_type: string, description: "{{ doc('lakeflow_alert_affected') }}"}
      - name: opened_at
        data_type: timestamp
        description: When a build first saw it. For monitor_stale, when the monitor became stale.
      - name: closed_at
        data_type: timestamp
        description: When a build first saw that it was over. Null while it is open, as it is under a snooze.
      - name: shown_at
        data_type: timestamp
        description: When a build first saw it neither snoozed nor muted. Null if it has been quiet all along.
      - name: paged_at
        data_type: timestamp
        description: When a build first saw it so, and as a page. Null if it has paged nobody.
      - name: closed_because
        data_type: string
        description: >
          recovered; replaced, by another alert; retired, with its pipeline or table; forgotten; or settings_changed. Null while it
          is open, and for one that closed before format 3.
      - name: is_quiet
        data_type: boolean
        description: Whether it is open, and snoozed or muted now.
      - {name: environment, data_type: string, description: "{{ doc('lakeflow_environment') }}"}
      - name: what_changed
        data_type: string
        description: >
          What changed since the pipeline's last good run, in it and upstream of it: edits, the runtime, a full refresh,
          and the rows of table_changes. Up to four lines, newest first, and a count of the rest. These are facts, and need
          not be the cause. An outage has those of one of its pipelines. Null when the log shows none, or no good run.
