version: 2

models:
  - name: settings_problems
    description: One row per setting that does not take effect, with the reason.
    config:
      contract: {enforced: true}
    columns:
      - {name: pipeline_key, data_type: string, description: "{{ doc('lakeflow_pipeline_key') }}"}
      - {name: problem, data_type: string, description: "{{ doc('lakeflow_problem') }}"}
