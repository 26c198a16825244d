version: 2

models:
  - name: int_lakeflow__rule_stuck
    description: One row per update that has run, or been starting, far longer than it should.

unit_tests:
  - name: each_stuck_update_is_an_alert_of_its_own
    model: int_lakeflow__rule_stuck
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,update_id,is_stuck,run_seconds,run_limit_seconds,fault_severity
          slow,u1,true,4000,3600,page
          usual,u2,false,100,3600,page
    expect:
      rows:
        - {pipeline_id: slow, severity: page, subject: u1, observed_value: 4000, threshold: 3600}
