version: 2

models:
  - name: int_lakeflow__rule_overdue
    description: >
      One row per pipeline that has missed its declared schedule or interval.

unit_tests:
  - name: a_broken_promise_pages_unless_a_failed_table_explains_the_silence
    model: int_lakeflow__rule_overdue
    given:
      - input: ref('int_lakeflow__pipeline_deadlines')
        format: csv
        rows: |
          pipeline_id,kind,is_overdue
          late,schedule,true
          on_time,interval,false
          undeclared,inferred,true
          silent,silence,true
          explained,silence,true
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,is_broken
          late,true
          silent,false
          explained,true
    expect:
      rows:
        - {pipeline_id: late}
        - {pipeline_id: silent}
