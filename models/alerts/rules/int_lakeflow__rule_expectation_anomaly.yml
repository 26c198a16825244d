version: 2

models:
  - name: int_lakeflow__rule_expectation_anomaly
    description: One row per expectation that fails a far larger share of its rows than it usually does.

unit_tests:
  - name: an_anomaly_of_expectation_is_a_ticket
    model: int_lakeflow__rule_expectation_anomaly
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
        - {pipeline_id: wrong, severity: ticket, observed_value: 1, threshold: 0.05, unit: share}
