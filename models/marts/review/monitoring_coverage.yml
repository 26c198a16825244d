version: 2

models:
  - name: monitoring_coverage
    description: |
      One row per pipeline and gap: what the monitor cannot see, and the setting that closes it. A pipeline with a gap can be
      `healthy` only because nothing is watching for that fault. Retired pipelines have no rows.

      | `gap` | Listed for |
      |---|---|
      | `not_read` | A pipeline that is excluded, or whose source is unreadable, disabled or removed |
      | `no_states` | A pipeline whose events have no `details` |
      | `no_owner` | A pipeline without an owner in the settings or in tags |
      | `no_promise` | A pipeline without a schedule or an interval, of its own, of its job or of a table. Not a gateway |
      | `no_lag_limit` | A continuous pipeline or gateway that can report lag, with a table that has no limit |
      | `no_lag_readings` | A continuous pipeline that has reported no lag, from a source without METRICS events |
      | `no_heartbeats` | A gateway from a source without METRICS events, such as the REST API |
      | `no_progress_events` | A gateway whose progress events are off |
      | `unpaired_gateway` | A gateway that no monitored ingestion pipeline reads |
      | `unknown_gateway` | An ingestion pipeline whose gateway is not monitored |
      | `short_history` | A pipeline with fewer than `lakeflow_anomaly_learning_weeks` of events, unless its anomalies are off |

      While `not_read` or `no_states` holds, the gaps below `no_owner` are not known, and not listed. A stream whose flows report
      their backlog only in bytes or records has no row for its lag, since no setting can close that gap.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_monitoring_coverage_holds
          arguments:
            grain: [pipeline_id, gap]
            checks:
              - description is not null and setting is not null and fix is not null
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: gap, data_type: string, description: "A short code for what is missing, such as no_promise."}
      - {name: description, data_type: string, description: "What the monitor cannot see, in a sentence."}
      - name: setting
        data_type: string
        description: "What closes the gap: a column of the settings, a var, or a key of the pipeline's own configuration."
      - {name: fix, data_type: string, description: "How to close it, with an example."}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
