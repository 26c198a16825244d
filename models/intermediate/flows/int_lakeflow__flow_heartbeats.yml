version: 2

models:
  - name: int_lakeflow__flow_heartbeats
    description: "One row per flow that has sent two heartbeats in one update: the median gap between its last ten."
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: flow_name, description: "{{ doc('lakeflow_flow_name') }}"}
      - name: gap_seconds
        description: "The median gap between the flow's last ten heartbeats."
      - name: is_recent
        description: "Whether these heartbeats come from the pipeline's newest update that has any."
