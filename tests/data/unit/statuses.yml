version: 2

unit_tests:
  - name: health_names_the_cause_that_explains_the_most
    model: run_health
    given:
      - {input: "ref('table_progress')", rows: []}
      - input: ref('int_lakeflow__pipeline_state')
        format: csv
        rows: |
          pipeline_id,update_id,coverage,consecutive_failures,is_down,is_stuck,is_overdue
          a,u,unreadable,2,false,false,false
          b,u,read,2,true,false,true
          c,u,read,0,true,true,false
          d,u,read,0,false,true,true
          e,,read,0,false,false,true
          f,,read,0,false,false,false
          g,u,read,0,false,false,false
    expect:
      rows:
        - {pipeline_id: a, health: unmonitored}
        - {pipeline_id: b, health: failing}
        - {pipeline_id: c, health: down}
        - {pipeline_id: d, health: stuck}
        - {pipeline_id: e, health: overdue}
        - {pipeline_id: f, health: unknown}
        - {pipeline_id: g, health: healthy}

  - name: only_a_promised_heartbeat_can_be_missed
    model: table_progress
    given:
      - {input: "ref('int_lakeflow__snapshots')", rows: []}
      - input: ref('int_lakeflow__pipeline_state')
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

  - name: heartbeats_do_not_dilute_the_error_rate
    model: error_rates
    given:
      - {input: "ref('int_lakeflow__updates')", rows: []}
      - {input: "ref('int_lakeflow__pipelines')", rows: [{pipeline_id: p}]}
      - input: ref('int_lakeflow__pipeline_hours')
        rows:
          - {pipeline_id: p, event_hour: "2026-03-01 09:00:00", event_count: 1004, metrics_count: 1000, error_count: 1}
          - {pipeline_id: p, event_hour: "2026-03-01 10:00:00", event_count: 1000, metrics_count: 1000, error_count: 0}
    expect:
      rows:
        - {event_count: 1004, error_rate: 0.25, failure_rate: null}
        - {event_count: 1000, error_rate: null, failure_rate: null}
