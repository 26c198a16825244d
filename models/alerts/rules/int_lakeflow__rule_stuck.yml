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
          pipeline_id,update_id,is_stuck,run_status,started_at,observed_until,run_limit_seconds,fault_severity
          slow,u1,true,RUNNING,2026-03-01 10:50:00,2026-03-01 12:00:00,3600,page
          usual,u2,false,RUNNING,2026-03-01 11:58:00,2026-03-01 12:00:00,3600,page
      - input: ref('int_lakeflow__track_records')
        format: csv
        rows: |
          pipeline_id,like_median_seconds
          slow,300
      - {input: ref('int_lakeflow__gateway_pairs'), rows: []}
    expect:
      rows:
        - pipeline_id: slow
          severity: page
          subject: u1
          observed_value: 4200
          threshold: 3600
          reason: The update is still RUNNING after 70 min; it usually takes 5 min.
