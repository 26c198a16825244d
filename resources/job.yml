resources:
  jobs:
    lakeflow_monitor:
      name: Lakeflow monitor
      # Two builds at once would race for the archive.
      max_concurrent_runs: 1
      queue: {enabled: true}
      schedule:
        quartz_cron_expression: ${var.schedule}
        timezone_id: UTC
      timeout_seconds: ${var.timeout_seconds}
      tags: ${var.tags}
      run_as: ${var.run_as}
      email_notifications:
        on_failure: ${var.failure_emails}
      environments:
        - environment_key: dbt
          spec:
            environment_version: "4"
            dependencies: [dbt-core==1.11.16, dbt-databricks==1.12.7]
      tasks:
        - task_key: monitor
          environment_key: dbt
          dbt_task:
            source: WORKSPACE
            project_directory: ..
            warehouse_id: ${var.warehouse_id}
            catalog: ${var.catalog}
            schema: ${var.schema}
            commands:
              # The tests come last, so that one added to an inner model cannot hold back the alerts either.
              - "dbt build --threads 8 --exclude-resource-type test unit_test --vars '{lakeflow_custom_models: false, ${var.dbt_vars}}'"
              - "dbt test --threads 8 --exclude-resource-type unit_test --vars '{lakeflow_custom_models: false, ${var.dbt_vars}}'"

        # Apart, so that a broken model of an analyst's cannot stop the monitor.
        - task_key: custom_models
          depends_on: [{task_key: monitor}]
          environment_key: dbt
          dbt_task:
            source: WORKSPACE
            project_directory: ..
            warehouse_id: ${var.warehouse_id}
            catalog: ${var.catalog}
            schema: ${var.schema}
            commands:
              - "dbt build --select path:models/custom --exclude-resource-type unit_test --vars '{${var.dbt_vars}}'"
