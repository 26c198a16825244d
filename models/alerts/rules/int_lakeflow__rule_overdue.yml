version: 2

models:
  - name: int_lakeflow__rule_overdue
    description: >
      One row per pipeline that has missed its declared schedule or interval.

unit_tests:
  - name: a_broken_promise_pages_unless_a_failed_table_or_a_stuck_run_has_paged_for_it
    model: int_lakeflow__rule_overdue
    given:
      - input: ref('int_lakeflow__pipeline_deadlines')
        format: csv
        rows: |
          pipeline_id,kind,is_overdue
          late,schedule,true
          on_time,interval,false
          rerun,schedule,true
          left_canceled,schedule,true
          undeclared,inferred,true
          silent,silence,true
          explained,silence,true
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,is_broken
          late,true
          silent,false
          explained,true
      - input: ref('int_lakeflow__pipeline_status')
        rows: [{pipeline_id: rerun, is_live: true}, {pipeline_id: left_canceled, is_live: false}]
      - {input: ref('int_lakeflow__pipelines'), rows: []}
      - input: ref('int_lakeflow__open_alerts')
        format: sql
        rows: |
          select 'stuck' as rule, 'page' as severity, null as caused_by, pipeline_id
          from (values ('rerun'), ('left_canceled')) as opened (pipeline_id)
    expect:
      rows:
        - {pipeline_id: late, may_alert: true}
        - {pipeline_id: silent, may_alert: true}
        - {pipeline_id: rerun, may_alert: false}
        - {pipeline_id: left_canceled, may_alert: true}

  - name: a_paused_job_is_to_be_resumed_and_a_run_at_work_to_be_left_alone
    model: int_lakeflow__rule_overdue
    given:
      - input: ref('int_lakeflow__pipeline_deadlines')
        rows: [{pipeline_id: paused, kind: schedule, is_overdue: true}, {pipeline_id: run_by_hand, kind: schedule, is_overdue: true}]
      - input: ref('int_lakeflow__pipelines')
        rows:
          - {pipeline_id: paused, first_event_at: "2026-03-01 09:00:00"}
          - {pipeline_id: run_by_hand, first_event_at: "2026-03-01 09:00:00"}
      - input: ref('int_lakeflow__pipeline_status')
        rows: [{pipeline_id: paused, is_paused: true}, {pipeline_id: run_by_hand, is_paused: true, is_live: true, is_working: true}]
      - {input: ref('int_lakeflow__table_status'), rows: []}
      - input: ref('int_lakeflow__open_alerts')
        format: sql
        rows: select 'lag' as rule, 'page' as severity, cast(null as string) as caused_by, 'another' as pipeline_id
    expect:
      rows:
        - pipeline_id: paused
          first_step: Ask whoever paused its job whether it may run, then resume it and start a run. If the pause must last, snooze this.
        - pipeline_id: run_by_hand
          first_step: Let the run that is at work finish, and tell its readers that the data is late.
