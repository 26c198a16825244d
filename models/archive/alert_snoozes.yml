version: 2

models:
  - name: alert_snoozes
    description: One row per snooze or maintenance window. People write it, by SQL or with the operation snooze.
    config:
      contract: {enforced: true}
    columns:
      - {name: alert_id, data_type: string, description: "The one alert that is quiet. An alert must match each of these four columns that is filled."}
      - {name: rule, data_type: string, description: The rule whose alerts are quiet.}
      - {name: pipeline_id, data_type: string, description: The pipeline whose alerts are quiet.}
      - {name: pipeline_name, data_type: string, description: "The same by name, in any case. A star stands for any text."}
      - {name: starts_at, data_type: timestamp, description: When the quiet starts. Null is at once.}
      - {name: ends_at, data_type: timestamp, description: When it ends. A row without an end does not apply.}
      - {name: snoozed_by, data_type: string, description: Who asked for it.}
      - {name: reason, data_type: string, description: Why.}
