version: 2

exposures:
  - name: lakeflow_dashboard
    label: AI/BI dashboard
    type: dashboard
    description: The dashboard that the bundle deploys. Its SQL is in resources/dashboard.
    owner: {name: On call}
    depends_on:
      - ref('alerts')
      - ref('run_health')
      - ref('events_summary')
      - ref('error_rates')
      - ref('error_events')
      - ref('table_progress')
      - ref('table_throughput')
      - ref('expectation_results')
      - ref('alert_history')
      - ref('service_levels')
      - ref('dashboard_costs')
      - ref('table_impact')
      - ref('table_volumes')

  - name: lakeflow_sql_alert
    label: SQL alert
    type: application
    description: Notifies while a page is open. It has its own schedule, so it also fires when the job is dead.
    owner: {name: On call}
    depends_on:
      - ref('alerts')

  - name: lakeflow_report
    label: HTML report
    type: analysis
    description: The page that `make report` writes. Its SQL is in analyses/report.
    owner: {name: On call}
    depends_on:
      - ref('alerts')
      - ref('incidents')
      - ref('source_status')
      - ref('run_health')
      - ref('events_summary')
      - ref('error_rates')
      - ref('table_progress')
      - ref('table_throughput')
      - ref('expectation_results')
      - ref('alert_history')
      - ref('error_events')
      - ref('user_actions')
      - ref('table_volumes')
      - ref('table_impact')
      - ref('service_levels')
