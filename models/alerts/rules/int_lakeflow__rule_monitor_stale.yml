version: 2

models:
  - name: int_lakeflow__rule_monitor_stale
    description: Always one row, dated to when the monitor will be stale. The view alerts shows it from then on.

unit_tests:
  - name: the_monitor_is_stale_an_hour_after_its_last_good_read
    model: int_lakeflow__rule_monitor_stale
    given:
      - input: ref('int_lakeflow__collection_state')
        format: csv
        rows: |
          status,last_read_at
          ok,2026-03-01 09:00:00
          unreadable,2026-03-01 08:00:00
          removed,2026-03-01 10:00:00
    expect:
      rows:
        - {severity: page, since: "2026-03-01 10:00:00"}
