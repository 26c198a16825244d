version: 2

models:
  - name: error_rates
    description: |
      One row per pipeline and hour with events. An error is an event at level ERROR. An hour is compared with the
      pipeline's past week, in which quiet hours count as zero.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_error_rates_holds
          arguments:
            grain: [pipeline_id, event_hour]
            checks:
              - error_rate between 0 and 1
              - failure_rate between 0 and 1
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: event_hour, data_type: timestamp, description: "{{ doc('lakeflow_event_hour') }}"}
      - {name: event_count, data_type: bigint, description: "{{ doc('lakeflow_event_count') }}"}
      - {name: metrics_count, data_type: bigint, description: "{{ doc('lakeflow_metrics_count') }}"}
      - {name: error_count, data_type: bigint, description: "{{ doc('lakeflow_error_count') }}"}
      - {name: stable_error_count, data_type: bigint, description: "{{ doc('lakeflow_stable_error_count') }}"}
      - {name: warning_count, data_type: bigint, description: "{{ doc('lakeflow_warning_count') }}"}
      - name: error_rate
        data_type: double
        description: Errors over the events that are not METRICS. Null when there are none.
      - name: updates_ended
        data_type: bigint
        description: Real updates that ended, cancellations included.
      - {name: updates_completed, data_type: bigint, description: "{{ doc('lakeflow_updates_completed') }}"}
      - {name: updates_failed, data_type: bigint, description: "{{ doc('lakeflow_updates_failed') }}"}
      - name: failure_rate
        data_type: double
        description: Failed updates over completed and failed ones. Null when there are none.
      - name: usual_errors
        data_type: double
        description: Mean errors an hour over the past week, with quiet hours and without dry runs.
      - name: spike_threshold
        data_type: bigint
        description: "The fewest errors that make this hour a spike, given the pipeline's past week."
      - name: is_spike
        data_type: boolean
        description: Whether its errors reach spike_threshold, without those of dry runs.
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}

unit_tests:
  - name: heartbeats_do_not_dilute_the_error_rate
    model: error_rates
    given:
      - {input: "ref('int_lakeflow__updates')", rows: []}
      - input: ref('int_lakeflow__pipelines')
        format: csv
        rows: |
          pipeline_id
          p
      - input: ref('int_lakeflow__error_status')
        format: csv
        rows: |
          pipeline_id,event_hour,event_count,metrics_count,error_count
          p,2026-03-01 09:00:00,1004,1000,1
          p,2026-03-01 10:00:00,1000,1000,0
    expect:
      rows:
        - {event_count: 1004, error_rate: 0.25, failure_rate: null}
        - {event_count: 1000, error_rate: null, failure_rate: null}
