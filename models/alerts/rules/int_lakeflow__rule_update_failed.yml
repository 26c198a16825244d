version: 2

models:
  - name: int_lakeflow__rule_update_failed
    description: >
      One row per open incident.

unit_tests:
  - name: an_open_incident_pages_unless_a_retry_may_yet_mend_it
    model: int_lakeflow__rule_update_failed
    given:
      - input: ref('int_lakeflow__incidents')
        format: csv
        rows: |
          pipeline_id,incident_id,status,attempts,started_at,is_attended,failed_flow,error_text,earlier_cause
          open,lasting,open,2,2026-03-01 11:50:00,false,silver,No access.,No cluster.
          recovered,lasting,recovered,1,2026-03-01 09:00:00,false,,,
          young_retry,hiccup,open,1,2026-03-01 11:30:01,false,,,
          told_before_retry,hiccup,open,1,2026-03-01 11:30:01,false,,,
          old_retry,lasting,open,1,2026-03-01 11:30:00,true,,,
          removed,lasting,open,1,2026-03-01 09:00:00,false,,,
      - input: ref('int_lakeflow__pipelines')
        format: csv
        rows: |
          pipeline_id,coverage
          open,read
          recovered,read
          young_retry,read
          told_before_retry,read
          old_retry,read
          removed,removed
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,is_watched,is_retrying,has_completed_since_failure,observed_until
          open,true,true,true,2026-03-01 12:00:00
          recovered,true,false,false,2026-03-01 12:00:00
          young_retry,true,true,false,2026-03-01 12:00:00
          told_before_retry,true,true,false,2026-03-01 12:00:00
          old_retry,true,true,false,2026-03-01 12:00:00
          removed,false,false,false,2026-03-01 12:00:00
      - input: ref('int_lakeflow__failure_causes')
        rows: [{failure_key: lasting, is_hiccup: false}, {failure_key: hiccup, is_hiccup: true}]
      - input: ref('int_lakeflow__open_alerts')
        format: sql
        rows: |
          select 'a' as alert_id, 'update_failed' as rule, 'told_before_retry' as pipeline_id, timestamp '2026-03-01 11:30:01' as since
    expect:
      rows:
        - pipeline_id: open
          severity: page
          may_alert: true
          health: degraded
          reason: "Failed 2 times in flow silver: No access. It first failed with: No cluster."
        - {pipeline_id: young_retry, severity: page, may_alert: false, health: failing, reason: "Failed: the log gives no reason."}
        - {pipeline_id: told_before_retry, severity: page, may_alert: true, health: failing, reason: "Failed: the log gives no reason."}
        - {pipeline_id: old_retry, severity: ticket, may_alert: true, health: failing, reason: "Failed: the log gives no reason."}
