version: 2

models:
  - name: int_lakeflow__rule_table_failed
    description: >
      One row per table whose flow has failed, or keeps failing. It alerts while its pipeline has not failed.

unit_tests:
  - name: a_failed_table_pages_unless_its_pipeline_is_to_blame
    model: int_lakeflow__rule_table_failed
    given:
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          table_name,status,is_broken,broken_table_count,is_watched,pipeline_id
          stalled,stalled,true,10,true,p
          failed,failed,true,10,true,p
          of_a_dead_gateway,failed,false,0,true,p
          one_of_many,failed,true,11,true,p
          first_of_many,failed,true,11,true,p
          of_a_retired_pipeline,failed,false,0,false,p
      - {input: ref('int_lakeflow__diagnoses'), rows: []}
      - input: ref('int_lakeflow__open_alerts')
        format: sql
        rows: select 'a' as alert_id, 'table_failed' as rule, 'page' as severity, 'p' as pipeline_id, 'first_of_many' as table_name
    expect:
      rows:
        - {subject: failed, may_alert: true, health: degraded, is_silence: false}
        - {subject: of_a_dead_gateway, may_alert: false, health: degraded, is_silence: false}
        - {subject: first_of_many, may_alert: true, health: degraded, is_silence: false}
        - {subject: one_of_many, may_alert: false, health: degraded, is_silence: false}
