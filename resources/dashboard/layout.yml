# The dashboard's pages. A widget takes its rows from the SQL file that `data` names.
# A table lists its columns. A bar chart sums its y, by x and color.
# Each query of history reads 30 days of it, or what its title says, whatever the filters say.
filters:
  - {title: Pipeline, field: pipeline_name, type: filter-multi-select}
  - {title: Owner, field: owner, type: filter-multi-select}
  - {title: Time in the last 30 days, field: happened_at, type: filter-date-range-picker}

pages:
  Now:
    - title: What needs attention
      data: alerts
      columns: [severity, rule, pipeline_name, table_name, owner, acknowledged_by, since, reason, what_changed, first_step,
        caused_by, affected, acknowledged_at, link, alert_id]
    - title: Pipeline health
      data: health
      columns: [pipeline_name, health, health_reason, coverage_gaps, owner, last_success_at, next_due_at, success_rate,
        observed_until]
    - title: What is not watched
      data: coverage
      columns: [pipeline_name, health, gap, description, setting, fix, owner]
  What happened:
    - title: Timeline
      data: timeline
      columns: [happened_at, pipeline_name, kind, description, actor, table_name, alert_id]
    - title: Changes to tables
      data: changes
      columns: [happened_at, pipeline_name, table_name, change_type, description]
  Runs:
    - {title: Minutes by phase, data: run_phases, x: happened_at, y: minutes, color: phase}
    - title: Updates
      data: runs
      columns: [pipeline_name, happened_at, run_status, trigger_cause, duration_minutes, total_rows_affected, error_message]
    - title: Due and missed
      data: missed
      columns: [pipeline_name, owner, happened_at, deadline_at]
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
    - title: What each table affects
      data: impact
      columns: [table_name, status, downstream_table_name, downstream_pipeline_name, downstream_owner, steps, is_assumed]
  Data quality:
    - {title: Rows a day, data: volumes, x: happened_at, y: rows_affected, color: verdict}
    - title: Rows against their usual range
      data: volumes
      columns: [happened_at, pipeline_name, table_name, verdict, rows_affected, usual_rows, low_rows, high_rows]
    - {title: Failed records, data: expectations, x: happened_at, y: failed_records, color: expectation_name}
    - title: Failing expectations
      data: expectations
      columns: [happened_at, pipeline_name, table_name, expectation_name, action, failed_records, failure_rate]
  Review:
    - title: Service levels this month and last
      data: service_months
      columns: [service_month, pipeline_name, owner, environment, runs_due, runs_met, percent_available, incidents,
        mean_minutes_to_recover]
    - {title: Minutes unavailable in production, data: service_days, x: happened_at, y: minutes_unavailable, color: owner}
    - title: Slower in the last 7 days than in the 28 before
      data: slower
      columns: [pipeline_name, owner, recent_minutes, earlier_minutes]
    - title: Noisiest alerts
      data: noisy_alerts
      columns: [rule, pipeline_name, owner, pages, openings, last_opened_at]
  Costs:
    - {title: List cost if the billing tables are named, data: costs, x: happened_at, y: list_cost, color: owner}
    - title: What costs most
      data: cost_totals
      columns: [pipeline_name, owner, list_cost, currency_code, usage_quantity]
