version: 2

exposures:
  - name: lakeflow_dashboard
    label: AI/BI dashboard
    type: dashboard
    description: The dashboard that the bundle deploys. Its SQL is in resources/dashboard.
    owner: {name: On call}
    depends_on:
      - ref('lakeflow_monitor', 'alerts')
      - ref('lakeflow_monitor', 'run_health')
      - ref('lakeflow_monitor', 'events_summary')
      - ref('lakeflow_monitor', 'error_rates')
      - ref('lakeflow_monitor', 'error_events')
      - ref('lakeflow_monitor', 'table_progress')
      - ref('lakeflow_monitor', 'table_throughput')
      - ref('lakeflow_monitor', 'expectation_results')
      - ref('lakeflow_monitor', 'alert_history')
      - ref('lakeflow_monitor', 'service_levels')
      - ref('lakeflow_monitor', 'dashboard_costs')
      - ref('lakeflow_monitor', 'table_impact')
      - ref('lakeflow_monitor', 'table_volumes')
      - ref('lakeflow_monitor', 'missed_runs')
      - ref('lakeflow_monitor', 'monitoring_coverage')
      - ref('lakeflow_monitor', 'pipeline_timeline')
      - ref('lakeflow_monitor', 'table_changes')

  - name: lakeflow_sql_alert
    label: SQL alert
    type: application
    description: Notifies while a page is open. It has its own schedule, so it also fires when the job is dead.
    owner: {name: On call}
    depends_on:
      - ref('lakeflow_monitor', 'alerts')

  - name: lakeflow_report
    label: HTML report
    type: analysis
    description: The page that `make report` writes. Its SQL is in analyses/report.
    owner: {name: On call}
    depends_on:
      - ref('lakeflow_monitor', 'alerts')
      - ref('lakeflow_monitor', 'incidents')
      - ref('lakeflow_monitor', 'source_status')
      - ref('lakeflow_monitor', 'run_health')
      - ref('lakeflow_monitor', 'events_summary')
      - ref('lakeflow_monitor', 'error_rates')
      - ref('lakeflow_monitor', 'table_progress')
      - ref('lakeflow_monitor', 'table_throughput')
      - ref('lakeflow_monitor', 'expectation_results')
      - ref('lakeflow_monitor', 'alert_history')
      - ref('lakeflow_monitor', 'error_events')
      - ref('lakeflow_monitor', 'user_actions')
      - ref('lakeflow_monitor', 'table_volumes')
      - ref('lakeflow_monitor', 'table_impact')
      - ref('lakeflow_monitor', 'service_levels')
      - ref('lakeflow_monitor', 'missed_runs')
      - ref('lakeflow_monitor', 'flow_runs')
      - ref('lakeflow_monitor', 'monitoring_coverage')
      - ref('lakeflow_monitor', 'alert_notes')
      - ref('lakeflow_monitor', 'pipeline_timeline')
      - ref('lakeflow_monitor', 'table_changes')
