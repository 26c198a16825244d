version: 2

models:
  - name: alerts
    description: One row per condition open now. A view, so that it can tell when dbt itself has stopped.
    config:
      contract: {enforced: true}
    columns:
      - {name: alert_id, data_type: string, description: "{{ doc('lakeflow_alert_id') }}"}
      - {name: rule, data_type: string, description: "{{ doc('lakeflow_rule') }}"}
      - {name: severity, data_type: string, description: "{{ doc('lakeflow_severity') }}"}
      - name: pipeline_id
        data_type: string
        description: "The pipeline's id. Null when the alert is about the monitor, or a source of several pipelines."
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - name: table_name
        data_type: string
        description: The table concerned. Null when the alert is about more than one.
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: tier, data_type: string, description: "{{ doc('lakeflow_tier') }}"}
      - {name: since, data_type: timestamp, description: "{{ doc('lakeflow_since') }}"}
      - {name: reason, data_type: string, description: "{{ doc('lakeflow_reason') }}"}
      - {name: observed_value, data_type: double, description: "{{ doc('lakeflow_observed_value') }}"}
      - {name: threshold, data_type: double, description: "{{ doc('lakeflow_threshold') }}"}
      - {name: unit, data_type: string, description: "{{ doc('lakeflow_unit') }}"}
      - {name: link, data_type: string, description: "{{ doc('lakeflow_link') }}"}
      - {name: workspace_id, data_type: string, description: "{{ doc('lakeflow_workspace_id') }}"}
