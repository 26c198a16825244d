version: 2

models:
  - name: int_lakeflow__rule_pipeline_down
    description: One row per continuous pipeline whose update has ended, with none after it.

unit_tests:
  - name: a_stream_is_down_at_once_and_alerts_when_a_restart_has_had_five_minutes
    model: int_lakeflow__rule_pipeline_down
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_down,is_gateway,silent_seconds,fault_severity
          stopped,true,false,300,page
          restarting,true,false,299,page
          quiet,false,false,9000,page
          gateway,true,true,9000,page
    expect:
      rows:
        - {pipeline_id: stopped, severity: page, health: down, may_alert: true, observed_value: 300, threshold: 300}
        - {pipeline_id: restarting, severity: page, health: down, may_alert: false, observed_value: 299, threshold: 300}
