version: 2

models:
  - name: int_lakeflow__pipeline_sources
    description: One row per source and pipeline that it has brought.
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: source_name, description: "{{ doc('lakeflow_source_name') }}"}
      - name: status
        description: As in source_status, or removed.
      - {name: reason, description: "{{ doc('lakeflow_reason') }}"}
      - {name: observed_until, description: "{{ doc('lakeflow_observed_until') }}"}
