version: 2

models:
  - name: stg_lakeflow__setting_rows
    description: >
      One row per filled row that the seed pipeline_settings or lakeflow_settings_table holds now, typed. A value that
      cannot be read is null, and a problem.
    columns:
      - {name: unread_columns, description: "The promises and limits whose cells cannot be read, separated by spaces."}
      - {name: refused_text, description: "A line that is not read, or a star where the whole file or table is not. Otherwise null."}
      - {name: problem, description: "{{ doc('lakeflow_problem') }}"}
