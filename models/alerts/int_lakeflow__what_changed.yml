version: 2

models:
  - name: int_lakeflow__what_changed
    description: >
      One row per fault or incident since whose last good run something changed, in its pipeline or upstream: a few lines
      that say what. The last good run is the pipeline's last success before the fault began.
    columns:
      - {name: kind, description: "fault or incident."}
      - {name: occasion_id, description: "The fault's alert_id, or the incident_id."}
      - {name: edited_at, description: "The pipeline's own last edit before an incident's first run."}
