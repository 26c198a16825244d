version: 2

models:
  - name: alert_notes
    description: One row per acknowledgement or note. People write it, by SQL or with lakeflow-monitor ack. It needs no build.
    config:
      contract: {enforced: true}
    columns:
      - {name: alert_id, data_type: string, description: "The alert, in any case."}
      - name: noted_at
        data_type: timestamp
        description: When it was written. The row belongs to the opening of the alert that was open then. Null is the first opening.
      - {name: noted_by, data_type: string, description: Who wrote it.}
      - {name: note, data_type: string, description: Any text.}
      - {name: is_acknowledgement, data_type: boolean, description: "True takes the alert, and stops its reminders. False or null is only a note."}
