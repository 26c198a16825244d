version: 2

models:
  - name: missed_runs
    description: >
      One row per run that a schedule or an interval made due, and that had not succeeded by its deadline, whether it never
      started, failed or came late. These are the runs that service_levels counts as due and not met, by the same rules, and
      they begin a little before its first day. A pipeline that has only a usual rhythm has no due runs.
    config:
      contract: {enforced: true}
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: due_at, data_type: timestamp, description: When the run was due.}
      - {name: deadline_at, data_type: timestamp, description: When its grace ran out.}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
