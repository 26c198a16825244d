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
  - name: at_one_moment_a_ticket_comes_before_a_page_and_a_note_and_nothing_comes_from_the_future
    model: pipeline_timeline
    given:
      - {input: ref('int_lakeflow__changes'), rows: []}
      - {input: ref('int_lakeflow__update_hours'), format: sql, rows: "select 'p' as pipeline_id, '' as update_key,
          cast(null as timestamp) as stop_requested_at, 'x' as stopped_by, false as is_after_clock"}
      - {input: ref('int_lakeflow__updates'), rows: []}
      - {input: ref('int_lakeflow__failures'), rows: []}
      - {input: ref('int_lakeflow__incidents'), rows: []}
      - {input: ref('int_lakeflow__pipelines'), rows: [{pipeline_id: p}]}
      - input: ref('int_lakeflow__responses')
        format: sql
        rows: |
          select 'p' as pipeline_id, event_at, kind, description, 'on-call' as actor, 'orders' as table_name, 'a' as alert_id
          from (values
              (timestamp '2026-03-01 02:30:00Z', 'note', 'A'),
              (timestamp '2026-03-01 02:30:00Z', 'page', 'B'),
              (timestamp '2026-03-01 02:30:00Z', 'ticket', 'C'),
              (timestamp '2026-03-01 02:00:00Z', 'snooze', 'D'),
              (timestamp '2999-01-01 00:00:00Z', 'note', 'E')
          ) as responses (event_at, kind, description)
    expect:
      rows:
        - {event_number: 1, kind: snooze}
        - {event_number: 2, kind: ticket}
        - {event_number: 3, kind: page}
        - {event_number: 4, kind: note}
