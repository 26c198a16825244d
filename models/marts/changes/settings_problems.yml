version: 2

models:
  - name: settings_problems
    description: One row per setting that does not take effect, or line of a seed that cannot be read, with the reason.
    config:
      contract: {enforced: true}
    columns:
      - {name: pipeline_key, data_type: string, description: "{{ doc('lakeflow_pipeline_key') }}"}
      - {name: problem, data_type: string, description: "{{ doc('lakeflow_problem') }}"}
      - {name: file_name, data_type: string, description: The seed's file. Null for a problem that is not in a seed.}
      - name: line_number
        data_type: bigint
        description: The line of that file on which the row starts, as an editor counts. Null where no line is at fault.
