version: 2

unit_tests:
  - name: an_update_lasts_until_its_ending_its_last_event_or_the_clock
    model: int_lakeflow__updates
    given:
      - input: ref('int_lakeflow__pipelines')
        format: csv
        rows: |
          pipeline_id,is_gateway,observed_until
          p,false,2026-03-01 12:00:00
      - input: ref('int_lakeflow__update_facts')
        format: csv
        rows: |
          pipeline_id,update_key,created_at,ended_at,last_event_at,is_dry_run,is_maintenance,is_after_clock
          p,ended,2026-03-01 09:00:00,2026-03-01 09:00:34,2026-03-01 09:19:00,false,false,false
          p,abandoned,2026-03-01 10:00:00,,2026-03-01 10:02:00,false,false,false
          p,open,2026-03-01 11:00:00,,2026-03-01 11:01:00,false,false,false
          p,validation,2026-03-01 11:30:00,2026-03-01 11:31:00,2026-03-01 11:31:00,true,false,false
    expect:
      rows:
        - {update_id: ended, duration_seconds: 34, is_abandoned: false, is_latest: false}
        - {update_id: abandoned, duration_seconds: 120, is_abandoned: true, is_latest: false}
        - {update_id: open, duration_seconds: 3600, is_abandoned: false, is_latest: true}
        - {update_id: validation, duration_seconds: 60, is_abandoned: false, is_latest: false}

  - name: a_flows_exception_outranks_the_updates_own
    model: int_lakeflow__failures
    given:
      - {input: "ref('int_lakeflow__flow_facts')", rows: []}
      - input: ref('int_lakeflow__flow_runs')
        format: csv
        rows: |
          pipeline_id,update_key,status,is_after_clock,failed_at,error_message
          p,in_flow,FAILED,false,2026-03-01 09:00:00,No such column.
          p,in_flow,FAILED,false,2026-03-01 09:00:01,Its input failed.
      - input: ref('int_lakeflow__update_facts')
        format: csv
        rows: |
          pipeline_id,update_key,outcome,is_after_clock,last_message
          p,in_flow,FAILED,false,A flow failed.
          p,outside,FAILED,false,No cluster.
          p,mended,COMPLETED,false,A flow failed.
    expect:
      rows:
        - {update_id: in_flow, error_message: No such column.}
        - {update_id: outside, error_message: No cluster.}

  - name: only_a_success_ends_an_incident
    model: int_lakeflow__recoveries
    given:
      - {input: "ref('int_lakeflow__flow_runs')", rows: []}
      - input: ref('int_lakeflow__updates')
        format: csv
        rows: |
          pipeline_id,update_id,update_number,counts_for_health,is_continuous,is_partial,outcome,successes_so_far,ended_at,succeeded_at
          p,u1,1,true,false,false,FAILED,0,2026-03-01 09:00:00,
          p,u2,2,true,false,false,COMPLETED,1,2026-03-01 10:00:00,2026-03-01 10:00:00
          p,u3,3,true,false,false,FAILED,1,2026-03-01 11:00:00,
          p,u4,4,true,false,false,CANCELED,1,2026-03-01 12:00:00,
          p,u5,5,true,false,false,FAILED,1,2026-03-01 13:00:00,
    expect:
      rows:
        - {update_id: u1, incident_number: 0, mended_at: "2026-03-01 10:00:00"}
        - {update_id: u3, incident_number: 1, mended_at: null}
        - {update_id: u5, incident_number: 1, mended_at: null}

  - name: a_word_in_a_path_gives_no_category_unless_the_pattern_is_a_path
    model: int_lakeflow__diagnoses
    given:
      - {input: ref('int_lakeflow__incidents'), rows: []}
      - {input: ref('int_lakeflow__pipelines'), rows: []}
      - input: ref('stg_lakeflow__events')
        format: sql
        rows: |
          select 'p' as pipeline_id, 'e' as event_id, 'INFO' as level, '' as root_cause_class, '' as root_cause,
              '' as error_class, '' as error_message, '' as message
      - input: ref('int_lakeflow__tables')
        rows:
          - {table_name: address, failed_at: &failed "2026-03-01 02:00:00Z", error_text: "Cannot open gs://lake/orders/_last_checkpoint"}
          - {table_name: volume, failed_at: *failed, error_text: "Cannot write `/Volumes/main/checkpoints/offsets`."}
          - {table_name: dbfs, failed_at: *failed, error_text: "dbfs:/checkpoints/1, timed out"}
          - {table_name: words, failed_at: *failed, error_text: "s3://lake/orders is another table. Use a new checkpoint."}
          - {table_name: either, failed_at: *failed, error_text: "A state/checkpoint mismatch."}
          - {table_name: folder, failed_at: *failed, error_text: "Cannot open s3://lake/Vendor_Drop/1.csv"}
      - input: ref('stg_lakeflow__error_categories')
        format: sql
        rows: |
          select priority, pattern, category, 'Look.' as first_step
          from (values (1, 'checkpoint', 'source rewritten'), (2, 'timed out', 'connection'), (3, '/vendor_drop', 'vendor'))
              as categories (priority, pattern, category)
    expect:
      rows:
        - {subject: address, category: null}
        - {subject: volume, category: null}
        - {subject: dbfs, category: connection}
        - {subject: words, category: source rewritten}
        - {subject: either, category: source rewritten}
        - {subject: folder, category: vendor}
