version: 2

models:
  - name: pipeline_timeline
    description: |
      One row per thing that happened to a pipeline, or that was done about it. Order it by event_number.

      - Edits, changes, stops, failures and recoveries come from the event log, as far back as the archive goes. Pages,
        tickets and closings come from alert_history, and notes and snoozes show without a build.
      - An outage's page, notes and closing show in the timeline of each pipeline that it stood for, under the outage's id.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_pipeline_timeline_holds
          arguments:
            grain: [pipeline_id, event_number]
            checks:
              - event_at is not null and description is not null
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - name: event_at
        data_type: timestamp
        description: When it happened. For a page, a ticket or a closing, when a build saw it.
      - name: kind
        data_type: string
        description: >
          edit; change, to a table or the runtime, or a full refresh; stop, asked for by someone; failure, of an update;
          ticket; page; acknowledgement; note; snooze; recovery, from an incident; or closing, of an alert.
      - name: description
        data_type: string
        description: What happened, in words. A page or a ticket has its reason as a build last saw it.
      - {name: actor, data_type: string, description: "Who edited, stopped, acknowledged, noted or snoozed. Otherwise null."}
      - {name: table_name, data_type: string, description: The table that it is about. Null for the whole pipeline.}
      - {name: update_id, data_type: string, description: "The update of a change, a stop or a failure. Otherwise null."}
      - {name: alert_id, data_type: string, description: The alert that it is about. Null for none or several.}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - name: event_number
        data_type: bigint
        description: >
          Its place in the pipeline's timeline, from 1. Rows of one instant are in the order in which kind lists them,
          and then by description. A late event moves the numbers after it.

unit_tests:
  - name: a_member_of_an_outage_has_its_page_and_what_was_done_about_it
    model: pipeline_timeline
    given:
      - {input: ref('int_lakeflow__changes'), rows: []}
      - {input: ref('int_lakeflow__update_hours'), format: sql, rows: "select 'p' as pipeline_id, '' as update_key,
          cast(null as timestamp) as stop_requested_at, 'x' as stopped_by, false as is_after_clock"}
      - {input: ref('int_lakeflow__updates'), rows: []}
      - {input: ref('int_lakeflow__failures'), rows: []}
      - {input: ref('int_lakeflow__incidents'), rows: []}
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
          - {alert_id: own, noted_at: "2999-01-01 00:00:00Z", note: Dated ahead.}
      - input: ref('lakeflow_monitor', 'alert_snoozes')
        rows:
          - {rule: update_failed, starts_at: "2026-03-01 03:00:00Z", ends_at: "2026-03-01 05:00:00Z", snoozed_by: on-call}
          - {pipeline_name: "st*", starts_at: "2026-03-01 01:00:00Z", ends_at: "2026-03-01 01:30:00Z", reason: A move.}
          - {rule: update_failed, starts_at: "2026-02-01 03:00:00Z", ends_at: "2026-02-01 05:00:00Z", reason: Long over.}
    expect:
      rows:
        - {pipeline_id: member, event_number: 1, kind: ticket, alert_id: own, description: "update_failed: It failed."}
        - {pipeline_id: member, event_number: 2, kind: page, alert_id: storm,
          description: "outage: One page stood for this pipeline and others. Five failed."}
        - {pipeline_id: member, event_number: 3, kind: note, alert_id: own, description: "Someone left a note: Rerun it."}
        - {pipeline_id: member, event_number: 4, kind: acknowledgement, alert_id: storm, description: on-call took the alert.}
        - {pipeline_id: member, event_number: 5, kind: snooze, alert_id: own, description: on-call snoozed until 2026-03-01 05:00 UTC.}
        - {pipeline_id: member, event_number: 6, kind: closing, alert_id: storm, description: "outage closed: recovered."}
        - {pipeline_id: other, event_number: 1, kind: snooze, alert_id: null, description: "Someone snoozed until 2026-03-01 01:30 UTC: A move."}
