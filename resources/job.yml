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
      parameters:
        - {name: build, default: lean}
      timeout_seconds: ${var.timeout_seconds}
      tags: ${var.tags}
      run_as: ${var.run_as}
      email_notifications:
        on_failure: ${var.failure_emails}
      webhook_notifications:
        on_failure: ${var.failure_destinations}
      environments: &environments
        - environment_key: dbt
          spec:
            environment_version: "4"
            dependencies: [dbt-core==1.11.16, dbt-databricks==1.12.7]
      tasks:
        - task_key: is_lean
          condition_task: {left: "{{job.parameters.build}}", op: EQUAL_TO, right: lean}

        - task_key: monitor
          depends_on: [{task_key: is_lean, outcome: "true"}]
          environment_key: dbt
          dbt_task: &project
            source: WORKSPACE
            project_directory: ..
            warehouse_id: ${var.warehouse_id}
            catalog: ${var.catalog}
            schema: ${var.schema}
            commands:
              - "dbt build --selector lean --threads ${var.threads} --vars '{lakeflow_custom_models: false, ${var.dbt_vars}}'"

        - task_key: full_build
          depends_on: [{task_key: is_lean, outcome: "false"}]
          environment_key: dbt
          dbt_task:
            <<: *project
            commands:
              # The tests come last, so that one added to an inner model cannot hold back the alerts.
              - "dbt build --exclude-resource-type test unit_test --threads ${var.threads} --vars '{lakeflow_custom_models: false, ${var.dbt_vars}}'"
              - "dbt test --selector audit --threads ${var.threads} --vars '{lakeflow_custom_models: false, ${var.dbt_vars}}'"

    # It only starts a run of the job above, and so waits in the same queue as the scheduled builds.
    lakeflow_daily:
      name: Lakeflow monitor, daily full build
      max_concurrent_runs: 1
      schedule:
        quartz_cron_expression: ${var.daily_schedule}
        timezone_id: UTC
      tags: ${var.tags}
      run_as: ${var.run_as}
      email_notifications:
        on_failure: ${var.failure_emails}
      tasks:
        - task_key: start_full_build
          run_job_task:
            job_id: ${resources.jobs.lakeflow_monitor.id}
            job_parameters: {build: full}

    # Apart, so that a broken model of an analyst's neither stops the monitor nor mails on-call.
    lakeflow_custom_models:
      name: Lakeflow monitor, analysts' models
      max_concurrent_runs: 1
      schedule:
        quartz_cron_expression: ${var.custom_schedule}
        timezone_id: UTC
      timeout_seconds: ${var.timeout_seconds}
      tags: ${var.tags}
      run_as: ${var.run_as}
      email_notifications:
        on_failure: ${var.analyst_emails}
      environments: *environments
      tasks:
        - task_key: custom_models
          environment_key: dbt
          dbt_task:
            <<: *project
            commands:
              - "dbt build --select path:models/custom --exclude-resource-type unit_test --threads ${var.threads} --vars '{${var.dbt_vars}}'"
