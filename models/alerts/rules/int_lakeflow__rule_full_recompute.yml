version: 2

models:
  - name: int_lakeflow__rule_full_recompute
    description: One row per materialized view whose last refreshes in a week all recomputed it in full.

unit_tests:
  - name: three_full_recomputes_in_a_row_on_serverless_are_a_ticket
    model: int_lakeflow__rule_full_recompute
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_watched,observed_until
          p,true,2026-03-01 12:00:00
      - input: ref('int_lakeflow__updates')
        format: csv
        rows: |
          pipeline_id,update_id,counts_for_health,is_development,compute_type
          p,u,true,false,Serverless
          p,classic,true,false,Classic
      - input: ref('int_lakeflow__refreshes')
        format: csv
        rows: |
          pipeline_id,update_id,table_name,planned_at,technique,is_full_recompute,reason
          p,u,always,2026-03-01 08:00:00,COMPLETE_RECOMPUTE,true,OLD_REASON
          p,u,always,2026-03-01 09:00:00,COMPLETE_RECOMPUTE,true,OLD_REASON
          p,u,always,2026-03-01 10:00:00,COMPLETE_RECOMPUTE,true,NEW_REASON
          p,u,always,2026-03-01 11:00:00,NO_OP,false,
          p,u,always,2026-03-01 13:00:00,ROW_BASED,false,
          p,u,twice,2026-03-01 08:00:00,COMPLETE_RECOMPUTE,true,
          p,u,twice,2026-03-01 09:00:00,COMPLETE_RECOMPUTE,true,
          p,classic,twice,2026-03-01 10:00:00,COMPLETE_RECOMPUTE,true,
    expect:
      rows:
        - {table_name: always, reason: "Its last 3 refreshes recomputed it in full: NEW_REASON."}
