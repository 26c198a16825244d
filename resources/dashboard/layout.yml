# The dashboard's pages. A widget takes its rows from the SQL file that `data` names.
# A table lists its columns. A bar chart sums its y, by x and color.
# Each query of history reads 30 days of it, whatever the filters say.
filters:
  - {title: Pipeline, field: pipeline_name, type: filter-multi-select}
  - {title: Owner, field: owner, type: filter-multi-select}
  - {title: Time in the last 30 days, field: happened_at, type: filter-date-range-picker}

pages:
  Now:
    - title: What needs attention
      data: alerts
      columns: [severity, rule, pipeline_name, table_name, owner, since, reason, link]
    - title: Pipeline health
      data: health
      columns: [pipeline_name, health, health_reason, owner, last_success_at, next_due_at, success_rate, observed_until]
  Runs:
    - {title: Minutes by phase, data: run_phases, x: happened_at, y: minutes, color: phase}
    - title: Updates
      data: runs
      columns: [pipeline_name, happened_at, run_status, trigger_cause, duration_minutes, total_rows_affected, error_message]
  Errors:
    - {title: Errors by hour, data: error_hours, x: happened_at, y: error_count, color: pipeline_name}
    - title: Errors and warnings
      data: errors
      columns: [happened_at, pipeline_name, level, category, root_cause_class, cause, first_step]
  Tables and gateways:
    - {title: Rows through the gateways, data: gateway_hours, x: happened_at, y: rows_affected, color: phase}
    - title: Tables
      data: tables
      columns: [pipeline_name, table_name, phase, status, status_reason, snapshot_percent, latency_seconds, last_change_at]
  Data quality:
    - {title: Failed records, data: expectations, x: happened_at, y: failed_records, color: expectation_name}
    - title: Failing expectations
      data: expectations
      columns: [happened_at, pipeline_name, table_name, expectation_name, action, failed_records, failure_rate]
