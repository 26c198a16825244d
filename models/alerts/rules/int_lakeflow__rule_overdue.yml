version: 2

models:
  - name: int_lakeflow__rule_overdue
    description: One row per pipeline that has not succeeded within its declared interval.

unit_tests:
  - name: a_declared_interval_pages_even_without_an_event
    model: int_lakeflow__rule_overdue
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_overdue,expected_interval_seconds,overdue_at,observed_until,fault_severity
          late,true,3600,2026-03-01 09:30:00,2026-03-01 12:00:00,page
          unseen,true,3600,,2026-03-01 12:00:00,page
          on_time,false,3600,2026-03-01 13:00:00,2026-03-01 12:00:00,page
          undeclared,true,,2026-03-01 09:30:00,2026-03-01 12:00:00,page
    expect:
      rows:
        - {pipeline_id: late, severity: page, since: "2026-03-01 09:30:00"}
        - {pipeline_id: unseen, severity: page, since: "2026-03-01 12:00:00"}
