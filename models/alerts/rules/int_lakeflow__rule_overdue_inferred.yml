version: 2

models:
  - name: int_lakeflow__rule_overdue_inferred
    description: >
      One row per pipeline without a promise that has not succeeded for far longer than is usual for it.

unit_tests:
  - name: only_a_missed_rhythm_counts
    model: int_lakeflow__rule_overdue_inferred
    given:
      - input: ref('int_lakeflow__pipeline_deadlines')
        format: csv
        rows: |
          pipeline_id,kind,is_overdue,severity
          stopped,inferred,true,ticket
          running,inferred,false,ticket
          declared,interval,true,page
    expect:
      rows:
        - {pipeline_id: stopped, severity: ticket}
