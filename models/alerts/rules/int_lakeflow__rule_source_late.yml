version: 2

models:
  - name: int_lakeflow__rule_source_late
    description: One row per system table that can be read, and whose steady feed has stopped.

unit_tests:
  - name: a_stopped_feed_is_one_page_unless_only_retired_pipelines_rely_on_it
    model: int_lakeflow__rule_source_late
    given:
      - input: ref('int_lakeflow__pipelines')
        format: csv
        rows: |
          pipeline_id,source_name,is_retired,feed_missed_limit_seconds,feed_newest_at,read_at
          a,stopped,false,1860,2026-03-01 10:00:00,2026-03-01 12:00:00
          b,stopped,false,1860,2026-03-01 10:00:00,2026-03-01 12:00:00
          c,flowing,false,,2026-03-01 11:55:00,2026-03-01 12:00:00
          d,given_up,true,1860,2026-03-01 10:00:00,2026-03-01 12:00:00
    expect:
      rows:
        - {subject: stopped, severity: page, observed_value: 7200}
