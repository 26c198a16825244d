version: 2

models:
  - name: int_lakeflow__rule_duration_anomaly
    description: One row per pipeline whose updates take far longer than they usually do.

unit_tests:
  - name: an_anomaly_of_duration_is_a_ticket
    model: int_lakeflow__rule_duration_anomaly
    given:
      - input: ref('int_lakeflow__known_anomalies')
        format: csv
        rows: |
          measure,pipeline_id,seen,crossed_limit
          volume,empty,0,250
          duration,slow,900,600
          expectation,wrong,1,0.05
    expect:
      rows:
        - {pipeline_id: slow, severity: ticket, observed_value: 900, threshold: 600, unit: seconds}
