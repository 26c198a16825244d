version: 2

models:
  - name: outages
    description: One row per stretch of time in which one class of error hit several pipelines.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_outages_holds
          arguments:
            grain: [outage_id]
            checks:
              - last_error_at >= started_at
            scope: audit
    columns:
      - name: outage_id
        data_type: string
        description: Made from the class and the start.
      - name: error_class
        data_type: string
        description: "The root cause's class, which the errors share."
      - name: started_at
        data_type: timestamp
        description: When the first error was logged.
      - name: last_error_at
        data_type: timestamp
        description: When the last error was logged.
      - name: pipeline_count
        data_type: bigint
        description: Pipelines that were hit.
      - {name: error_count, data_type: bigint, description: "{{ doc('lakeflow_error_count') }}"}
      - name: pipeline_names
        data_type: string
        description: The pipelines that were hit, by name.
      - {name: category, data_type: string, description: "{{ doc('lakeflow_category') }}"}
      - {name: root_cause, data_type: string, description: "{{ doc('lakeflow_root_cause') }}"}
