version: 2

models:
  - name: int_lakeflow__rule_overdue_inferred
    description: >
      One row per pipeline without a promise that has not succeeded for far longer than is usual for it.

unit_tests:
  - name: a_missed_rhythm_is_a_ticket
    model: int_lakeflow__rule_overdue_inferred
    given:
      - input: ref('int_lakeflow__pipeline_deadlines')
        format: csv
        rows: |
          pipeline_id,kind,is_overdue
          stopped,inferred,true
          running,inferred,false
          declared,interval,true
    expect:
      rows:
        - {pipeline_id: stopped, severity: ticket}
