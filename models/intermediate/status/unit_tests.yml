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

  - name: only_the_last_days_drops_count_against_the_limit
    model: int_lakeflow__drop_status
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_watched,observed_until
          p,true,2026-03-02 12:00:00
      - input: ref('int_lakeflow__tables')
        format: csv
        rows: |
          pipeline_id,table_name,max_dropped_share
          p,over,0.1
          p,at_limit,0.1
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
        - table_name: over
          first_drop_at: "2026-03-02 10:00:00"
          dropped_share: 0.25
          reason: Expectations dropped 25.0% of its rows in the last 24 hours.

  - name: health_names_the_cause_that_explains_the_most
    model: int_lakeflow__pipeline_health
    given:
      - {input: ref('int_lakeflow__known_anomalies'), rows: []}
      - {input: ref('int_lakeflow__flapping'), rows: []}
      - {input: "ref('int_lakeflow__incidents')", rows: []}
      - {input: "ref('int_lakeflow__drop_status')", rows: []}
      - {input: "ref('int_lakeflow__delivery_status')", rows: []}
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,table_name,status,status_reason
          e,t,failed,Lost.
          f,t,failed,Lost.
          h,t,idle,Alive.
      - input: ref('int_lakeflow__promise_status')
        format: csv
        rows: |
          pipeline_id,is_overdue
          b,true
          d,true
          e,true
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,update_id,coverage,is_watched,consecutive_failures,has_completed_since_failure,is_down,is_stuck
          a,u,unreadable,false,2,false,false,false
          b,u,read,true,2,false,true,false
          c,u,read,true,0,false,true,true
          d,u,read,true,0,false,false,true
          e,,read,true,0,false,false,false
          f,u,read,true,0,false,false,false
          g,,read,true,0,false,false,false
          h,u,read,true,0,false,false,false
          i,u,read,true,1,true,false,false
    expect:
      rows:
        - {pipeline_id: a, health: unmonitored}
        - {pipeline_id: b, health: failing}
        - {pipeline_id: c, health: down}
        - {pipeline_id: d, health: stuck}
        - {pipeline_id: e, health: overdue}
        - {pipeline_id: f, health: degraded}
        - {pipeline_id: g, health: unknown}
        - {pipeline_id: h, health: healthy}
        - {pipeline_id: i, health: degraded}
