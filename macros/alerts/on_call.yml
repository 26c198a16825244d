version: 2

macros:
  - name: open_notes
    description: >
      The CTEs that follow one named `logged`, with alert_id, opened_at and closed_at. The last, `open_notes`, has each
      acknowledgement or note on an open alert since it last opened. `has_alert` marks the newest acknowledgement.
    arguments:
      - {name: alert_notes, type: any, description: The ref of alert_notes.}
  - name: names_alerts
    description: A condition that a row of alert_snoozes says which alerts it is for. One that does not quiets none.
    arguments:
      - {name: snooze, type: string, description: The alias of alert_snoozes.}
  - name: is_empty_or
    description: A condition that the wanted text is null or empty, or else is the value, in any case.
    arguments:
      - {name: wanted, type: string, description: SQL for text.}
      - {name: value, type: string, description: SQL for text.}
  - name: alert_columns
    description: The columns that alerts and alert_history share, as a dict of names and types.
