version: 2

models:
  - name: alerts
    description: One row per alert that is open now, and neither snoozed nor muted. A view, so that it can tell when dbt itself has stopped.
    config:
      contract: {enforced: true}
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
      - {name: environment, data_type: string, description: "{{ doc('lakeflow_environment') }}"}
      - name: what_changed
        data_type: string
        description: >
          A few lines on what changed since the last good run, in the pipeline and upstream of it. They are facts, and
          need not be the cause. Null if the log shows no change or no good run, and for an outage.
      - {name: acknowledged_by, data_type: string, description: "Who took it last, by alert_notes. Null if nobody has since it opened."}
      - {name: acknowledged_at, data_type: timestamp, description: "When they took it. Null if nobody has, or their row has no time."}
