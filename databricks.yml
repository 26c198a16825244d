# Deploys the job, the SQL alert and the dashboard. See docs/deploying.md.
bundle:
  name: lakeflow_monitor
  databricks_cli_version: ">= 0.281.0"

include:
  - resources/*.yml

sync:
  exclude: [docs/*.md, docs/*.png, samples, tools]

variables:
  warehouse_id:
    description: The SQL warehouse that runs dbt, the alert and the dashboard.
  on_call_email:
    description: The workspace user whom the SQL alert notifies.
    default: ${workspace.current_user.userName}
  catalog:
    description: Where the models go. It must exist.
    default: main
  schema:
    description: Where the models go. dbt creates it.
    default: lakeflow_monitor
  dbt_vars:
    description: dbt vars, as YAML without the outer braces. Leave it empty to use those in dbt_project.yml.
    default: "lakeflow_sources: [{system_table: system.lakeflow.pipeline_events}]"
  schedule:
    description: When the job runs, as a Quartz expression in UTC. Keep lakeflow_stale_minutes above its interval.
    default: 0 0/15 * * * ?
  alert_schedule:
    description: When the SQL alert looks for pages.
    default: 0 0/5 * * * ?
  timeout_seconds:
    description: When a run of the job is stopped. A first load of a long history may need more.
    default: 3600
  failure_emails:
    description: Who is told when the job fails.
    type: complex
    default: ["${var.on_call_email}"]
  tags:
    description: Tags on the job.
    type: complex
    default: {project: lakeflow_monitor}
  run_as:
    description: Who the job and the alert run as, by user_name or service_principal_name. It must be able to read the logs.
    type: complex
    default: {user_name: "${workspace.current_user.userName}"}

targets:
  # Its schedules are paused, and its names carry the developer's.
  dev:
    mode: development
    default: true
    variables:
      schema: lakeflow_monitor_dev

  prod:
    mode: production
    workspace:
      root_path: /Workspace/Users/${workspace.current_user.userName}/.bundle/${bundle.name}/${bundle.target}
