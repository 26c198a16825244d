version: 2

models:
  - name: int_lakeflow__rule_snapshot_restarted
    description: One row per snapshot under way that is not its table's first attempt, though the log may have begun after that one.

unit_tests:
  - name: only_a_later_attempt_that_is_under_way_is_a_ticket
    model: int_lakeflow__rule_snapshot_restarted
    given:
      - input: ref('int_lakeflow__snapshots')
        format: csv
        rows: |
          pipeline_id,table_name,snapshot_attempts,follows_cdc,is_complete
          p,again,2,false,false
          p,first,1,false,false
          p,after_cdc,1,true,false
          p,done,2,false,true
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,table_name,is_watched,phase,status
          p,again,true,snapshot,active
          p,first,true,snapshot,active
          p,after_cdc,true,snapshot,active
          p,done,true,cdc,active
    expect:
      rows:
        - {table_name: again, reason: "Its snapshot started over, and is on attempt 2."}
        - {table_name: after_cdc, reason: "Its changes were being captured, and it has started a new snapshot."}
