version: 2

models:
  - name: int_lakeflow__rule_table_failed
    description: >
      One row per table whose flow has failed, or keeps failing, while its pipeline has not.

unit_tests:
  - name: a_failed_table_pages_unless_its_pipeline_is_to_blame
    model: int_lakeflow__rule_table_failed
    given:
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          table_name,status,is_broken,broken_table_count
          stalled,stalled,true,10
          failed,failed,true,10
          of_a_dead_gateway,failed,false,0
          one_of_many,failed,true,11
    expect:
      rows:
        - {table_name: failed, subject: failed, is_silence: false}
