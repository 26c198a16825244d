version: 2

unit_tests:
  - name: only_a_promised_heartbeat_can_be_missed
    model: int_lakeflow__table_status
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,promises_heartbeats,is_live,is_continuous,silence_limit_seconds,grace_until,observed_until
          gateway,true,true,true,900,2026-03-01 08:15:00,2026-03-01 12:00:00
          stream,false,true,true,900,2026-03-01 08:15:00,2026-03-01 12:00:00
      - input: ref('int_lakeflow__tables')
        format: csv
        rows: |
          pipeline_id,table_name,is_current,last_report_at,last_change_at
          gateway,moving,true,2026-03-01 11:55:00,2026-03-01 11:50:00
          gateway,quiet,true,2026-03-01 11:45:00,2026-03-01 09:00:00
          gateway,silent,true,2026-03-01 11:44:59,2026-03-01 11:44:59
          gateway,unborn,true,,
          stream,resting,true,2026-03-01 09:00:00,2026-03-01 09:00:00
    expect:
      rows:
        - {table_name: moving, status: active}
        - {table_name: quiet, status: idle}
        - {table_name: silent, status: stalled}
        - {table_name: unborn, status: not_started}
        - {table_name: resting, status: idle}
