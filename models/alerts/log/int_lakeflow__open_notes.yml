version: 2

models:
  - name: int_lakeflow__open_notes
    description: One row per acknowledgement or note on an alert since it last opened, while it is open.
    columns:
      - {name: opened_at, description: "With alert_id, the row of alert_history."}
      - {name: noted_by, description: Who wrote it. A row without a name has "someone".}
      - {name: has_alert, description: "True for the newest acknowledgement of each alert, whose writer has it now."}
