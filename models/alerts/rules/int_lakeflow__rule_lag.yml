version: 2

models:
  - name: int_lakeflow__rule_lag
    description: >
      One row per pipeline with a table that is further behind than its limit: the worst one.

unit_tests:
  - name: the_worst_lag_pages_unless_a_broken_pipeline_explains_it
    model: int_lakeflow__rule_lag
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_watched,max_lag_seconds,consecutive_failures,is_down,is_stuck,is_overdue,paired_gateway
          stream,true,600,0,false,false,false,
          failing,true,600,1,false,false,false,
          sound_gateway,true,,0,false,false,false,
          dead_gateway,true,,0,true,false,false,
          waiting,true,600,0,false,false,false,sound_gateway
          starved,true,600,0,false,false,false,dead_gateway
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,table_name,status,backlog_seconds,latency_seconds
          stream,behind,active,700,
          stream,worst,active,,1200
          stream,idle,idle,,9000
          failing,behind,active,9000,
          starved,behind,idle,9000,
      - input: ref('int_lakeflow__delivery_status')
        format: csv
        rows: |
          pipeline_id,gateway_id,table_name,lag_seconds
          waiting,sound_gateway,orders,900
          starved,dead_gateway,orders,900
    expect:
      rows:
        - {pipeline_id: stream, table_name: worst, reason: It is 20 min behind; the limit is 10 min.}
        - {pipeline_id: waiting, table_name: orders, reason: It is 15 min behind; the limit is 10 min.}
