version: 2

models:
  - name: int_lakeflow__rule_flapping
    description: One row per pipeline that is failing and recovering again and again.

unit_tests:
  - name: flapping_pages_unless_a_retry_has_fixed_every_failure
    model: int_lakeflow__rule_flapping
    given:
      - input: ref('int_lakeflow__failure_causes')
        format: csv
        rows: |
          failure_key,category
          i3,missing input
          i4,code
      - input: ref('int_lakeflow__flapping')
        format: csv
        rows: |
          pipeline_id,has_only_hiccups,first_incident_id,last_incident_id
          by_turns,false,i1,i3
          retried,true,i2,i4
      - {input: ref('int_lakeflow__pipeline_status'), rows: []}
    expect:
      rows:
        - {pipeline_id: by_turns, severity: page, subject: i1, may_follow_upstream: true}
        - {pipeline_id: retried, severity: ticket, subject: i2, may_follow_upstream: false}
