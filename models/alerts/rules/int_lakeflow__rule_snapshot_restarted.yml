version: 2

models:
  - name: int_lakeflow__rule_snapshot_restarted
    description: One row per snapshot under way that is not its table's first attempt.

unit_tests:
  - name: only_a_later_attempt_that_is_under_way_is_a_ticket
    model: int_lakeflow__rule_snapshot_restarted
    given:
      - input: ref('int_lakeflow__snapshots')
        format: csv
        rows: |
          pipeline_id,table_name,snapshot_attempts
          p,again,2
          p,first,1
          p,done,2
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,table_name,is_watched,phase,status
          p,again,true,snapshot,active
          p,first,true,snapshot,active
          p,done,true,cdc,active
    expect:
      rows:
        - {table_name: again, reason: "Its snapshot started over, and is on attempt 2."}
