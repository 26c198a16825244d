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
          pipeline_id,is_watched,consecutive_failures,is_down,is_stuck,paired_gateway
          stream,true,0,false,false,
          failing,true,1,false,false,
          sound_gateway,true,0,false,false,
          dead_gateway,true,0,true,false,
          waiting,true,0,false,false,sound_gateway
          starved,true,0,false,false,dead_gateway
      - input: ref('int_lakeflow__promise_status')
        format: csv
        rows: |
          pipeline_id,is_overdue
          stream,false
          failing,false
          sound_gateway,false
          dead_gateway,false
          waiting,false
          starved,false
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,table_name,lag_seconds,max_lag_seconds
          stream,behind,700,600
          stream,worst,1200,600
          stream,patient,9000,9000
          failing,behind,9000,600
          starved,behind,9000,600
      - input: ref('int_lakeflow__delivery_status')
        format: csv
        rows: |
          pipeline_id,gateway_id,table_name,lag_seconds,max_lag_seconds
          waiting,sound_gateway,orders,900,600
          starved,dead_gateway,orders,900,600
    expect:
      rows:
        - {pipeline_id: stream, table_name: worst, reason: It is 20 min behind; the limit is 10 min.}
        - {pipeline_id: waiting, table_name: orders, reason: It is 15 min behind; the limit is 10 min.}
