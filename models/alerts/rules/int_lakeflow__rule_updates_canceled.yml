version: 2

models:
  - name: int_lakeflow__rule_updates_canceled
    description: >
      One row per triggered pipeline whose updates keep being canceled, and not by a person.

unit_tests:
  - name: repeated_cancellations_are_a_ticket
    model: int_lakeflow__rule_updates_canceled
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_watched
          timed_out,true
          unlucky,true
          retired,false
      - input: ref('int_lakeflow__track_records')
        format: csv
        rows: |
          pipeline_id,cancellations
          timed_out,3
          unlucky,2
          retired,3
    expect:
      rows:
        - {pipeline_id: timed_out, severity: ticket, observed_value: 3}
