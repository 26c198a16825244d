version: 2

models:
  - name: pipeline_costs
    description: |
      One row per billed pipeline, UTC day and currency: all its usage at the effective list price, with or without an
      update, for today and the lakeflow_system_table_days before, within lakeflow_workspace_ids if that is set. Off until both
      billing tables are named.

      - That price includes public offers, but neither your own discounts nor what your cloud charges for classic compute.
      - A correction counts on the day of the usage that it corrects.
      - Usage without a price has a row of its own. Usage with prices in several currencies counts once, in USD if that is
        one of them.
      - `dbt test --selector audit` checks each pipeline's usage against the bill.
    config:
      # The model turns itself on. Were it off in its SQL, dbt would apply this entry to a user's model of the same name.
      enabled: false
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_pipeline_costs_holds
          arguments:
            grain: [pipeline_id, usage_date, currency_code]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: usage_date, data_type: date, description: "{{ doc('lakeflow_usage_date') }}"}
      - {name: currency_code, data_type: string, description: "{{ doc('lakeflow_currency_code') }}"}
      - {name: usage_quantity, data_type: double, description: "{{ doc('lakeflow_usage_quantity') }}"}
      - {name: list_cost, data_type: double, description: "{{ doc('lakeflow_list_cost') }}"}
      - name: list_cost_outside_updates
        data_type: double
        description: The part of list_cost that the bill gives no update id, such as maintenance.
      - name: has_log
        data_type: boolean
        description: Whether the monitor has any of the pipeline's events. If not, only the inventory can give its name and owner.
