version: 2

models:
  - name: int_lakeflow__rule_gateway_down
    description: >
      One row per gateway whose update has ended with none after it, or whose tables have all gone silent.

unit_tests:
  - name: a_silent_gateway_alerts_at_once_and_a_stopped_one_after_five_minutes
    model: int_lakeflow__rule_gateway_down
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_down,is_gateway,is_live,silent_seconds,silence_limit_seconds
          silent,true,true,true,91,90
          stopped,true,true,false,300,90
          restarting,true,true,false,299,90
          stream,true,false,false,9000,90
    expect:
      rows:
        - {pipeline_id: silent, may_alert: true, threshold: 90}
        - {pipeline_id: stopped, may_alert: true, threshold: 300}
        - {pipeline_id: restarting, may_alert: false, threshold: 300}
