version: 2

models:
  - name: int_lakeflow__rule_gateway_broken
    description: One row per ingestion pipeline whose gateway stages nothing. It only gives health, since the gateway has the alert.

unit_tests:
  - name: ingestion_is_degraded_when_its_gateway_or_all_the_gateways_tables_are_broken
    model: int_lakeflow__rule_gateway_broken
    given:
      - {input: ref('int_lakeflow__broken_pipelines'), rows: [{pipeline_id: down}]}
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,is_current,status,is_broken
          all_failed,true,failed,true
          all_failed,false,stopped,false
          one_failed,true,failed,true
          one_failed,true,idle,false
      - input: ref('int_lakeflow__gateway_pairs')
        format: csv
        rows: |
          pipeline_id,gateway_id
          a,down
          b,all_failed
          c,one_failed
      - input: ref('int_lakeflow__pipelines')
        format: csv
        rows: |
          pipeline_id,is_retired
          down,false
          all_failed,false
          one_failed,false
    expect:
      rows:
        - {pipeline_id: a, health: degraded, may_alert: false}
        - {pipeline_id: b, health: degraded, may_alert: false}
