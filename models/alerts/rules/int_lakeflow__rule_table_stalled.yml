version: 2

models:
  - name: int_lakeflow__rule_table_stalled
    description: One row per table that has gone silent while its gateway goes on reporting.

unit_tests:
  - name: a_stalled_table_pages_unless_its_gateway_is_to_blame
    model: int_lakeflow__rule_table_stalled
    given:
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          table_name,status,is_broken,broken_table_count
          stalled,stalled,true,10
          failed,failed,true,10
          of_a_dead_gateway,stalled,false,0
          one_of_many,stalled,true,11
    expect:
      rows:
        - {table_name: stalled, subject: stalled, is_silence: true}
