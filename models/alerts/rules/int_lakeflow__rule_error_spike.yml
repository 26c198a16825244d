version: 2

models:
  - name: int_lakeflow__rule_error_spike
    description: One row per pipeline with a spike of stable errors in this hour or the last.

unit_tests:
  - name: a_recent_spike_is_a_ticket_unless_an_incident_explains_it
    model: int_lakeflow__rule_error_spike
    given:
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_watched,consecutive_failures,observed_until
          noisy,true,0,2026-03-01 12:30:00
          calmed,true,0,2026-03-01 12:30:00
          failing,true,1,2026-03-01 12:30:00
          after_outage,true,0,2026-03-01 12:30:00
      - input: ref('int_lakeflow__failure_causes')
        format: csv
        rows: |
          pipeline_id,failure_key,last_failed_at
          after_outage,i1,2026-03-01 12:05:00
          noisy,i1,2026-03-01 10:59:00
      - {input: ref('int_lakeflow__wave_members'), rows: [{failure_key: i1}]}
      - {input: ref('int_lakeflow__flapping'), rows: []}
      - input: ref('int_lakeflow__error_status')
        format: csv
        rows: |
          pipeline_id,event_hour,stable_error_count,spike_threshold
          noisy,2026-03-01 11:00:00,9,5
          noisy,2026-03-01 12:00:00,5,5
          calmed,2026-03-01 10:00:00,9,5
          calmed,2026-03-01 12:00:00,4,5
          calmed,2026-03-01 13:00:00,9,5
          failing,2026-03-01 12:00:00,9,5
          after_outage,2026-03-01 12:00:00,9,5
    expect:
      rows:
        - {pipeline_id: noisy, severity: ticket, since: "2026-03-01 12:00:00", observed_value: 5}
