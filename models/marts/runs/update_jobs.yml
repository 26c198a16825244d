version: 2

models:
  - name: update_jobs
    description: >
      One row per update that a job started, and that ran in the last lakeflow_system_table_days.
      Off until the timeline table is named.
    config:
      # The model turns itself on. Were it off in its SQL, dbt would apply this entry to a user's model of the same name.
      enabled: false
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_update_jobs_holds
          arguments:
            grain: [pipeline_id, update_id]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - name: job_id
        data_type: string
        description: The job that started the update.
      - name: job_task_run_id
        data_type: string
        description: "The run of the job's task."
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
