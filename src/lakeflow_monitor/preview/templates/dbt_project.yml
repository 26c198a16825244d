# An ordinary dbt project that has the package lakeflow_monitor. Owners and promises go in seeds/pipeline_settings.csv.
# After a change, run lakeflow-monitor preview again.
name: lakeflow_preview
profile: preview

flags:
  send_anonymous_usage_stats: false

vars:
  # From here, the preview writes these lines again at each run.
  # Up to here. Your own vars go below, and are kept.
  # lakeflow_owner_tags: [owner, team]
  # lakeflow_max_lag_seconds: 900
