version: 2

models:
  - name: int_lakeflow__responses
    description: >
      One row per pipeline and thing done about it: a ticket, a page, a note, a snooze or a closing. It is the part of
      pipeline_timeline that the event log does not hold.

unit_tests:
  - name: a_member_of_an_outage_has_its_page_and_what_was_done_about_it
    model: int_lakeflow__responses
    given:
      - input: ref('int_lakeflow__pipelines')
        rows: [{pipeline_id: member, pipeline_name: orders}, {pipeline_id: other, pipeline_name: stock}]
      - input: ref('int_lakeflow__alert_log')
        rows:
          - {alert_id: storm, rule: outage, reason: Five failed., recorded_at: &opened "2026-03-01 02:00:00Z", shown_at: *opened,
            paged_at: *opened, closed_at: "2026-03-01 04:00:00Z", closed_because: recovered}
          - {alert_id: own, rule: update_failed, pipeline_id: member, pipeline_name: orders, caused_by: storm, reason: It failed.,
            recorded_at: &joined "2026-03-01 02:30:00Z", shown_at: *joined}
      - input: ref('lakeflow_monitor', 'alert_notes')
        rows:
          - {alert_id: " STORM", noted_at: "2026-03-01 02:40:00Z", noted_by: on-call, is_acknowledgement: true}
          - {alert_id: own, note: Rerun it.}
      - input: ref('lakeflow_monitor', 'alert_snoozes')
        rows:
          - {rule: update_failed, starts_at: "2026-03-01 03:00:00Z", ends_at: "2026-03-01 05:00:00Z", snoozed_by: on-call}
          - {pipeline_name: "st*", starts_at: "2026-03-01 01:00:00Z", ends_at: "2026-03-01 01:30:00Z", reason: A move.}
          - {rule: update_failed, starts_at: "2026-02-01 03:00:00Z", ends_at: "2026-02-01 05:00:00Z", reason: Long over.}
    expect:
      rows:
        - {pipeline_id: member, event_at: *joined, kind: ticket, alert_id: own, description: "update_failed: It failed."}
        - {pipeline_id: member, event_at: *joined, kind: page, alert_id: storm,
          description: "outage: One page stood for this pipeline and others. Five failed."}
        - {pipeline_id: member, event_at: *joined, kind: note, alert_id: own, description: "Someone left a note: Rerun it."}
        - {pipeline_id: member, event_at: "2026-03-01 02:40:00Z", kind: acknowledgement, alert_id: storm,
          description: on-call took the alert.}
        - {pipeline_id: member, event_at: "2026-03-01 03:00:00Z", kind: snooze, alert_id: own,
          description: on-call snoozed until 2026-03-01 05:00 UTC.}
        - {pipeline_id: member, event_at: "2026-03-01 04:00:00Z", kind: closing, alert_id: storm,
          description: "outage closed: recovered."}
        - {pipeline_id: other, event_at: "2026-03-01 01:00:00Z", kind: snooze, alert_id: null,
          description: "Someone snoozed until 2026-03-01 01:30 UTC: A move."}
