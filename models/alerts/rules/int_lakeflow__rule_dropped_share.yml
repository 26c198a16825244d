version: 2

models:
  - name: int_lakeflow__rule_dropped_share
    description: >
      One row per table whose expectations dropped more of its recent rows than its limit allows.

unit_tests:
  - name: only_the_last_days_drops_count_against_the_limit
    model: int_lakeflow__rule_dropped_share
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_watched,promise_severity,observed_until
          p,true,page,2026-03-02 12:00:00
      - input: ref('int_lakeflow__tables')
        format: csv
        rows: |
          pipeline_id,table_name,max_dropped_share,is_current
          p,over,0.1,true
          p,at_limit,0.1,true
      - {input: ref('int_lakeflow__update_facts'), rows: []}
      - input: ref('int_lakeflow__flows')
        format: csv
        rows: |
          pipeline_id,flow_name,table_name,is_current
          p,over,over,true
          p,at_limit,at_limit,true
      - input: ref('int_lakeflow__flow_hours')
        format: csv
        rows: |
          pipeline_id,flow_key,event_hour,is_after_clock,rows_output,rows_dropped
          p,over,2026-03-02 09:00:00,false,50,0
          p,over,2026-03-02 10:00:00,false,25,25
          p,at_limit,2026-03-01 12:00:00,false,0,500
          p,at_limit,2026-03-02 10:00:00,false,90,10
          p,at_limit,2026-03-02 13:00:00,true,0,500
    expect:
      rows:
        - subject: over
          severity: page
          since: "2026-03-02 10:00:00"
          observed_value: 0.25
          threshold: 0.1
          reason: Expectations dropped 25.0% of its rows in the last 24 hours.
