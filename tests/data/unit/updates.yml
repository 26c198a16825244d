version: 2

anchors:
  - &noon_without_flows_pipelines
    input: ref('int_lakeflow__pipelines')
    rows:
      - {pipeline_id: p, is_gateway: false, observed_until: "2026-03-01 12:00:00"}

unit_tests:
  - name: an_update_lasts_until_its_ending_its_last_event_or_the_clock
    model: int_lakeflow__update_history
    given:
      - *noon_without_flows_pipelines
      - {input: "ref('int_lakeflow__update_work')", rows: []}
      - input: ref('int_lakeflow__update_log')
        format: csv
        rows: |
          pipeline_id,update_id,created_at,ended_at,last_event_at,outcome,is_validate_only,is_explore_only,is_maintenance
          p,ended,2026-03-01 09:00:00,2026-03-01 09:00:34,2026-03-01 09:19:00,COMPLETED,false,false,false
          p,abandoned,2026-03-01 10:00:00,,2026-03-01 10:02:00,,false,false,false
          p,open,2026-03-01 11:00:00,,2026-03-01 11:01:00,,false,false,false
          p,validation,2026-03-01 11:30:00,2026-03-01 11:31:00,2026-03-01 11:31:00,COMPLETED,true,false,false
    expect:
      rows:
        - {update_id: ended, duration_seconds: 34, is_abandoned: false, is_latest: false}
        - {update_id: abandoned, duration_seconds: 120, is_abandoned: true, is_latest: false}
        - {update_id: open, duration_seconds: 3600, is_abandoned: false, is_latest: true}
        - {update_id: validation, duration_seconds: 60, is_abandoned: false, is_latest: false}

  - name: a_flows_exception_outranks_the_updates_own
    model: int_lakeflow__update_history
    given:
      - *noon_without_flows_pipelines
      - input: ref('int_lakeflow__update_work')
        rows:
          - {pipeline_id: p, update_id: in_flow, error_message: No such column.}
      - input: ref('int_lakeflow__update_log')
        rows:
          - {pipeline_id: p, update_id: in_flow, outcome: FAILED, error_message: A flow failed.}
          - {pipeline_id: p, update_id: outside, outcome: FAILED, error_message: No cluster.}
          - {pipeline_id: p, update_id: mended, outcome: COMPLETED, error_message: A flow failed.}
    expect:
      rows:
        - {update_id: in_flow, error_message: No such column.}
        - {update_id: outside, error_message: No cluster.}
        - {update_id: mended, error_message: null}

  - name: only_a_good_update_ends_an_incident
    model: incidents
    given:
      - *noon_without_flows_pipelines
      - {input: "ref('user_actions')", rows: []}
      - input: ref('int_lakeflow__updates')
        format: csv
        rows: |
          pipeline_id,update_id,update_number,is_real,outcome,good_updates_so_far,proved_good_at
          p,u1,1,true,FAILED,0,
          p,u2,2,true,COMPLETED,1,2026-03-01 10:00:00
          p,u3,3,true,FAILED,1,
          p,u4,4,true,CANCELED,1,
          p,u5,5,true,FAILED,1,
    expect:
      rows:
        - {first_update_id: u1, status: recovered, attempts: 1}
        - {first_update_id: u3, status: open, attempts: 2}
