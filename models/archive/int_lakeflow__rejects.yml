version: 2

models:
  - name: int_lakeflow__rejects
    description: One row per distinct bad row. Collection appends to it.
    columns:
      - {name: reject_id, description: "{{ doc('lakeflow_reject_id') }}"}
      - {name: source_name, description: "{{ doc('lakeflow_source_name') }}"}
      - {name: file_name, description: "{{ doc('lakeflow_file_name') }}"}
      - {name: reason, description: "{{ doc('lakeflow_reason') }}"}
      - {name: raw_text, description: "{{ doc('lakeflow_raw_text') }}"}
      - {name: loaded_at, description: "{{ doc('lakeflow_loaded_at') }}"}
