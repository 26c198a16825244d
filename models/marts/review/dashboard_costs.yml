version: 2

models:
  - name: dashboard_costs
    description: The rows of pipeline_costs for the dashboard. While that model is off, this one still exists, and is empty.
    config:
      contract: {enforced: true}
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: usage_date, data_type: date, description: "{{ doc('lakeflow_usage_date') }}"}
      - {name: currency_code, data_type: string, description: "{{ doc('lakeflow_currency_code') }}"}
      - {name: usage_quantity, data_type: double, description: "{{ doc('lakeflow_usage_quantity') }}"}
      - {name: list_cost, data_type: double, description: "{{ doc('lakeflow_list_cost') }}"}
