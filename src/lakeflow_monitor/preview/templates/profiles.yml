preview:
  target: preview
  outputs:
    preview:
      type: duckdb
      path: "{{ env_var('LAKEFLOW_PREVIEW_FOLDER', '.') }}/lakeflow.duckdb"
      schema: main
      threads: 1
      config_options:
        memory_limit: "{{ env_var('LAKEFLOW_DUCKDB_MEMORY', '2500MB') }}"
