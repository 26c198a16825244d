version: 2

models:
  - name: int_lakeflow__identified_faults
    description: One row per fault, under the id that its alert was first given, with all that decides which faults it can explain.
    columns:
      - {name: is_told, description: "Whether it would page by itself, and is not muted."}
      - {name: has_paged, description: Whether the last build left it open as a page that has been shown.}
      - {name: last_cause_id, description: Its caused_by as the last build left it.}
      - {name: has_failed_again, description: Whether it has failed since the last build.}
      - {name: is_mended, description: "Whether its latest failure is over, as that of a flapping pipeline can be."}
      - {name: last_good_at, description: "Its pipeline's last success or, if that is continuous, its last report."}
      - {name: run_seconds, description: How long a run of its pipeline may take before it is late.}
      - {name: is_rerunning, description: Whether it stops a pipeline whose live update is still within that time.}
      - {name: fault_number, description: Its place among all faults. Only a lower number can explain a higher.}

  - name: int_lakeflow__outage_members
    description: One row per fault that an outage stands for, with the id that the outage was first given.
    columns:
      - {name: is_snoozed, description: Whether the outage is.}

  - name: int_lakeflow__waits
    description: One row per pipeline, and pipeline for which it may be waiting, with the kind of link between them.
    columns:
      - {name: link, description: "upstream, at any distance; gateway; job, for another pipeline of its job; or itself."}

  - name: int_lakeflow__mends
    description: >
      One row per fault that stopped a pipeline, and has been mended in the last half day. Those who waited for it may still be behind.

  - name: int_lakeflow__reprieves
    description: One row per fault whose cause is over, and that has yet to have its usual time to run.

  - name: int_lakeflow__explanations
    description: >
      One row per fault that needs no page of its own: the fault that explains it, and how. Of several explanations, the first
      applies: what it waits for, an earlier page with its error, an outage, and a cause that has just been mended.
    columns:
      - {name: cause_id, description: "Null where the cause was mended before this fault had an alert."}
      - {name: is_wait, description: Whether its pipeline waits for the cause's.}

  - name: int_lakeflow__traced_faults
    description: "One row per explained fault: the page at the end of its chain of causes."
    columns:
      - {name: is_explained, description: "False where that page is another owner's, and snoozed, and this fault is of the top tier."}

unit_tests:
  - name: a_rerun_by_hand_holds_back_only_the_pages_of_the_same_owner_or_pipeline
    model: int_lakeflow__reprieves
    given:
      - input: ref('int_lakeflow__identified_faults')
        format: csv
        rows: |
          alert_id,pipeline_id,owner,error_key,last_cause_id,is_told,has_paged,has_failed_again,is_rerunning,run_seconds,observed_until
          same_owner,a,Sales,token,page,true,false,false,false,1800,2026-03-01 12:00:00
          other_owner,b,finance,token,page,true,false,false,false,1800,2026-03-01 12:00:00
          no_owner,c,,token,page,true,false,false,false,1800,2026-03-01 12:00:00
          same_pipeline,unowned,,token,page,true,false,false,false,1800,2026-03-01 12:00:00
      - input: ref('int_lakeflow__failure_causes')
        format: csv
        rows: |
          pipeline_id,owner,error_key,is_mended_by_hand,resolved_at
          rerun,sales,token,true,2026-03-01 11:50:00
          unowned,,token,true,2026-03-01 11:50:00
      - input: ref('int_lakeflow__waits')
        format: sql
        rows: select 'a' as pipeline_id, 'a' as awaited_id, 'itself' as link
      - &mended_at_1150
        input: ref('int_lakeflow__mends')
        format: sql
        rows: |
          select
              'first' as pipeline_id, 'first' as pipeline_label,
              timestamp '2026-03-01 09:00:00' as since, timestamp '2026-03-01 11:50:00' as mended_at
      - {input: ref('int_lakeflow__track_records'), rows: []}
      - {input: ref('int_lakeflow__promises'), rows: []}
    expect:
      rows: [{alert_id: same_owner}, {alert_id: same_pipeline}]

  - name: a_mend_in_its_job_holds_back_no_page_of_a_pipeline_that_ran_beside_the_fault
    model: int_lakeflow__reprieves
    given:
      - input: ref('int_lakeflow__identified_faults')
        format: csv
        rows: |
          alert_id,pipeline_id,last_success_at,is_told,has_paged,may_follow_upstream,is_missed_run,is_paused,run_seconds,since,observed_until
          held_up,held_up,2026-03-01 08:10:00,true,false,true,true,false,1800,2026-03-01 11:00:00,2026-03-01 12:00:00
          ran_beside,ran_beside,2026-03-01 09:10:00,true,false,true,true,false,1800,2026-03-01 11:00:00,2026-03-01 12:00:00
          reader,reader,2026-03-01 09:10:00,true,false,true,true,false,1800,2026-03-01 11:00:00,2026-03-01 12:00:00
      - input: ref('int_lakeflow__waits')
        format: sql
        rows: |
          select pipeline_id, 'first' as awaited_id, link
          from (values ('held_up', 'job'), ('ran_beside', 'job'), ('reader', 'upstream')) as waits (pipeline_id, link)
      - *mended_at_1150
      - {input: ref('int_lakeflow__failure_causes'), rows: []}
      - {input: ref('int_lakeflow__track_records'), rows: []}
      - {input: ref('int_lakeflow__promises'), rows: []}
    expect:
      rows: [{alert_id: held_up}, {alert_id: reader}]
