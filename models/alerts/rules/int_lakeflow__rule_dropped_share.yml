version: 2

models:
  - name: int_lakeflow__rule_dropped_share
    description: >
      One row per table whose expectations dropped more of its recent rows than its limit allows.

unit_tests:
  - name: a_table_over_its_limit_has_an_alert_of_its_own
    model: int_lakeflow__rule_dropped_share
    given:
      - input: ref('int_lakeflow__drop_status')
        format: csv
        rows: |
          pipeline_id,table_name,promise_severity,dropped_share,max_dropped_share
          p,orders,page,0.25,0.1
    expect:
      rows:
        - {subject: orders, severity: page, observed_value: 0.25, threshold: 0.1}
