version: 2

models:
  - name: int_lakeflow__extra_alerts
    description: One row per row of the rules in lakeflow_extra_alerts, as the hook at the end of a build last read them.
    columns:
      - {name: alert_id, description: "Null on a row that only says that its rule was last built with --empty."}
      - {name: severity, description: "Null for a bad row, which opens no alert and closes none."}
