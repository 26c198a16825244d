resources:
  alerts:
    open_pages:
      display_name: Lakeflow pages
      warehouse_id: ${var.warehouse_id}
      run_as: ${var.run_as}
      query_text: |
        select count(*) over () as open_pages, rule, pipeline_name, table_name, owner, since, reason, link
        from `${var.catalog}`.`${var.schema}`.alerts
        where severity = 'page'
        order by since desc
      custom_summary: A Lakeflow pipeline needs attention
      # Only e-mail shows the table. For Slack and Teams to show it too, see optional/markdown_alert.yml.
      custom_description: |
        See the open pages: {{ALERT_URL}}

        {{QUERY_RESULT_TABLE}}
      # Its own schedule: `alerts` is a view, and reports a job that has stopped.
      schedule:
        quartz_cron_schedule: ${var.alert_schedule}
        timezone_id: UTC
        pause_status: ${var.alert_pause_status}
      evaluation:
        source: {name: open_pages}
        comparison_operator: GREATER_THAN
        threshold:
          value: {double_value: 0}
        empty_result_state: OK
        notification:
          subscriptions: ${var.alert_subscriptions}
          notify_on_ok: true
          # An alert has one state, so a page that opens beside another shows in the next reminder.
          retrigger_seconds: 1800
