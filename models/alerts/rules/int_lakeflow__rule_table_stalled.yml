version: 2

models:
  - name: int_lakeflow__rule_table_stalled
    description: One row per table that has gone silent. It alerts while its gateway goes on reporting.

unit_tests:
  - name: a_stalled_table_pages_unless_its_gateway_is_to_blame
    model: int_lakeflow__rule_table_stalled
    given:
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          table_name,status,is_broken,broken_table_count,is_watched
          stalled,stalled,true,10,true
          failed,failed,true,10,true
          of_a_dead_gateway,stalled,false,0,true
          one_of_many,stalled,true,11,true
          of_a_retired_pipeline,stalled,false,0,false
    expect:
      rows:
        - {subject: stalled, may_alert: true, health: degraded, is_silence: true}
        - {subject: of_a_dead_gateway, may_alert: false, health: degraded, is_silence: true}
        - {subject: one_of_many, may_alert: false, health: degraded, is_silence: true}
