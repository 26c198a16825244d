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
      # lean, full, or check, which builds nothing and tries the set-up as run_as.
      parameters:
        - {name: build, default: lean}
      tags: ${var.tags}
      run_as: ${var.run_as}
      email_notifications:
        on_failure: ${var.failure_emails}
      webhook_notifications:
        on_failure: ${var.failure_destinations}
      environments:
        - &dbt_environment
          environment_key: dbt
          spec:
            environment_version: "4"
            # Later builds of dbt's parser download a program as they install, which closed egress refuses.
            dependencies: [dbt-core==1.12.0, dbt-core-experimental-parser==2.0.0a4, dbt-databricks==1.12.7]
        # Apart, so that a package of the command's that cannot be installed does not stop the build.
        # Serverless may keep this environment: after changing the command's Python, raise the version in pyproject.toml.
        - environment_key: command
          spec:
            environment_version: "4"
            dependencies:
              - dbt-core==1.12.0
              - dbt-core-experimental-parser==2.0.0a4
              - dbt-databricks==1.12.7
              - apprise==2.4.0
              - opentelemetry-exporter-otlp-proto-http==1.46.1
              - opentelemetry-sdk==1.46.2
              - ${workspace.file_path}
      # Each task has its own timeout. One on the job would end the run before notify could tell of a build that hangs.
      # Serverless would retry a failed task, and notify would wait for that. With disable_auto_optimization the next run is the retry.
      tasks:
        - task_key: is_lean
          condition_task: {left: "{{job.parameters.build}}", op: EQUAL_TO, right: lean}

        - task_key: monitor
          depends_on: [{task_key: is_lean, outcome: "true"}]
          timeout_seconds: ${var.timeout_seconds}
          disable_auto_optimization: true
          environment_key: dbt
          dbt_task: &project
            source: WORKSPACE
            project_directory: ..
            warehouse_id: ${var.warehouse_id}
            catalog: ${var.catalog}
            schema: ${var.schema}
            commands:
              - "dbt build --selector lean --threads ${var.threads} --vars '{lakeflow_custom_models: false, ${var.dbt_vars}}'"

        - task_key: is_check
          depends_on: [{task_key: is_lean, outcome: "false"}]
          condition_task: {left: "{{job.parameters.build}}", op: EQUAL_TO, right: check}

        - task_key: check
          depends_on: [{task_key: is_check, outcome: "true"}]
          timeout_seconds: ${var.timeout_seconds}
          disable_auto_optimization: true
          environment_key: dbt
          dbt_task:
            <<: *project
            commands:
              - "dbt run-operation check_sources --args '{write: true}' --vars '{lakeflow_custom_models: false, ${var.dbt_vars}}'"

        - task_key: full_build
          depends_on: [{task_key: is_check, outcome: "false"}]
          timeout_seconds: ${var.timeout_seconds}
          disable_auto_optimization: true
          environment_key: dbt
          dbt_task:
            <<: *project
            commands:
              # The tests come last, so that one added to an inner model cannot hold back the alerts.
              - "dbt build --exclude-resource-type test unit_test --threads ${var.threads} --vars '{lakeflow_custom_models: false, ${var.dbt_vars}}'"
              - "dbt test --selector audit --threads ${var.threads} --vars '{lakeflow_custom_models: false, ${var.dbt_vars}}'"

        # A run takes its result from the tasks that nothing depends on. This one fails it when the build has failed.
        - task_key: is_built
          depends_on: &builds [{task_key: monitor}, {task_key: full_build}]
          run_if: NONE_FAILED
          condition_task: {left: built, op: EQUAL_TO, right: built}

        - task_key: is_notify_on
          depends_on: *builds
          run_if: ALL_DONE
          condition_task: {left: "${var.notify}", op: EQUAL_TO, right: "true"}

        - task_key: notify
          depends_on: [{task_key: is_notify_on, outcome: "true"}]
          environment_key: command
          timeout_seconds: 600
          disable_auto_optimization: true
          python_wheel_task:
            package_name: lakeflow_monitor
            entry_point: lakeflow-monitor
            parameters:
              - notify
              - --routes=${workspace.file_path}/${var.routes_file}
              - --secret-scope=${var.secret_scope}
              - --project-dir=${workspace.file_path}
              - --warehouse-id=${var.warehouse_id}
              - --catalog=${var.catalog}
              - --schema=${var.schema}
              - --vars={${var.dbt_vars}}

        - task_key: is_export_on
          depends_on: *builds
          run_if: ALL_DONE
          condition_task: {left: "${var.export}", op: EQUAL_TO, right: "true"}

        - task_key: export
          depends_on: [{task_key: is_export_on, outcome: "true"}]
          environment_key: command
          timeout_seconds: 600
          disable_auto_optimization: true
          python_wheel_task:
            package_name: lakeflow_monitor
            entry_point: lakeflow-monitor
            parameters:
              - export
              - --secret-scope=${var.secret_scope}
              - --project-dir=${workspace.file_path}
              - --warehouse-id=${var.warehouse_id}
              - --catalog=${var.catalog}
              - --schema=${var.schema}
              - --vars={${var.dbt_vars}}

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
      environments: [*dbt_environment]
      tasks:
        - task_key: custom_models
          disable_auto_optimization: true
          environment_key: dbt
          dbt_task:
            <<: *project
            commands:
              - "dbt build --select path:models/custom --exclude-resource-type unit_test --threads ${var.threads} --vars '{${var.dbt_vars}}'"
