version: 2

models:
  - name: update_costs
    description: |
      One row per billed update and currency, at the effective list price, for the usage of the last
      lakeflow_system_table_days. Usage outside updates is only in pipeline_costs.
      Off until both billing tables are named.
    config:
      # The model turns itself on. Were it off in its SQL, dbt would apply this entry to a user's model of the same name.
      enabled: false
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_update_costs_holds
          arguments:
            grain: [pipeline_id, update_id, currency_code]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: currency_code, data_type: string, description: "{{ doc('lakeflow_currency_code') }}"}
      - {name: usage_quantity, data_type: double, description: "{{ doc('lakeflow_usage_quantity') }}"}
      - {name: list_cost, data_type: double, description: "{{ doc('lakeflow_list_cost') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
