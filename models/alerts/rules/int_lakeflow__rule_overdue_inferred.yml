version: 2

models:
  - name: int_lakeflow__rule_overdue_inferred
    description: >
      One row per pipeline without a declared interval that has not succeeded for far longer than is usual for it.

unit_tests:
  - name: an_inferred_interval_gives_only_a_ticket
    model: int_lakeflow__rule_overdue_inferred
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_overdue,expected_interval_seconds,fault_severity
          stopped,true,,page
          on_time,false,,page
          declared,true,3600,page
    expect:
      rows:
        - {pipeline_id: stopped, severity: ticket}
