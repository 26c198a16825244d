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
          pipeline_id,keeps_being_canceled,cancellations
          timed_out,true,3
          unlucky,false,1
    expect:
      rows:
        - {pipeline_id: timed_out, severity: ticket, observed_value: 3}
