version: 2

models:
  - name: int_lakeflow__snapshots
    description: >
      One row per pipeline and table with a snapshot: how many attempts it took, and how far the last one has come. An
      attempt begins with an update, after a failure, or with a new snapshot timestamp.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: snapshot_started_at, description: "{{ doc('lakeflow_snapshot_started_at') }}"}
      - {name: snapshot_rows, description: "{{ doc('lakeflow_snapshot_rows') }}"}
      - {name: snapshot_attempts, description: "{{ doc('lakeflow_snapshot_attempts') }}"}
      - {name: snapshot_percent, description: "{{ doc('lakeflow_snapshot_percent') }}"}
      - {name: snapshot_seconds_left, description: "{{ doc('lakeflow_snapshot_seconds_left') }}"}
