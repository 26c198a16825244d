version: 2

models:
  - name: int_lakeflow__rule_source_unreadable
    description: One row per entry of lakeflow_sources with a source that cannot be read.

unit_tests:
  - name: the_lost_logs_of_one_entry_are_one_alert_which_pages_for_the_top_tier
    model: int_lakeflow__rule_source_unreadable
    given:
      - input: ref('int_lakeflow__collection_state')
        format: csv
        rows: |
          source_name,found_by,status,reason
          a,pattern,unreadable,Denied.
          b,pattern,unreadable,Denied.
          alone,,unreadable,Gone.
          of_a_retired_pipeline,,unreadable,Gone.
          good,,ok,
      - input: ref('int_lakeflow__pipelines')
        format: csv
        rows: |
          pipeline_id,source_name,coverage,is_top_tier,may_page,is_retired
          p1,a,unreadable,true,true,false
          p2,b,unreadable,false,true,false
          p3,alone,unreadable,true,false,false
          p4,of_a_retired_pipeline,unreadable,true,true,true
    expect:
      rows:
        - subject: pattern
          severity: page
          pipeline_id: null
          reason: Source a cannot be read. Denied. Nor can 1 more of pattern.
        - {subject: alone, severity: ticket, pipeline_id: p3, reason: Source alone cannot be read. Gone.}
