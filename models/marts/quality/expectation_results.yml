version: 2

models:
  - name: expectation_results
    description: One row per update, table and expectation that reported counts.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_expectation_results_holds
          arguments:
            grain: [pipeline_id, update_id, table_name, expectation_name]
            checks:
              - failure_rate between 0 and 1
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - name: expectation_name
        data_type: string
        description: "The rule's name."
      - name: action
        data_type: string
        description: "What a failing row causes: ALLOW, DROP or FAIL. Null when the log has no definition of the rule."
      - name: passed_records
        data_type: bigint
        description: Rows that met the rule.
      - name: failed_records
        data_type: bigint
        description: Rows that broke the rule. One row can break several rules.
      - name: failure_rate
        data_type: double
        description: Failed records over all records checked. Null when there are none.
      - {name: last_report_at, data_type: timestamp, description: "{{ doc('lakeflow_last_report_at') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
