version: 2

models:
  - name: int_lakeflow__failure_causes
    description: >
      One row per incident, and per table that has failed while its pipeline has not: what kind of error it is, and how to
      tell its like.
    columns:
      - {name: failure_key, description: "The incident's id, or the table's name."}
      - {name: is_hiccup, description: "Whether a retry has mended it in time, or still may."}
      - {name: is_urgent, description: "Whether it would wake someone if it stood alone."}
      - name: is_own
        description: Whether the cause is the pipeline's own code, schema, data or size.
      - {name: is_of_platform, description: "Whether it is an error of connection, storage or compute, which can pass and hit anyone."}
      - {name: error_key, description: "Equal for failures whose latest errors are the same. Null where the log gives no reason."}

  - name: int_lakeflow__storms
    description: >
      One row per storm: a stretch in which far more pipelines than usual fail for causes that are not their own. It begins
      when enough begin to fail within lakeflow_storm_minutes, and lasts while as many go on failing.

  - name: int_lakeflow__wave_members
    description: >
      One row per failure that is part of a wave: a storm, or enough pipelines that fail with one error, each soon after the last.
    columns:
      - {name: storm_ends_at, description: "When its storm is over, unless more fail. Null in a wave that is no storm."}

  - name: int_lakeflow__waves
    description: "One row per wave of failures: whom it hit, and its commonest error."
    columns:
      - {name: owner, description: Null unless all its pipelines have the same one.}
      - {name: first_step, description: "That of the rule outage: the step of most of its errors, or else a general one."}

  - name: int_lakeflow__flapping
    description: One row per pipeline that is failing and recovering again and again.

unit_tests:
  - name: five_failures_in_an_hour_are_no_storm_where_four_are_usual
    model: int_lakeflow__storms
    overrides: {vars: {lakeflow_storm_minutes: 60}}
    given:
      - input: ref('int_lakeflow__pipelines')
        rows: [{first_event_at: "1970-01-01 00:00:00"}]
      - {input: "ref('lakeflow_monitor', 'alert_snoozes')", rows: []}
      - input: ref('int_lakeflow__failure_causes')
        format: sql
        # Four fail each hour for three days. Two more at hour 48 are chance, and twenty more at hour 60 are not.
        rows: |
          select
              cast(pipeline as string) as pipeline_id, pipeline_id as pipeline_name, true as is_urgent, false as is_own,
              timestamp '1970-01-01 00:00:00Z' + at_second * interval 1 second as started_at, started_at as last_failed_at
          from (
              select n as pipeline, n * 900 as at_second from range(288) as usual (n)
              union all
              select 1000 + n as pipeline, 48 * 3600 + 60 as at_second from range(2) as chance (n)
              union all
              select 2000 + n as pipeline, 60 * 3600 + 60 as at_second from range(20) as storm (n)
          ) as failures
    expect:
      rows:
        - {from_second: 212460, until_second: 219660}

  - name: an_outage_has_the_step_of_most_of_its_errors_or_a_general_one
    model: int_lakeflow__waves
    given:
      - input: ref('int_lakeflow__wave_members')
        format: csv
        rows: |
          wave_id,pipeline_id,failure_key
          alike,a,i
          alike,b,i
          alike,c,i
          mixed,c,i
          mixed,d,i
          mixed,e,i
      - input: ref('int_lakeflow__failure_causes')
        format: csv
        rows: |
          pipeline_id,failure_key,first_step
          a,i,Renew it.
          b,i,Renew it.
          c,i,Add memory.
          d,i,Check the host.
          e,i,
    expect:
      rows:
        - {wave_id: alike, first_step: Renew it.}
        - wave_id: mixed
          first_step: >-
            Check what these pipelines share, such as a source or storage, and the status pages of Databricks and your cloud.
            Once one runs well again, rerun the others.
