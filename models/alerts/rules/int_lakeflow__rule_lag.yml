version: 2

models:
  - name: int_lakeflow__rule_lag
    description: >
      One row per table that is further behind than its limit. Of a pipeline's tables, the worst one alerts.

unit_tests:
  - name: the_worst_lag_pages_unless_a_broken_pipeline_explains_it
    model: int_lakeflow__rule_lag
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_watched
          stream,true
          failing,true
          sound_gateway,true
          waiting,true
      - input: ref('int_lakeflow__broken_pipelines')
        format: csv
        rows: |
          pipeline_id
          failing
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,table_name,lag_seconds
          stream,behind,660
          stream,worst,1200
          stream,patient,9000
          failing,behind,1200
      - input: ref('int_lakeflow__tables')
        format: csv
        rows: |
          pipeline_id,table_name,max_lag_seconds
          stream,behind,600
          stream,worst,600
          stream,patient,9000
          failing,behind,600
      - input: ref('int_lakeflow__delivery_status')
        format: csv
        rows: |
          pipeline_id,gateway_id,table_name,lag_seconds,max_lag_seconds
          waiting,sound_gateway,orders,900,600
    expect:
      rows:
        - {pipeline_id: stream, table_name: worst, may_alert: true, reason: It is 20 min behind; the limit is 10 min.}
        - {pipeline_id: stream, table_name: behind, may_alert: false, reason: It is 11 min behind; the limit is 10 min.}
        - {pipeline_id: failing, table_name: behind, may_alert: false, reason: It is 20 min behind; the limit is 10 min.}
        - {pipeline_id: waiting, table_name: orders, may_alert: true, reason: It is 15 min behind; the limit is 10 min.}
