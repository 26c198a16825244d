# Deploys the jobs, the SQL alert and the dashboard. See docs/deploy.md.
bundle:
  name: lakeflow_monitor
  databricks_cli_version: ">= 0.286.0"

include:
  - resources/*.yml

sync:
  # A workspace takes any .lvdash.json for a dashboard, so the file would be a second one, with no warehouse or schema.
  exclude: ["*.lvdash.json", docs/*.md, docs/*.png, samples, tools]

permissions: ${var.permissions}

# The CLI takes no complex variable from --var or the environment. Set those under a target, or in
# .databricks/bundle/<target>/variable-overrides.json.
variables:
  warehouse_id:
    description: The SQL warehouse that runs dbt, the alert and the dashboard.
  on_call_email:
    # It has no default: whoever deploys may be a service principal, whose user name is an id.
    description: The workspace user who is notified of pages, and when the monitor's job fails.
  catalog:
    description: >-
      Where the models go. It must exist, and a newer workspace may have no `main`: its own catalog has the workspace's name.
      A run of the job with `--params build=check` tells.
    default: main
  schema:
    description: Where the models go. dbt creates it, and a second one for inner models, whose name ends in _inner.
    default: lakeflow_monitor
  dbt_vars:
    description: dbt vars, as YAML without the outer braces. Leave it empty to use those in dbt_project.yml.
    default: "lakeflow_sources: [{system_table: system.lakeflow.pipeline_events}]"
  schedule:
    description: When the job runs, as a Quartz expression in UTC. Keep lakeflow_stale_minutes above its interval.
    default: 0 0/15 * * * ?
  daily_schedule:
    description: When the job makes a full build and runs the audit.
    default: 0 5 3 * * ?
  custom_schedule:
    description: When the analysts' models are built.
    default: 0 10 * * * ?
  alert_schedule:
    description: When the SQL alert looks for pages.
    default: 0 0/5 * * * ?
  alert_pause_status:
    description: PAUSED or UNPAUSED. Pause the SQL alert if something else sends the pages.
    default: UNPAUSED
  alert_subscriptions:
    description: Whom the SQL alert notifies, each by user_email or by the destination_id of a notification destination.
    type: complex
    default: [{user_email: "${var.on_call_email}"}]
  notify:
    description: Whether the job runs `lakeflow-monitor notify` after each build, "true" or "false".
    default: "false"
  routes_file:
    description: >-
      The routes of notify, as a path in this folder. Every viewer can read it, so keep addresses in the secret scope.
      A file in .gitignore is not deployed.
    default: routes.yml
  export:
    description: >-
      Whether the job runs `lakeflow-monitor export` after each build, "true" or "false". It reads the secrets
      OTEL_EXPORTER_OTLP_ENDPOINT and OTEL_EXPORTER_OTLP_HEADERS.
    default: "false"
  secret_scope:
    description: The secret scope with the addresses and keys of notify and export. run_as needs READ on it.
    default: lakeflow_monitor
  threads:
    description: How many models dbt builds at once. Keep it at lakeflow_readers or above.
    default: 16
  timeout_seconds:
    description: When a build is stopped. A first load of a long history may need more.
    default: 3600
  failure_emails:
    description: Who is notified when the monitor's job fails.
    type: complex
    default: ["${var.on_call_email}"]
  failure_destinations:
    description: The notification destinations that are notified too, each by its id.
    type: complex
    default: []
  analyst_emails:
    description: Who is notified when the job of the analysts' models fails.
    type: complex
    default: []
  tags:
    description: Tags on the jobs.
    type: complex
    default: {project: lakeflow_monitor}
  run_as:
    description: >-
      Who the jobs and the alert run as, by user_name or service_principal_name. It must be able to read the logs.
      A service principal that deploys must set it, since the default names a user.
    type: complex
    default: {user_name: "${workspace.current_user.userName}"}
  permissions:
    description: Who may view, run or manage the files, jobs, alert and dashboard. It gives no access to data.
    type: complex
    default: []
  root_path:
    description: The workspace folder of the prod target. Anyone who can write to it can run code as run_as.
    default: /Workspace/${bundle.name}/${bundle.target}

targets:
  # Its schedules are paused, its names carry the developer's, and it notifies nobody.
  dev:
    mode: development
    default: true
    variables:
      schema: lakeflow_monitor_dev
      alert_pause_status: PAUSED
      on_call_email: nobody
      alert_subscriptions: []
      failure_emails: []

  prod:
    mode: production
    workspace:
      root_path: ${var.root_path}
    variables:
      permissions: [{group_name: users, level: CAN_VIEW}]
