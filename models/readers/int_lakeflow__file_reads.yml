version: 2

models:
  - name: int_lakeflow__file_reads
    description: >
      DuckDB only. One row per changed export, telling how to read it or why it cannot be read, and one row per event
      of an export that DuckDB cannot stream. Collection removes all but the failures once it has stored the events.
    config:
      # As has_file_reader(), which YAML cannot call.
      enabled: "{{ (target.type == 'duckdb' and dbt_version.startswith('1.')) | as_bool }}"
      pre_hook: "{{ lakeflow_monitor.list_changed_files() }}"
    columns:
      - {name: file_name, description: "The file's path, as it was listed."}
      - name: mark
        description: A hash of the file's path, size and time of change. Null on an event's row.
      - name: form
        description: >
          `parquet`, `newline_delimited` or `array` for a file that collection reads directly; `json` or `delimited` for
          one whose events are in this table. Null for a file that failed, and on an event's row.
      - {name: failure, description: "Why the file cannot be used, and the fix. Otherwise null."}
      - {name: raw_text, description: "One event as JSON, or the text that could not be one. Null on a file's row."}
      - {name: problem, description: Why the text is not an event. Null when the reader found nothing wrong.}
